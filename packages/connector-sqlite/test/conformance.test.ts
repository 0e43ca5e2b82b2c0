import { sqlite } from '@dq/fixtures';
import { testConnector } from '@dq/testkit';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';

testConnector(sqlite);
testFeatures(sqlite, 'SQLite');
