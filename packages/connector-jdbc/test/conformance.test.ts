import { testConnector } from '@dq/testkit';
import { testAgainstPostgres } from '@dq/trino';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';
import { h2, postgresOverJdbc } from './engines.js';

for (const engine of [h2, postgresOverJdbc]) {
  testConnector(engine);
  testAgainstPostgres(engine, ['stream']);
}
testFeatures(h2, 'JDBC, H2');
testFeatures(postgresOverJdbc, 'JDBC, PostgreSQL');
