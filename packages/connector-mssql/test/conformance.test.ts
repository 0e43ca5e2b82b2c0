import { testPolicies } from '@dq/fixtures';
import { testConnector } from '@dq/testkit';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';
import { mssql, translated } from './engines.js';

testConnector(mssql);
testPolicies(translated(17), {
  table: ['row policies not checked'],
  query: ['masks and row policies beneath a view or query not checked'],
});
testFeatures(mssql, 'SQL Server');
