import connector from '@dq/connector-mssql';
import { type Database, sql } from '@dq/core';
import { withDatabase } from '@dq/testkit';
import { onTestFinished } from 'vitest';
import { password, type Responder, startEmulator } from './emulator/server.js';
import { encodeAnswer } from './emulator/tokens.js';

export const engine = { plugins: [connector] };

export const row = (...cells: string[]): Buffer =>
  encodeAnswer({ columns: cells.map(() => ({ name: 'c', type: 'VARCHAR' })), rows: [cells] });

/** `about` is the server's version, edition, compatibility level and snapshot setting. */
export async function serve(respond: Responder = async () => row('1'), about = ['16', '3', '160', '0']) {
  const emulator = await startEmulator(async (batch, ...rest) =>
    batch.includes('SERVERPROPERTY') ? row(...about, 'dbo') : respond(batch, ...rest),
  );
  onTestFinished(emulator.stop);
  const url = `mssql://dq:${password}@127.0.0.1:${emulator.port}/shop?encrypt=false`;
  const using = <T>(work: (database: Database) => Promise<T>, signal?: AbortSignal): Promise<T> =>
    withDatabase(engine, url, work, { signal });
  return {
    ...emulator,
    url,
    using,
    ask: (text: string) => using((database) => database.query(sql.raw(text))),
  };
}
