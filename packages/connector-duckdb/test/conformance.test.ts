import { duckdb } from '@dq/fixtures';
import { testConnector } from '@dq/testkit';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';

testConnector(duckdb);
testFeatures(duckdb, 'DuckDB');
