import { mariadb, mysql } from '@dq/fixtures';
import { testConnector } from '@dq/testkit';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';

testConnector(mysql);
testConnector(mariadb);
testFeatures(mysql, 'MySQL');
testFeatures(mariadb, 'MariaDB');
