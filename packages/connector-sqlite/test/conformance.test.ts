import { sqlite } from '@dq/fixtures';
import { testConnector } from '@dq/testkit';

testConnector(sqlite);
