import { testConnector } from '@dq/testkit';
import { openLab, testAgainstPostgres } from '@dq/trino';
import { afterAll } from 'vitest';
import { testFeatures } from '../../fixtures/test/features.js';
import { testCluster } from './cluster.js';
import { testDialect } from './dialect.js';
import { testServer } from './server.js';

// Trino is slow to start, so every test that needs it is declared from this one file.
const lab = await openLab();
afterAll(lab.stop);

for (const engine of [lab.trino, lab.athena]) {
  testConnector(engine);
  testAgainstPostgres(engine, ['stream', 'checksum']);
  testDialect(engine, engine === lab.trino);
}
testFeatures(lab.trino, 'Trino');
testFeatures(lab.athena, 'Athena');
testServer(lab);
// Last, because a worker that leaves takes its share of the memory catalogs with it.
testCluster(lab);
