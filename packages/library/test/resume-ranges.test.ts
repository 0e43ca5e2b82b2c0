import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, inMysql, inPostgres, inSqlite, mysql, postgres, sqlite } from '@dq/fixtures';
import { compare } from '@dq/library';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';

/** A row counts as new until every transaction that began before it has ended, even one of another test. */
const outliveWriters = (connection) =>
  inPostgres(
    connection,
    `DO $$ DECLARE next bigint := txid_snapshot_xmax(txid_current_snapshot()); BEGIN
      WHILE txid_snapshot_xmin(txid_current_snapshot()) < next LOOP PERFORM pg_sleep(0.02); END LOOP; END $$`,
  );

describe.skipIf(postgres.skip).each(['stream', 'checksum'])(
  'an interrupted %s of one large table',
  (strategy) => {
    let source = {};
    let target = {};
    let journals = '';
    beforeAll(async () => {
      [source, target] = await Promise.all([postgres.load([]), postgres.load([])]);
    });
    afterAll(() => Promise.all([source.drop(), target.drop()]));

    beforeEach(async () => {
      const state = folderWith({});
      journals = join(state, 'dq/resume');
      vi.stubEnv('XDG_STATE_HOME', state);
      vi.stubEnv('DQ_RANGE_ROWS', '100');
      onTestFinished(() => void vi.unstubAllEnvs());
      for (const { connection } of [source, target]) {
        await inPostgres(
          connection,
          'DROP TABLE IF EXISTS t',
          'CREATE TABLE t (id int PRIMARY KEY, v text)',
          "INSERT INTO t SELECT n, 'x' FROM generate_series(7000001, 7002000) n",
          'ANALYZE t',
        );
      }
      await outliveWriters(target.connection);
    });

    const change = (statement) => inPostgres(target.connection, statement);

    async function diff(options) {
      const all = { tables: ['t'], strategy, max_connections: 2, resume: true, ...options };
      const { results } = await compare(source.connection, target.connection, all);
      const result = results.find(({ check }) => check === 'rows_match');
      return { ...result, kept: result.scope.notes.find(({ name }) => name === 'resume')?.text };
    }

    /** Stops as the sixth range starts, so that five are finished. */
    async function interrupt(options) {
      const stop = new AbortController();
      const started = new Set();
      const logger = (line) => {
        if (
          /^source: .* < (\?|'\()/.test(line) &&
          started.add(line.split(' WHERE ')[1].replace(/ OFFSET.*/, '')).size === 6
        )
          stop.abort();
      };
      const running = diff({ ...options, resume: false, signal: stop.signal, verbose: true, logger });
      await expect(running).rejects.toThrow(/aborted/);
    }

    it('goes on from its finished ranges, and says so', async () => {
      await interrupt();
      expect(readFileSync(join(journals, readdirSync(journals)[0]), 'utf8')).not.toMatch(/\b700\d{4}\b/);
      expect(await diff()).toMatchObject({
        status: 'pass',
        details: { equal: 2000 },
        kept: expect.stringMatching(/^5 of \d+ ranges kept/),
      });
      expect(readdirSync(journals)).toEqual([]);
    });

    it('finds the differences in finished and in unfinished ranges', async () => {
      await change("UPDATE t SET v = 'y' WHERE id IN (7000002, 7001999)");
      await interrupt();
      expect(await diff()).toMatchObject({
        details: { changed: 2, equal: 1998 },
        kept: expect.stringMatching(/^4 of/),
      });
    });

    it('compares a range again that has lost a row since', async () => {
      await interrupt();
      await change('DELETE FROM t WHERE id = 7000002');
      expect(await diff()).toMatchObject({ status: 'fail', details: { only_source: 1, equal: 1999 } });
    });

    it('compares a range again in which a value has changed since', async () => {
      // A row that is written anew stays in its block, and so in its range, only if there is room.
      await change('ALTER TABLE t SET (fillfactor = 90); CLUSTER t USING t_pkey');
      await outliveWriters(target.connection);
      await interrupt();
      await change("UPDATE t SET v = 'y' WHERE id = 7000002");
      expect(await diff()).toMatchObject({ status: 'fail', details: { changed: 1, equal: 1999 } });
    });

    it('keeps nothing that was compared under other options', async () => {
      await change("UPDATE t SET v = 'y' WHERE id = 7000002");
      await interrupt({ exclude: ['v'] });
      expect(await diff()).toMatchObject({ details: { changed: 1 }, kept: undefined });
    });

    it('keeps nothing whose bounds have moved', async () => {
      await interrupt();
      vi.stubEnv('DQ_RANGE_ROWS', '50');
      expect(await diff()).toMatchObject({ status: 'pass', kept: undefined });
    });

    it('keeps nothing of a table that was rewritten in another order', async () => {
      await change("UPDATE t SET v = 'y' WHERE id = 7001999");
      await interrupt();
      await change('CREATE INDEX down ON t (id DESC); CLUSTER t USING down');
      expect(await diff()).toMatchObject({ details: { changed: 1 }, kept: undefined });
    });

    it('keeps nothing without resume', async () => {
      await interrupt();
      expect(await diff({ resume: false })).toMatchObject({ status: 'pass', kept: undefined });
    });
  },
);

describe.each([
  { engine: postgres, write: inPostgres, settle: outliveWriters },
  // Its time of the last write has whole seconds.
  { engine: mysql, write: inMysql, settle: (connection) => inMysql(connection, 'DO SLEEP(2)') },
  { engine: sqlite, write: inSqlite, settle() {} },
])('a finished table on $engine.name', ({ engine, write, settle }) => {
  it.skipIf(engine.skip)('is kept until one of its values changes', async () => {
    const folder = folderWith({ 'old/t.csv': 'id,v\n1,x\n', 'old/bad.csv': 'id,v\n1\n' });
    vi.stubEnv('XDG_STATE_HOME', join(folder, 'state'));
    const table = (name) => ({ name, columns: { id: 'int', v: 'text' }, key: ['id'], rows: [[1, 'x']] });
    const { connection, drop } = await engine.load([table('t'), table('bad')]);
    onTestFinished(drop);
    onTestFinished(() => void vi.unstubAllEnvs());
    const resume = async () =>
      (await compare('old', connection, { folder, resume: true })).get('rows_match', undefined, 't');
    await settle(connection);
    await resume();
    expect(await resume()).toMatchObject({ status: 'pass', details: { taken_at: expect.any(String) } });
    await write(connection, "UPDATE t SET v = 'y'");
    expect(await resume()).toMatchObject({ status: 'fail', details: { changed: 1 } });
  });
});
