import { inWorkspace, type Workspace } from '@dq/connector-duckdb';
import { DqError, failedChecksColumn, type SplitPaths, type Sql, sql } from '@dq/core';
import { present } from '@dq/core/support';
import type { Relation } from '../relation.js';
import type { DataFile } from '../store.js';
import { type RowSource, replaceBoth, shortNames } from './text.js';

/** Pairs each row with its verdict, and writes it to one of two Parquet files. `rows` is `FROM …`. */
export async function writeParquetSplit(
  workspace: Workspace,
  { columns, rows }: { columns: { name: string; sql: Sql }[]; rows: Sql },
  verdicts: AsyncIterable<Buffer>,
  paths: SplitPaths,
): Promise<void> {
  const failed = sql.id(failedChecksColumn);
  const judged = await workspace.load(verdicts, ['filler', failedChecksColumn]);
  const list = sql.join(columns.map((column) => sql`${column.sql} AS ${sql.id(column.name)}`));
  const paired = sql`FROM (SELECT ${list} ${rows}) POSITIONAL JOIN (SELECT ${failed} FROM ${judged})`;
  const copy = (select: Sql, path: string): Sql =>
    sql`COPY (${select}) TO ${path} (FORMAT parquet, USE_TMP_FILE false)`;
  await replaceBoth(paths, ({ good, bad }) =>
    workspace.run(
      copy(sql`SELECT * EXCLUDE (${failed}) ${paired} WHERE ${failed} IS NULL`, good),
      copy(sql`SELECT * ${paired} WHERE ${failed} IS NOT NULL`, bad),
    ),
  );
}

/** `counts` has the number of rows of each file. */
export function parquetSource(
  files: DataFile[],
  counts: number[],
  relation: Pick<Relation, 'columns' | 'rows'>,
): RowSource {
  function locate(place: number): { file: string; at: number } | undefined {
    let at = place;
    for (const [i, count] of counts.entries()) {
      if (at <= count) return { file: present(shortNames(files)[i]), at };
      at -= count;
    }
    return undefined;
  }
  return {
    unit: 'row',
    extension: '.parquet',
    locate: async (places) => places.map(locate),
    async split(verdicts, paths, signal) {
      // DuckDB would round a duration to milliseconds, and write a geometry without its reference system.
      const inexact = relation.columns.find(({ type }) =>
        /\b(INTERVAL|GEOMETRY|GEOGRAPHY)/.test(type.native),
      );
      if (inexact)
        throw new DqError(
          `${inexact.name} is ${inexact.type.native}, which dq cannot copy unchanged. Leave it out in a query.`,
        );
      const work = (workspace: Workspace): Promise<void> =>
        writeParquetSplit(workspace, relation, verdicts, paths);
      return inWorkspace(signal, work, { spillEarly: true });
    },
  };
}
