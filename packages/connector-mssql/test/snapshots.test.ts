import { createBridge, missingSqlglot } from '@dq/sqlglot';
import { runOn } from '@dq/testkit';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { password, startEmulator } from './emulator/server.js';
import { encodeAnswer, numberedErrors } from './emulator/tokens.js';
import { engine } from './serve.js';

const bridge = createBridge('tsql');
afterAll(bridge.stop);

/** With the `number` of an error, the server refuses every query in a snapshot. */
async function serve(number?: number): Promise<string> {
  const { port, stop, heard } = await startEmulator(async (batch, database) => {
    const isInSnapshot = heard.findLast((each) => each.includes('ISOLATION')).includes('SNAPSHOT');
    if (number && isInSnapshot) return numberedErrors(number, 'Refused.');
    return encodeAnswer(await bridge.run(database, batch));
  });
  onTestFinished(stop);
  return `mssql://dq:${password}@127.0.0.1:${port}/v17_shop?encrypt=false`;
}

describe.skipIf(missingSqlglot())('the scope of a diff', () => {
  it.each([3952, 41332, 41368])('names the side that error %i kept from a snapshot', async (number) => {
    const query = 'SELECT 1 AS id';
    const check = { type: 'rows_match', key: ['id'], target: { connection: 'target', query } };
    const { results } = await runOn([engine], {
      connections: { source: await serve(), target: await serve(number) },
      tables: [{ connection: 'source', query, checks: [check] }],
    });
    const [{ status, message, scope }] = results;
    expect(status, message).toBe('pass');
    expect(scope.notes.filter(({ text }) => text.includes('without a snapshot'))).toMatchObject([
      { kind: 'reading', side: 'target' },
    ]);
  });
});
