import { type Column, exactOf, type Sql, sql, type Table, textOf, textOfExact } from '@dq/core';
import { present } from '@dq/core/support';
import { both, type Side, sides } from '@dq/equality';
import { eachCountedLine, eachLine } from '../lines/cursor.js';
import { createLineFile } from '../lines/line-file.js';
import type { ComparedColumn, RowsPlan } from '../rows/plan.js';
import { countRows, type Proof, type Reading } from './contract.js';

/** A joined row has each column twice, and engines cap a select list at about 1,000. */
export const widestJoin = 450;
const tab = 9;
const backslash = 92;
const digitOne = 49;
const sampledRows = 2000;
/** A key that one of these divides, or that ends in as many of `sampledEnding`'s digits, is 1 in 10, 1 in 100 and so on. */
const sampledDivisors = [11, 101, 1009, 10_007, 100_003, 1_000_003];
/** Any digits but a round number's, which keys often favour. */
const sampledEnding = '581937';

/** Whether one statement on the source's connection can read both tables. */
export function canJoin({ tables, columns }: RowsPlan): boolean {
  const { source, target } = tables;
  if (source.database.dialect.clientText && !columns.every(({ equality }) => equality.joinable)) return false;
  if (source.database === target.database) return true;
  if (!target.portable || source.database.dialect !== target.database.dialect) return false;
  // A subquery in a user's SQL would find the source's tables, not the target's.
  const written = [...target.where, ...target.conditions, ...columns.map((column) => column.target.sql)];
  return !/\bselect\b|\(\s*from\b/i.test(sql.join(written).render(target.database.dialect));
}

/** The column in a form that the engine can compare with its counterpart, where "the same" proves "equal". */
function comparable(table: Table, column: ComparedColumn, side: Side): Column {
  const isStored = !column.source.text && !column.target.text;
  if (column.equality.joinable && isStored && exactOf(table, column[side]) === column[side].sql) {
    return column[side];
  }
  return { name: column.name, type: { kind: 'text', native: '' }, sql: textOf(table, column[side]) };
}

interface Relation {
  query: Sql;
  columns: Column[];
  /** Given a prefix such as `s.`, each column's exact form and its text. */
  exact(prefix: string): Sql[];
  texts(prefix: string): Sql[];
}

function relationOf({ tables, columns }: RowsPlan, side: Side): Relation {
  const table = tables[side];
  const values = columns.map((column) => comparable(table, column, side));
  const { list, names } = sql.numbered(
    'dq_',
    values.map((value) => value.sql),
  );
  const renamed = (prefix: string): Column[] =>
    values.map(({ name, type }, i) => ({ name, type, sql: sql`${sql.raw(prefix)}${names[i] ?? null}` }));
  return {
    query: sql`SELECT ${side === 'source' ? 1 : -1} AS dq_side, ${list} ${table.rows()}`,
    columns: renamed(''),
    exact: (prefix) => renamed(prefix).map((column) => exactOf(table, column)),
    texts: (prefix) => renamed(prefix).map((column) => textOf(table, column)),
  };
}

/** Picks up to about `sampledRows`, spread over the table, by the first column of the key and without hashing. */
function isSampled({ tables, columns: [first] }: RowsPlan, value: Sql, text: Sql, rows: number): Sql {
  const digits = Math.min(sampledDivisors.length, Math.ceil(Math.log10(rows / sampledRows)));
  const divisor = sampledDivisors[digits - 1];
  if (!divisor) return sql`1 = 1`;
  return first?.equality.sameType && first.equality.source.kind === 'integer'
    ? sql`${tables.source.database.dialect.mod(value, sql`${divisor}`)} = 0`
    : sql`${text} LIKE ${`%${sampledEnding.slice(-digits)}`}`;
}

/**
 * Pairs by key or by position. Rows are selected unless they are the same, and so are a few that are, as a sample.
 * A column that is known to be `identical` at each position is read only from the source.
 */
export function keyedJoin(
  plan: RowsPlan,
  rows: number,
  by: 'key' | 'position' = 'key',
  identical: boolean[] = [],
): Sql {
  const { source, target } = both((side) => relationOf(plan, side));
  const [left, right] = [source.exact('s.'), target.exact('t.')];
  const equal = left.map((value, i) => sql`${value} = ${right[i] ?? null}`);
  const same = left.map((value, i) =>
    by === 'position'
      ? sql`${value} IS NOT DISTINCT FROM ${right[i] ?? null}`
      : sql`(${equal[i] ?? null} OR ${value} IS NULL AND ${right[i] ?? null} IS NULL)`,
  );
  const joined = by === 'key' ? plan.keySize : 0;
  const isSame = sql.and([
    sql`s.dq_side = 1 AND t.dq_side = -1`,
    ...same.filter((_, i) => i >= joined && !identical[i]),
  ]);
  const sourceTexts = source.texts('s.');
  const targetTexts = target.texts('t.').map((text, i) => (identical[i] ? present(sourceTexts[i]) : text));
  const cells = [sql`s.dq_side`, ...sourceTexts, sql`t.dq_side`, ...targetTexts];
  const partner =
    by === 'key'
      ? sql`FULL JOIN (${target.query}) t ON ${sql.and(equal.slice(0, joined))}`
      : sql`POSITIONAL JOIN (${target.query}) t`;
  return sql`SELECT CASE WHEN ${isSame} THEN 1 ELSE 0 END AS dq_same, ${sql.numbered('dq_cell', cells).list}
    FROM (${source.query}) s ${partner}
    WHERE CASE WHEN ${isSampled(plan, left[0] ?? sql`1`, sourceTexts[0] ?? sql`''`, rows)} THEN 0 WHEN ${isSame} THEN 1 ELSE 0 END = 0`;
}

/** Counts each distinct row, the target's as negative. It needs no key, and never multiplies rows. */
export function groupedJoin(plan: RowsPlan): Sql {
  const { source, target } = both((side) => relationOf(plan, side));
  const groups = sql.numbered('dq_group', source.exact(''));
  const texts = source.columns.map((column, i) =>
    textOfExact(plan.tables.source, column, groups.names[i] ?? sql`NULL`),
  );
  const rows = sql`SELECT dq_side, ${groups.list} FROM (${source.query} UNION ALL ${target.query}) dq_both`;
  return sql`SELECT dq_net, ${sql.numbered('dq_cell', texts).list} FROM (
    SELECT SUM(dq_side) AS dq_net, ${sql.join(groups.names)} FROM (${rows}) dq_rows
    GROUP BY ${sql.join(groups.names)} HAVING SUM(dq_side) <> 0) dq_counted`;
}

export const joinsByKey = (plan: RowsPlan): boolean =>
  plan.tables.source.database.dialect.fullJoin && plan.keySize > 0 && plan.columns.length <= widestJoin;

/** Adds the rows of a `keyedJoin` to `rest`, or to the sample, and counts them. */
export async function readPairs(
  { plan, readers, signal, equalRows }: Reading,
  statement: Sql,
  rest: Proof['rest'],
): Promise<number> {
  let pairs = 0;
  await eachLine(readers.source.export(statement, signal), (bytes, start, end) => {
    pairs++;
    const first = bytes.indexOf(tab, start + 2) + 1;
    let middle = first - 1;
    for (let cells = plan.columns.length; cells > 0; cells--) middle = bytes.indexOf(tab, middle + 1);
    const isPresent = (marker: number): boolean => bytes[marker] !== backslash;
    if (bytes[start] === digitOne) return equalRows.offerLine(bytes, first, middle);
    if (isPresent(start + 2)) rest.source.add(1, bytes, first, middle);
    if (isPresent(middle + 1)) rest.target.add(1, bytes, bytes.indexOf(tab, middle + 1) + 1, end);
  });
  return pairs;
}

/** Adds the rows of a `groupedJoin` to `rest`. */
export const readGroups = ({ plan, readers, signal }: Reading, rest: Proof['rest']): Promise<void> =>
  eachCountedLine(readers.source.export(groupedJoin(plan), signal), (net, bytes, start, end) =>
    rest[net > 0 ? 'source' : 'target'].add(Math.abs(net), bytes, start, end),
  );

/** One query in the engine that has both tables. A join by key needs `unique`: a key that one side never repeats. */
export async function join(reading: Reading, unique: boolean): Promise<Proof> {
  const { plan, readers, scratch } = reading;
  reading.context.progress('joining');
  const count = async (table: Table): Promise<number> =>
    Number(table.exactRows ?? (await countRows(readers.source, table)));
  const counts = { source: await count(plan.tables.source), target: await count(plan.tables.target) };
  if (unique && joinsByKey(plan)) {
    const rest = both(() => createLineFile(scratch));
    await readPairs(reading, keyedJoin(plan, counts.source), rest);
    // The rows left out are as many on both sides, unless a row was paired with several copies of its key.
    const [source, target] = sides.map((side) => counts[side] - rest[side].count());
    if (source === target) return { strategy: 'join', counts, rest };
  }
  const rest = both(() => createLineFile(scratch));
  await readGroups(reading, rest);
  return { strategy: 'join', counts, rest };
}
