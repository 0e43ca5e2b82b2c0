import { rmSync } from 'node:fs';
import type { Workspace } from '@dq/connector-duckdb';
import { type Sql, sql } from '@dq/core';
import { type Both, both, onBoth, type Side, sides } from '@dq/equality';
import type { LineFile } from '../lines/line-file.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import { type Differences, openDifferences } from './differences.js';
import { compareJoined, findIdenticalColumns, joinBesidePairs, joinRows } from './pairing.js';
import { needsParts, splitIntoParts, withoutPairs } from './parts.js';
import { openJudgeWorkspace } from './start.js';
import {
  equalitiesOf,
  keyedHalves,
  keyedLines,
  keyOrder,
  keyText,
  lineCell,
  rowText,
  selectLines,
} from './tables.js';

/** What is left for the judge to decide. */
export interface Undecided {
  /** The rows that no strategy proved equal. */
  rows: Both<LineFile>;
  /** More of them, already side by side. See `Proof`. */
  pairs?: LineFile;
  /** The keys that each engine found more than once. */
  repeatedKeys: Both<LineFile>;
  /** Gives the filter that keeps only some rows. `key` is the text of a row's key, and `keys` a query for them all. */
  select?(key: Sql, keys: Sql, workspace: Workspace): Promise<Sql>;
}

interface Judgement {
  differences: Differences;
  /** The rows that `select` kept. */
  counts?: Both<number>;
}

const signs: Both<number> = { source: 1, target: -1 };

/** A relation of all of a side's undecided rows. */
function rowsOf(plan: RowsPlan, { rows, pairs }: Undecided, side: Side): Sql {
  const single = keyedLines(plan, rows[side], side);
  if (!pairs) return single;
  const halves = keyedHalves(plan, pairs, side);
  return rows[side].isEmpty() ? halves : sql`(FROM ${single} UNION ALL FROM ${halves})`;
}

/** To keep the order of more rows than this, DuckDB takes twice the time, and in an export more than its memory. */
const maxOrderedRows = 100_000;

/** The rows of the larger side. */
const countRows = ({ rows, pairs }: Undecided): number =>
  Math.max(rows.source.count(), rows.target.count()) + (pairs?.count() ?? 0);

/** The filter on `k` that keeps the chosen rows. */
async function chooseRows(plan: RowsPlan, undecided: Undecided, workspace: Workspace): Promise<Sql> {
  const { select } = undecided;
  const keys = sides.map((side) => sql`SELECT k FROM ${rowsOf(plan, undecided, side)}`);
  return select ? select(sql`k`, sql.join(keys, ' UNION '), workspace) : sql`true`;
}

/** Makes `source_rows` and `target_rows`: each side's rows that are `kept`. */
function loadRows(plan: RowsPlan, undecided: Undecided, kept: Sql, workspace: Workspace): Promise<void> {
  return workspace.run(
    ...sides.map(
      (side) =>
        sql`CREATE OR REPLACE VIEW ${sql.raw(side)}_rows AS FROM ${rowsOf(plan, undecided, side)} WHERE ${kept}`,
    ),
  );
}

/** Makes `repeated`, the keys that several rows of one side have, and says whether there are any. */
async function findRepeats(workspace: Workspace): Promise<boolean> {
  const keys = sides.map(
    (side) => sql`SELECT k FROM ${sql.raw(side)}_rows GROUP BY k HAVING sum(copies) > 1`,
  );
  await workspace.run(sql`CREATE OR REPLACE TABLE repeated AS ${sql.join(keys, ' UNION ')}`);
  return (await workspace.query(sql`FROM repeated LIMIT 1`)).length > 0;
}

/**
 * Cancels equal rows among those that share a key. It makes `duplicates`, the keys that still cannot pair their
 * rows, and `source_single` and `target_single`, in which such a row has no key.
 */
async function settleRepeats(
  plan: RowsPlan,
  { repeatedKeys }: Undecided,
  workspace: Workspace,
): Promise<void> {
  const { columns, keySize } = plan;
  const cells = columns.map((_, i) => lineCell(i));
  const signed = sides.map((side) => {
    const whole = keySize ? rowText(equalitiesOf(columns), side) : sql`k`;
    return sql`SELECT k, ${whole} AS whole, copies * ${signs[side]} AS copies, [${sql.join(cells)}] AS cells
      FROM ${sql.raw(side)}_rows WHERE k IN (FROM repeated)`;
  });
  const unpacked = sql.join(cells.map((name, i) => sql`cells[${i + 1}] AS ${name}`));
  const left = both(
    (side) =>
      sql`(SELECT k, net * ${signs[side]} AS copies, ${unpacked} FROM leftovers WHERE net * ${signs[side]} > 0)`,
  );
  const keyCells = cells.slice(0, keySize);
  const duplicates = (side: Side): Sql[] => [
    sql`SELECT ${keyText(plan, side)} AS k, ${side} AS side, copies, ${sql.join(keyCells)} FROM (${selectLines(repeatedKeys[side], keySize)})`,
    sql`SELECT k, ${side}, sum(copies), ${sql.join(keyCells.map((name) => sql`min(${name})`))}
      FROM ${left[side]} GROUP BY k HAVING sum(copies) > 1`,
  ];
  await workspace.run(
    sql`CREATE OR REPLACE TABLE leftovers AS SELECT k, sum(copies) AS net,
        CASE WHEN sum(copies) > 0 THEN any_value(cells) FILTER (copies > 0) ELSE any_value(cells) FILTER (copies < 0) END AS cells
      FROM (${sql.join(signed, ' UNION ALL ')}) GROUP BY k, whole HAVING sum(copies) <> 0`,
    sql`CREATE OR REPLACE TABLE duplicates AS ${keySize ? sql.join(sides.flatMap(duplicates), ' UNION ALL ') : sql`FROM repeated`}`,
    ...sides.map(
      (side) => sql`CREATE OR REPLACE VIEW ${sql.raw(side)}_single AS
        SELECT * REPLACE (CASE WHEN k NOT IN (SELECT k FROM duplicates) THEN k END AS k)
        FROM (FROM ${sql.raw(side)}_rows WHERE k NOT IN (FROM repeated) UNION ALL FROM ${left[side]})`,
    ),
  );
}

const hasRepeatedKeys = ({ repeatedKeys }: Undecided): boolean =>
  sides.some((side) => !repeatedKeys[side].isEmpty());

/** Whether both engines keep the key unique, and the judge takes no two of its values for one. */
const cannotRepeat = (plan: RowsPlan): boolean =>
  sides.every(
    (side) =>
      plan.unique[side] &&
      keyColumns(plan).every(
        ({ equality }) => equality.sameType && ['integer', 'uuid'].includes(equality[side].kind),
      ),
  );

/** Makes `differences` from the rows that are `kept`, and says whether it made `duplicates` too. */
async function judgeRows(
  plan: RowsPlan,
  undecided: Undecided,
  kept: Sql,
  workspace: Workspace,
): Promise<boolean> {
  const mayRepeat = !cannotRepeat(plan);
  if (mayRepeat) await loadRows(plan, undecided, kept, workspace);
  const hasRepeats = mayRepeat && ((await findRepeats(workspace)) || hasRepeatedKeys(undecided));
  if (hasRepeats) await settleRepeats(plan, undecided, workspace);
  const { rows, pairs, select } = undecided;
  const views = both((side) => sql.raw(`${side}_${hasRepeats ? 'single' : 'rows'}`));
  const besidePairs =
    pairs && !hasRepeats && !select ? await joinBesidePairs(plan, rows, pairs, workspace) : undefined;
  if (!mayRepeat && !besidePairs) await loadRows(plan, undecided, kept, workspace);
  const joined = besidePairs ?? joinRows(plan, views);
  const identical = hasRepeats
    ? []
    : await findIdenticalColumns(plan, joined, countRows(undecided), workspace);
  await compareJoined(plan, joined, identical, workspace);
  return hasRepeats && plan.keySize > 0;
}

/** Like `judgeRows`, but `differences` is a view of files, in order, without the rows listed in `removed`. */
async function judgeParts(
  plan: RowsPlan,
  undecided: Undecided,
  kept: Sql,
  workspace: Workspace,
): Promise<boolean> {
  const { rows, pairs, repeatedKeys } = undecided;
  const all = pairs ? await withoutPairs(plan, rows, pairs, workspace) : rows;
  const parts = await splitIntoParts(plan, all, kept, workspace);
  const files: string[] = [];
  const duplicates: Sql[] = [];
  for (const [i, part] of parts.entries()) {
    if (await judgeRows(plan, { rows: part, repeatedKeys }, sql`true`, workspace)) {
      const name = sql.raw(`duplicates_${i}`);
      await workspace.run(sql`CREATE OR REPLACE TABLE ${name} AS FROM duplicates`);
      duplicates.push(sql`FROM ${name}`);
    }
    const file = workspace.scratch.path();
    await workspace.run(sql`COPY (SELECT rowid + ${BigInt(i) << 32n} AS rowid, * FROM differences ORDER BY ${keyOrder(plan)})
      TO ${file} (FORMAT parquet, DICTIONARY_SIZE_LIMIT 0)`);
    files.push(file);
    for (const side of sides) rmSync(part[side].finish());
  }
  if (duplicates.length)
    await workspace.run(sql`CREATE OR REPLACE TABLE duplicates AS ${sql.join(duplicates, ' UNION ')}`);
  await workspace.run(
    sql`DROP TABLE differences`,
    sql`CREATE TABLE removed (id BIGINT)`,
    sql`CREATE VIEW differences AS FROM read_parquet([${sql.join(files)}], hive_partitioning = false) WHERE rowid NOT IN (FROM removed)`,
  );
  return duplicates.length > 0;
}

/** Pairs rows by key and compares them. When nothing is undecided, it starts no DuckDB. */
export async function judge(plan: RowsPlan, given: Undecided, signal: AbortSignal): Promise<Judgement> {
  const undecided = given.pairs?.isEmpty() ? { ...given, pairs: undefined } : given;
  const { rows, pairs, select } = undecided;
  if (!pairs && !hasRepeatedKeys(undecided) && sides.every((side) => rows[side].isEmpty()))
    return { differences: await openDifferences(plan, signal) };
  const inParts = needsParts(rows);
  const workspace = await openJudgeWorkspace(signal, inParts);
  try {
    // Parts are read back in their order. Elsewhere, what needs an order sorts.
    if (!inParts && countRows(undecided) > maxOrderedRows)
      await workspace.run(sql`SET preserve_insertion_order = false`);
    const kept = await chooseRows(plan, undecided, workspace);
    const countKept = async (side: Side): Promise<number> => {
      const total = sql`SELECT coalesce(sum(copies), 0) FROM ${rowsOf(plan, undecided, side)} WHERE ${kept}`;
      return Number((await workspace.query(total))[0]?.[0]);
    };
    const counts = select && (await onBoth(countKept));
    const hasDuplicates = await (inParts ? judgeParts : judgeRows)(plan, undecided, kept, workspace);
    return {
      differences: await openDifferences(plan, signal, workspace, { hasDuplicates, inParts }),
      counts,
    };
  } catch (error) {
    await workspace.close();
    throw error;
  }
}
