import { faultyLink, inMysql, inPostgres, mariadb, mysql, postgres } from '@dq/fixtures';
import * as programs from '@dq/servers';
import { useTables } from '@dq/testkit';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { eventually, expectError, filesIn, siteWith, start, tidyEnd } from './aftermath.js';

const table = ['CREATE TABLE a (id int PRIMARY KEY, v text)', "INSERT INTO a VALUES (1, 'x'), (2, 'y')"];

const onPostgres = {
  execute: inPostgres,
  slow: 'CREATE VIEW slow AS SELECT id, CASE WHEN id = 2 THEN v || pg_sleep(100)::text ELSE v END AS v FROM a',
  asleep:
    "SELECT query AS text FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'",
  children: 'SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()',
  // Shared memory then lies in the server's folder, and does not outlive it.
  settings: ['--dynamic_shared_memory_type=mmap'],
};
const onMysql = {
  execute: inMysql,
  slow: 'CREATE VIEW slow AS SELECT id, CASE WHEN id = 2 THEN concat(v, sleep(100)) ELSE v END AS v FROM a',
  asleep:
    "SELECT info AS text FROM information_schema.processlist WHERE db = database() AND state = 'User sleep'",
};

/** Starts a check and a diff by each strategy, and waits until the server is at work on all four. */
async function startAll({ execute, asleep }, url, { through = url, env = {}, besides = 0 } = {}) {
  const diffs = ['join', 'stream', 'checksum'].map((strategy) => ({
    table: 'a',
    checks: [
      { type: 'rows_match', key: ['id'], strategy, target: { table: 'slow' }, out: `${strategy}.csv` },
    ],
  }));
  const tables = [{ table: 'slow', checks: [{ type: 'not_null', columns: ['v'] }] }, ...diffs];
  const reports = [{ path: 'report.json' }];
  // The four take every connection, so a cancel or a probe has to go past the limit.
  const folder = siteWith({
    'dq.yaml': { connections: { db: through }, max_connections: 6, tables, reports },
  });
  const running = start(['run', '--format', 'json', '--verbose'], folder, env);
  onTestFinished(() => void running.child.kill('SIGKILL'));
  await eventually(async () => expect(await execute(url, asleep)).toHaveLength(besides + 4));
  return { folder, running };
}

async function expectAllErrors({ folder, running }, message) {
  const { code, stdout } = await tidyEnd(running, folder);
  const results = JSON.parse(stdout).results.map((result) => [result.status, result.message]);
  expect([code, results]).toEqual([2, Array(4).fill(['error', expect.stringMatching(message)])]);
  expect(filesIn(folder).filter((name) => name.endsWith('.csv'))).toEqual([]);
}

for (const [engine, server] of [
  [postgres, onPostgres],
  [mysql, onMysql],
  [mariadb, onMysql],
]) {
  describe.skipIf(engine.skip)(`a check and each strategy, at work on ${engine.name},`, () => {
    const connection = useTables(engine, []);
    beforeAll(() => server.execute(connection(), ...table, server.slow));
    const expectIdle = () =>
      eventually(async () => expect(await server.execute(connection(), server.asleep)).toEqual([]));

    it.each(['SIGINT', 'SIGTERM'])('are cancelled on the server by %s', async (signal) => {
      const started = await startAll(server, connection());
      started.running.child.kill(signal);
      await expectAllErrors(started, `^Cancelled by ${signal}`);
      await expectIdle();
    });

    it('are cancelled on the server when their links are cut', async () => {
      const link = await faultyLink(connection(), 'cut', 'no statement has this');
      const started = await startAll(server, connection(), { through: link.url });
      link.cut();
      await expectAllErrors(started, /terminated|lost|closed|ECONNRESET/i);
      await expectIdle();
    });
  });
}

for (const [program, server] of [
  [programs.postgres, onPostgres],
  [programs.mysql, onMysql],
]) {
  it.skipIf(!program.installed())(
    `a check and each strategy are errors when all of ${program.name} freezes, and when it is killed`,
    async () => {
      const { url, pid, stop } = await program.start(server.settings);
      onTestFinished(stop);
      await server.execute(url, ...table, server.slow);
      const frozen = await startAll(server, url, { env: { DQ_SILENCE_MS: '700' } });
      // One server serves both faults: this run waits through the freeze, and then sees it killed.
      const killed = await startAll(server, url, { besides: 4 });
      const children = server.children ? await server.execute(url, server.children) : [];
      const signalAll = (signal) => {
        for (const id of [pid, ...children.map((child) => child.pid)]) {
          // A session may have ended since it was listed.
          try {
            process.kill(id, signal);
          } catch {}
        }
      };
      try {
        signalAll('SIGSTOP');
        await expectAllErrors(frozen, /stalled/);
      } finally {
        signalAll('SIGKILL');
      }
      await expectAllErrors(killed, /terminated|lost|closed|ECONNRESET/i);
    },
  );
}

describe.skipIf(postgres.skip)('a write to a result table that hangs', () => {
  const connection = useTables(postgres, []);

  it('is cancelled on the server by SIGTERM', async () => {
    const tables = [{ query: 'SELECT 1 AS id', checks: [{ type: 'not_null', columns: ['id'] }] }];
    const reports = [{ type: 'database', table: 'results', layout: 'dvt' }];
    const folder = siteWith({ 'dq.yaml': { connections: { db: connection() }, tables, reports } });
    expect((await start(['run'], folder)).code).toBe(0);
    await inPostgres(connection(), 'CREATE RULE slow AS ON INSERT TO results DO ALSO SELECT pg_sleep(100)');
    const running = start(['run'], folder);
    await eventually(async () => expect(await inPostgres(connection(), onPostgres.asleep)).toHaveLength(1));
    running.child.kill('SIGTERM');
    await expectError(running, folder, /database report failed. Cancelled by SIGTERM/);
    await eventually(async () => expect(await inPostgres(connection(), onPostgres.asleep)).toEqual([]));
  });
});
