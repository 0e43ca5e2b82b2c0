import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { type Cell, type Sql, sql } from '@dq/core';
import {
  batches,
  createScratch,
  decodeRows,
  formatTableName,
  mayLieInExpression,
  messageOf,
} from '@dq/core/support';
import { type Both, both, type Side, sides } from '@dq/equality';
import pLimit from 'p-limit';
import { isQuery } from '../itself.js';
import type { Pending, Sightings } from '../judge/versions.js';
import { keyFilter } from '../keys/filter.js';
import { eachLine } from '../lines/cursor.js';
import { createLineFile, type LineFile } from '../lines/line-file.js';
import { keyColumns, type RowsPlan, selectCells } from '../rows/plan.js';
import type { DiffContext } from '../strategies/contract.js';

/** The two tables of a recheck. */
export interface Watched {
  plan: RowsPlan;
  context: DiffContext;
  rows: Both<number>;
  /** Whether the source is a stored table, from which a row goes only by being deleted. */
  stored: boolean;
  /** The sides whose engine refused a look-up, as it does for a label that an enum lacks. */
  refusing: Set<Side>;
}

/** One round of reading the pending rows. */
export interface Look {
  /** Waits until this time. Meanwhile it reads the moving rows again and again, to see as many versions as it can. */
  pollUntil(end: number, gap: number): Promise<void>;
  /** Reads every pending row. Two looks that saw the same have the same `digest`. */
  finish(): Promise<Sightings & { digest: string }>;
  close(): void;
}

/** Tables poll while they hold no worker, so this keeps a run of many from opening a connection for each. */
export const polling = pLimit(4);

const keysPerStatement = 500;

/** Whether reading every row costs less than looking up this many keys. */
function prefersScan({ plan, rows }: Watched, side: Side, keys: number): boolean {
  if (keys <= keysPerStatement) return false;
  const { key } = plan.tables[side];
  const hasIndex = key?.enforced && keyColumns(plan).some((column) => column[side].name === key.columns[0]);
  return !hasIndex || keys > rows[side] / 10;
}

export async function isStoredTable({ tables: { source } }: RowsPlan): Promise<boolean> {
  if (isQuery(source)) return false;
  if (source.key) return true;
  const entries = await source.database.listTables();
  return entries.some(({ name, view }) => !view && formatTableName(name) === source.name);
}

function withoutFilters(plan: RowsPlan): RowsPlan {
  const { source } = plan.tables;
  const rows = (...filters: Sql[]): Sql =>
    sql`FROM ${source.from} WHERE ${sql.and([sql`1 = 1`, ...filters])}`;
  return { ...plan, tables: { ...plan.tables, source: { ...source, rows } } };
}

export function openLook(watched: Watched, pending: Pending): Look {
  const { plan, context, refusing } = watched;
  const scratch = createScratch();
  const rows = both(() => createLineFile(scratch));
  const digest = createHash('sha256');
  const lines = both(() => 0);
  let statements = 0;

  function read(side: Side, filters: Sql[], into: LineFile, from: RowsPlan): Promise<void> {
    const number = ++statements;
    digest.update(`${side}\n`);
    const exported = from.tables[side].database.export(selectCells(from, side, ...filters));
    return eachLine(exported, (bytes, start, end) => {
      digest.update(bytes.subarray(start, end + 1));
      lines[side]++;
      into.add(number, bytes, start, end);
    });
  }

  /** Says whether the keys could be looked up. */
  async function lookUp(side: Side, keys: Cell[][], into = rows[side], from = plan): Promise<boolean> {
    // A row that is not found counts as absent, and `?` may stand for a character that the engine could not convert.
    const isUnsure = keys.flat().some((cell) => cell?.includes('?'));
    const filter = refusing.has(side) || isUnsure ? undefined : keyFilter(plan, side, keys);
    if (!filter) return false;
    try {
      await read(side, [filter], into, from);
      return true;
    } catch (error) {
      context.signal.throwIfAborted();
      if (!mayLieInExpression(error)) throw error;
      context.log(`The ${side} refused a look-up by key, so all its rows are read: ${messageOf(error)}`);
      refusing.add(side);
      return false;
    }
  }

  async function lookUpAll(side: Side): Promise<boolean> {
    if (prefersScan(watched, side, pending.count)) return false;
    // A filter on only a part of the key may find much of the table each time.
    const maxLines = lines[side] + watched.rows[side];
    for await (const some of decodeRows(createReadStream(pending.keyFile))) {
      for (const keys of batches(some, keysPerStatement))
        if (lines[side] > maxLines || !(await lookUp(side, keys))) return false;
    }
    return true;
  }

  async function findDeleted(): Promise<Sightings['deleted']> {
    const { where, conditions } = plan.tables.source;
    if (watched.stored && where.length + conditions.length === 0) return 'all';
    const found = createLineFile(scratch);
    const asks = watched.stored && pending.left.length > 0;
    const asked = asks && (await lookUp('source', pending.left, found, withoutFilters(plan)));
    return { asked: asked ? pending.left : [], found };
  }

  /** Gives the time that it took. */
  async function poll(): Promise<number> {
    const started = performance.now();
    for (const side of sides)
      if (!(await lookUp(side, pending.moving))) await read(side, [], rows[side], plan);
    return performance.now() - started;
  }

  return {
    async pollUntil(end, gap) {
      do {
        // An uneven pace does not fall into step with a writer's.
        const rest = pending.moving.length
          ? Math.max(gap, await polling(poll)) * (0.5 + Math.random())
          : Infinity;
        const pause = Math.max(0, Math.min(rest, end - performance.now()));
        await setTimeout(pause, undefined, { signal: context.signal });
      } while (performance.now() < end);
    },
    async finish() {
      const completeFrom = statements + 1;
      for (const side of sides) if (!(await lookUpAll(side))) await read(side, [], rows[side], plan);
      const deleted = await findDeleted();
      return { rows, completeFrom, deleted, digest: digest.digest('hex') };
    },
    close: scratch.remove,
  };
}
