import { testPolicies } from '@dq/fixtures';
import { testConnector } from '@dq/testkit';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';
import { oracle, translated } from './engines.js';

testConnector(oracle);
testPolicies(translated('utf8'));
testFeatures(oracle, 'Oracle');
