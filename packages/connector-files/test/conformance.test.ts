import { csv, parquet } from '@dq/fixtures';
import { testConnector } from '@dq/testkit';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';

testConnector(csv);
testConnector(parquet);
testFeatures(csv, 'CSV');
testFeatures(parquet, 'Parquet');
