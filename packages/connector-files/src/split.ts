import { inWorkspace, type Workspace } from '@dq/connector-duckdb';
import { DqError, type SplitCounts, type SplitJob, type Sql, sql } from '@dq/core';
import { writeParquetSplit } from './sources/parquet.js';
import { exactColumns } from './typed-copy.js';

const numbered = (prefix: string, items: unknown[]): string[] => items.map((_, i) => prefix + i);

const changed =
  'its rows are not those that were checked. It may have changed meanwhile, or a query may return other values than it holds.';

/** Gives equal rows one value. */
const digestOf = (cells: string[]): Sql =>
  cells.length ? sql`md5_number(to_json([${sql.join(cells.map(sql.raw))}]))` : sql`0`;

/**
 * Makes the table `dq_verdicts`, with the `place` and the `failed` checks of each row. A listed row is found by its
 * values. Of equal rows it is the last, since the first of several copies is the good one.
 */
async function judgeRows(
  workspace: Workspace,
  rows: Sql,
  job: SplitJob,
): Promise<Omit<SplitCounts, 'as_text'>> {
  const cells = numbered('cell', job.columns);
  const tests = job.marks.map((mark, i) => ({ ...mark, test: sql.raw(`mark${i} IS NOT NULL`) }));
  const joins: Sql[] = [];
  for (const [i, { label, lines }] of job.listed.entries()) {
    const list = await workspace.load(lines, ['filler', ...cells]);
    const [[count] = []] = await workspace.query(sql`SELECT count(*) FROM ${list}`);
    const copies = sql`SELECT ${digestOf(cells)} AS digest, count(*) AS listed${i} FROM ${list} GROUP BY ALL`;
    joins.push(sql`LEFT JOIN (${copies}) USING (digest)`);
    tests.push({ label, expected: Number(count), test: sql`from_last <= listed${i}` });
  }
  const marks = sql.join(numbered('mark', job.marks).map(sql.raw));
  const placed = sql`SELECT row_number() OVER () AS place, ${digestOf(joins.length ? cells : [])} AS digest, ${marks} FROM ${rows}`;
  const counted = joins.length
    ? sql`SELECT *, row_number() OVER (PARTITION BY digest ORDER BY place DESC) AS from_last FROM (${placed})`
    : placed;
  const met = sql.numbered(
    'met',
    tests.map(({ test }) => test),
  );
  const labels = tests.flatMap(({ label, test }) => (label ? sql`CASE WHEN ${test} THEN ${label} END` : []));
  await workspace.run(
    sql`CREATE OR REPLACE TABLE dq_verdicts AS SELECT place, nullif(concat_ws('; ', ${sql.join(labels)}), '') AS failed, ${met.list}
      FROM (${counted}) ${sql.join(joins, ' ')}`,
  );
  const counts = sql.join(met.names.map((name) => sql`count(*) FILTER (${name})`));
  const [[all, bad, ...found] = []] = await workspace.query(
    sql`SELECT count(*), count(failed), ${counts} FROM dq_verdicts`,
  );
  if (tests.some(({ expected }, i) => expected !== undefined && expected !== Number(found[i])))
    throw new DqError(changed);
  return { good: Number(all) - Number(bad), bad: Number(bad) };
}

/** Serves `Connector.splitRows`. The rows and their verdicts are on disk, so memory is bounded. */
export function splitRows(job: SplitJob, signal: AbortSignal): Promise<SplitCounts> {
  const { marks, columns, files, paths } = job;
  async function work(workspace: Workspace): Promise<SplitCounts> {
    const cells = numbered('cell', columns);
    const rows = await workspace.load(job.lines, ['filler', ...numbered('mark', marks), ...cells]);
    const counts = await judgeRows(workspace, rows, job);
    const verdicts = workspace.export(sql`SELECT 1 AS filler, failed FROM dq_verdicts ORDER BY place`);
    if (files) {
      await files.split(verdicts, paths, signal);
      return { ...counts, as_text: [] };
    }
    const texts = columns.map((column, i) => ({ ...column, sql: sql`cell${i}` }));
    const typed = await exactColumns(workspace, rows, texts);
    await writeParquetSplit(workspace, { columns: typed, rows: sql`FROM ${rows}` }, verdicts, paths);
    return { ...counts, as_text: typed.filter(({ asText }) => asText).map(({ name }) => name) };
  }
  // This kind of workspace keeps rows in their order.
  return inWorkspace(signal, work, { spillEarly: true });
}
