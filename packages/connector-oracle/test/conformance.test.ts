import { testPolicies } from '@dq/fixtures';
import { testConnector } from '@dq/testkit';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';
import { oracle, translated } from './engines.js';

testConnector(oracle);
testPolicies(translated('utf8'), { query: ['masks and row policies beneath a view or query not checked'] });
testFeatures(oracle, 'Oracle');
