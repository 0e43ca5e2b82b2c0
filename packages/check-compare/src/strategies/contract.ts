import { type CheckContext, type Reader, type Sql, sql, type Table } from '@dq/core';
import type { Checkpoints } from '@dq/core/check';
import type { Scratch } from '@dq/core/support';
import type { Both } from '@dq/equality';
import type { EqualRowSample } from '../lines/equal-rows.js';
import type { LineFile } from '../lines/line-file.js';
import type { Trace } from '../ranges/passes.js';
import type { Split } from '../ranges/split.js';
import type { Strategy } from '../rows/options.js';
import type { RowsPlan } from '../rows/plan.js';

export type DiffContext = Pick<CheckContext, 'signal' | 'progress' | 'log' | 'checkpoints'>;

/** Both tables, open for reading. */
export interface Reading {
  plan: RowsPlan;
  /** Each side's snapshot. */
  readers: Both<Reader>;
  scratch: Scratch;
  equalRows: EqualRowSample;
  /** Stops the exports, whether the run was cancelled or the other side failed. */
  signal: AbortSignal;
  context: DiffContext;
  /** Present if the tables are read in ranges. */
  split?: Split;
  checkpoints?: Checkpoints;
  trace: Trace;
}

/** What a strategy found. It may hand equal rows to the judge, but must never keep back an unequal one. */
export interface Proof {
  strategy: Strategy;
  counts: Both<number>;
  /** The rows that it could not prove equal. */
  rest: Both<LineFile>;
  /** More such rows. Each line has a source's row and then a target's, whose keys have the same text. */
  pairs?: LineFile;
}

export async function countRows(reader: Reader, table: Table, ...filters: Sql[]): Promise<number> {
  const count = table.database.dialect.count(sql`*`);
  const [row] = await reader.query(sql`SELECT ${count} AS dq_rows ${table.rows(...filters)}`);
  return Number(row?.[0]);
}
