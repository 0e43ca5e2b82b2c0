import { availableParallelism } from 'node:os';
import { type Cell, type Sql, sql } from '@dq/core';
import { createScratch, type Scratch } from '@dq/core/support';
import { dialect } from './dialect.js';
import { type EngineOptions, openEngine } from './engine.js';
import { containerLimits } from './memory.js';
import { readLines, spool, unescapeCell, writeRowFile } from './row-files.js';

/** A private DuckDB for rows that came from other engines. Past its memory limit it spills to disk. */
export interface Workspace {
  /** For files that last as long as the workspace. */
  scratch: Scratch;
  /** With `spillEarly` the statements may be run twice, so each must replace what it makes. */
  run(...statements: Sql[]): Promise<void>;
  query(statement: Sql): Promise<Cell[][]>;
  /** Streams rows in the line format. */
  export(statement: Sql): AsyncIterable<Buffer>;
  /**
   * Saves an export, and gives it back as a relation of text columns with these names.
   * Export at least two columns, or a row with one empty text is taken for a blank line.
   */
  load(lines: AsyncIterable<Buffer> | Buffer[], names: string[]): Promise<Sql>;
  /** Writes text columns to CSV, JSON Lines or Parquet, whole or not at all. `rows` is `FROM …`. */
  writeRowFile(columns: { name: string; text: Sql }[], rows: Sql, path: string): Promise<void>;
  close(): Promise<void>;
}

interface WorkspaceOptions {
  /** Functions from text to text that SQL may call. */
  functions?: Record<string, (text: string) => string>;
  /** Starts with little memory, which costs little time, and takes more only for very wide or very long rows. */
  spillEarly?: boolean;
  /** With `spillEarly`: works on few rows at a time, and reads files in their order. */
  longRows?: boolean;
}

/** Each thread needs memory of its own, and the limit is for all of them. */
const maxThreads = 4;

const limitOf = (megabytes: number): string => containerLimits(megabytes)?.memory_limit ?? `${megabytes}MB`;

function engineOptions({ functions, spillEarly, longRows }: WorkspaceOptions): EngineOptions {
  // Lifting a repeated call out of a CASE would run it on every row.
  const lazy = functions && { disabled_optimizers: 'common_subexpressions' };
  if (!spillEarly)
    return { settings: { ...lazy, memory_limit: limitOf(512), preserve_insertion_order: 'false' } };
  const threads = Math.min(maxThreads, Number(containerLimits()?.threads ?? availableParallelism()));
  return {
    settings: {
      ...lazy,
      memory_limit: limitOf(160),
      threads: String(longRows ? 1 : threads),
      // These gather small batches of rows into large ones.
      ...(longRows && { enable_caching_operators: 'false' }),
    },
    spareMemory: process.env.DQ_JUDGE_MEMORY ?? limitOf(1200),
  };
}

/** Close the workspace when done with it, or use `inWorkspace`. */
export async function openWorkspace(signal: AbortSignal, options: WorkspaceOptions = {}): Promise<Workspace> {
  const engine = await openEngine({ ...engineOptions(options), ownSqlOnly: true });
  const scratch = createScratch();
  for (const [name, convert] of Object.entries(options.functions ?? {})) engine.define(name, convert);
  const render = (statement: Sql): string => statement.render(dialect);
  return {
    scratch,
    run: (...statements) => engine.execute(statements.map(render), signal),
    query: async (statement) => (await engine.query(render(statement), signal)).rows,
    export: (statement) => engine.export(render(statement), signal),
    async load(lines, names) {
      const file = scratch.path();
      const longestLine = await spool(lines, file);
      // Undoing escapes takes long to plan, so it is left out where only NULLs have one.
      const isPlain = Array.isArray(lines) && !/\\[^N]/.test(Buffer.concat(lines).toString('latin1'));
      const cells = names.map((name) =>
        isPlain ? sql.id(name) : sql`${unescapeCell(sql.id(name))} AS ${sql.id(name)}`,
      );
      return sql`(SELECT ${sql.join(cells)} FROM ${readLines(file, names, longestLine)})`;
    },
    writeRowFile: (columns, rows, path) => writeRowFile(engine, columns, rows, path, signal),
    async close() {
      await engine.close();
      scratch.remove();
    },
  };
}

/**
 * Runs `work` in a workspace, and closes that afterwards.
 *
 * @example
 * const rows = await inWorkspace(signal, async (workspace) => {
 *   const orders = await workspace.load(database.export(statement), ['id', 'status']);
 *   return workspace.query(sql`SELECT status, count(*) FROM ${orders} GROUP BY status`);
 * });
 */
export async function inWorkspace<T>(
  signal: AbortSignal,
  work: (workspace: Workspace) => Promise<T>,
  options?: WorkspaceOptions,
): Promise<T> {
  const workspace = await openWorkspace(signal, options);
  try {
    return await work(workspace);
  } finally {
    await workspace.close();
  }
}
