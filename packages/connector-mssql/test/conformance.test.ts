import { testPolicies } from '@dq/fixtures';
import { testConnector } from '@dq/testkit';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';
import { mssql, translated } from './engines.js';

testConnector(mssql);
testPolicies(translated(17));
testFeatures(mssql, 'SQL Server');
