import { postgres } from '@dq/fixtures';
import { testConnector } from '@dq/testkit';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';

testConnector(postgres);
testFeatures(postgres, 'PostgreSQL');
