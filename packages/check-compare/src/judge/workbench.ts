import { availableParallelism } from 'node:os';
import { dialect, type Engine, openEngine, readLines, unescapeCell } from '@dq/connector-duckdb';
import { type Cell, type Sql, sql } from '@dq/core';
import type { LineFile } from '../lines/line-file.js';
import { judgeFunctions } from './functions.js';

/** The embedded DuckDB in which the judge works. Past its memory limit it spills to disk. */
export interface Workbench {
  engine: Engine;
  signal: AbortSignal;
  /** The statements may be run twice, so each must replace what it makes. */
  run(...statements: Sql[]): Promise<void>;
  ask(statement: Sql): Promise<Cell[][]>;
}

export async function openWorkbench(signal: AbortSignal): Promise<Workbench> {
  const engine = await openEngine({
    // Spilling early costs little time. Only very wide or very long rows need more.
    spareMemory: process.env.DQ_JUDGE_MEMORY ?? '1200MB',
    settings: {
      memory_limit: '160MB',
      // Each thread needs memory of its own, and the limit is for all of them.
      threads: String(Math.min(4, availableParallelism())),
      // Lifting a repeated expression out of a CASE would run it on every row.
      disabled_optimizers: 'common_subexpressions',
    },
  });
  for (const [name, convert] of Object.entries(judgeFunctions)) engine.define(name, convert);
  return {
    engine,
    signal,
    run: (...statements) =>
      engine.execute(
        statements.map((statement) => statement.render(dialect)),
        signal,
      ),
    ask: async (statement) => (await engine.query(statement.render(dialect), signal)).rows,
  };
}

/** The name of cell `i` in a relation of the judge. */
export const cell = (i: number, prefix = 'v'): Sql => sql.raw(prefix + i);

/** A query for a file whose lines are a count and `width` cells, as `copies`, `v0`, `v1` and so on. */
export function selectLines(file: LineFile, width: number): Sql {
  const names = Array.from({ length: width }, (_, i) => `v${i}`);
  const cells = names.map(
    (name) => sql`${file.hasEscapes() ? unescapeCell(sql.raw(name)) : sql.raw(name)} AS ${sql.raw(name)}`,
  );
  const lines = readLines(file.finish(), ['copies', ...names], file.longestLine());
  return sql`SELECT CAST(copies AS BIGINT) AS copies, ${sql.join(cells)} FROM ${lines}`;
}
