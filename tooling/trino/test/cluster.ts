import type { Run } from '@dq/core';
import { dq, folderWith, inMysql, inPostgres, mysql, postgres } from '@dq/fixtures';
import { run } from '@dq/library';
import { useTables, withDatabase } from '@dq/testkit';
import { inTrino, type Lab, startWorker, waitForNodes } from '@dq/trino';
import { describe, expect, it, onTestFinished } from 'vitest';

const rows = 20_000;

/** Gives the new catalog's name. */
async function addCatalog(
  trino: string,
  connector: 'postgresql' | 'mysql',
  database: string,
): Promise<string> {
  const { host, pathname, username, password } = new URL(database);
  const name = `${connector}_${pathname.slice(1)}`;
  const address = connector === 'mysql' ? `${host}?allowPublicKeyRetrieval=true` : host + pathname;
  await inTrino(
    trino,
    `CREATE CATALOG ${name} USING ${connector} WITH ("connection-url" = 'jdbc:${connector}://${address}',
      "connection-user" = '${username}', "connection-password" = '${password}')`,
  );
  return name;
}

export function testCluster({ url, skip, trino: engine }: Lab): void {
  describe.skipIf(skip ?? postgres.skip ?? mysql.skip)('a cluster of a coordinator and a worker', () => {
    const [source, target] = [useTables(postgres, []), useTables(mysql, [])];
    const results = useTables(postgres, []);
    const saveResults = (table, layout, taskTs) =>
      run(
        {
          plugins: engine.plugins,
          connections: { shop: 'examples/shop', lake: url.replace('http', 'trino') },
          tables: [
            {
              connection: 'shop',
              table: 'orders',
              checks: [{ type: 'not_null', columns: ['id', 'status'] }],
            },
          ],
          reports: [{ type: 'database', connection: 'lake', table, layout }],
        },
        { taskTs },
      );

    it('gives the reason when a catalog cannot reach its database', async () => {
      const refused = Object.assign(new URL(String(source())), {
        password: 'wrong',
        pathname: `/none_${process.pid}`,
      });
      const table = `${await addCatalog(url, 'postgresql', refused.href)}.public.orders`;
      const opening = withDatabase(engine, url.replace('http', 'trino'), (database) =>
        database.open({ table }),
      );
      await expect(opening).rejects.toThrow(/password authentication failed/);
    });

    it('replaces the results of an earlier run of the same time', async () => {
      const catalog = await addCatalog(url, 'postgresql', String(results()));
      const table = `${catalog}.public.quality_check_runs`;
      for (const taskTs of ['2026-01-01', '2026-01-01']) await saveResults(table, 'dvt', taskTs);
      expect((await inTrino(url, `SELECT count(*) FROM ${table}`)).rows.map(String)).toEqual(['2']);
    });

    it('keeps earlier results in a catalog that cannot delete', async () => {
      const table = `memory.results_${process.pid}.quality_check_runs`;
      await saveResults(table, 'contessa', '2026-01-01');
      await expect(saveResults(table, 'contessa', '2026-01-01')).rejects.toThrow(/cannot delete them/);
      expect((await inTrino(url, `SELECT count(*) FROM ${table}`)).rows.map(String)).toEqual(['2']);
    });

    it('compares PostgreSQL with MySQL by a join on both nodes', { timeout: 300_000 }, async () => {
      const [from, to] = [String(source()), String(target())];
      const worker = startWorker(url);
      onTestFinished(async () => (await worker)());
      // Trino has no type for a numeric without a precision, and by default hides such a column.
      await inPostgres(
        from,
        'CREATE TABLE orders (id int, note text, amount numeric(9,2), placed timestamp, tax numeric)',
        `INSERT INTO orders SELECT i, 'note ' || i, i / 4.0, timestamp '2024-03-10 02:30:00.000001', 7 FROM generate_series(1, ${rows}) i`,
      );
      await inMysql(
        to,
        'CREATE TABLE orders (id int PRIMARY KEY, note varchar(20), amount decimal(12,3), placed datetime(6), tax int)',
        `SET cte_max_recursion_depth = ${rows + 1}`,
        `INSERT INTO orders WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i <= ${rows})
          SELECT i, concat('note ', i), i / 4, '2024-03-10 02:30:00.000001', 7 FROM n`,
        'UPDATE orders SET note = upper(note) WHERE id = 10',
        'UPDATE orders SET amount = amount + 0.001 WHERE id = 20',
        "UPDATE orders SET placed = '2024-03-10 02:30:00' WHERE id = 30",
        'UPDATE orders SET tax = 8 WHERE id = 40',
      );
      await worker;
      await waitForNodes(url, 2);
      const left = `${await addCatalog(url, 'postgresql', from)}.public.orders`;
      const right = `${await addCatalog(url, 'mysql', to)}.${new URL(to).pathname.slice(1)}.orders`;

      const suite = {
        // On a busy machine the coordinator may lose sight of the worker for a while.
        connections: {
          cluster: {
            type: 'trino',
            url: url.replace('http', 'trino'),
            session: { required_workers_count: 2 },
          },
        },
        tables: [{ table: left, checks: [{ type: 'rows_match', key: ['id'], target: { table: right } }] }],
      };
      const { code, stdout, stderr } = await dq(
        ['run', '--format', 'json'],
        folderWith({ 'dq.yaml': suite }),
      );
      expect(code, stdout + stderr).toBe(1);
      const ran: Run = JSON.parse(stdout);
      expect(ran.results.find(({ check }) => check === 'rows_match')?.details).toMatchObject({
        ...{ strategy: 'join', equal: rows - 5, changed: 4, only_source: 1, only_target: 1 },
        by_column: { note: 1, amount: 1, placed: 1, tax: 1 },
      });

      const [one, other] = [left, right].map((name) => `strpos(query, '${name.split('.')[0]}') > 0`);
      const tasks = await inTrino(
        url,
        `SELECT node_id, sum(IF(stage_id = query_id || '.0', output_rows, 0)) FROM system.runtime.tasks
          JOIN system.runtime.queries USING (query_id)
          WHERE source = 'dq' AND ${one} AND ${other} AND strpos(query, 'dq_side') > 0 AND processed_input_rows > 0 GROUP BY 1 ORDER BY 1`,
      );
      expect(tasks.rows.map(([node]) => node)).toEqual(['coordinator', 'worker']);
      const sent = tasks.rows.reduce((total, [, count]) => total + Number(count), 0);
      expect(sent).toBeGreaterThanOrEqual(6);
      // Besides the six that differ, a join fetches up to 2,000 equal rows as witnesses.
      expect(sent).toBeLessThanOrEqual(6 + 2000);
    });
  });
}
