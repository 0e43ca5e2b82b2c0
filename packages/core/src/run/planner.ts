import type { GroupValue, Measure } from '../contracts/check.js';
import type { Cell } from '../contracts/connector.js';
import type { Column, Database, Table } from '../contracts/table.js';
import { batches } from '../data/lists.js';
import { everyRow } from '../data/measures.js';
import { fromWhere } from '../data/table.js';
import { exactOf, textOfExact } from '../data/values.js';
import { type Sql, sql } from '../sql/tag.js';
import { DqError } from '../support/errors.js';
import { groupBy } from '../support/lists.js';
import { formatCount } from '../support/numbers.js';
import { mayLieInExpression } from './scan-errors.js';

/** Engines cap a select list, some at 1,000 expressions. */
const maxScanColumns = 900;

const maxGroups = 10_000;

/** One statement, and the measures that each of its columns answers. */
export interface Step {
  database: Database;
  /** `FROM … WHERE …` of a shared scan. Absent when the only column's `sql` is a whole statement. */
  rows?: string;
  /** What the statement is grouped by, and the canonical text of each by its name in the statement. */
  keys: { value: string; selected: string; text: string }[];
  columns: StepColumn[];
}

interface StepColumn {
  sql: string;
  /** The two halves of `sql`, where it is an aggregate of a value. */
  parts?: Pick<Aggregate, 'input' | 'aggregate'>;
  measures: Measure[];
}

export type Taken = { value: Cell; groups?: Map<string, GroupValue> } | { error: unknown };

const groupPrefix = 'dq_group';

const selectList = (expressions: string[], prefix: string): string[] =>
  expressions.map((expression, i) => `${expression} AS ${prefix}${i}`);

/** A grouped scan whose keys come from behind the dialect's fence, so that the planner expects few groups. */
function fencedScan({ database: { dialect }, rows, keys, columns }: Step): string | undefined {
  if (!rows || !dialect.fence) return undefined;
  const values = keys.map(({ value }) => value);
  const inputs = columns.flatMap(({ parts }, i) =>
    parts ? `${parts.input.render(dialect)} AS dq_input${i}` : [],
  );
  const inner = sql.raw(
    `SELECT\n  ${[...inputs, ...selectList(values, groupPrefix)].join(',\n  ')}\n${rows}`,
  );
  const aggregates = columns.map(
    (column, i) => column.parts?.aggregate(sql.raw(`dq_input${i}`)).render(dialect) ?? column.sql,
  );
  const names = keys.map((_, i) => groupPrefix + i).join(', ');
  const fenced = dialect.fence(inner, { parallel: true }).render(dialect);
  return `SELECT ${selectList(aggregates, 'dq_').join(', ')}, ${names} FROM (${fenced}) dq_inputs\nGROUP BY ${names}`;
}

export function statementOf(step: Step): string {
  const { database, rows, keys, columns } = step;
  const expressions = columns.map((column) => column.sql);
  const values = keys.map(({ value }) => value);
  const list = [
    ...selectList(expressions, 'dq_'),
    ...selectList(
      keys.map(({ selected }) => selected),
      groupPrefix,
    ),
  ].join(',\n  ');
  const scan = rows ? `SELECT\n  ${list}\n${rows}` : expressions.join();
  if (keys.length === 0) return scan;
  const grouped = fencedScan(step) ?? (rows ? `${scan}\nGROUP BY ${values.join(', ')}` : scan);
  const names = rows ? columns.map((_, i) => `dq_${i}`) : ['dq_value'];
  const texts = selectList(
    keys.map(({ text }) => text),
    'dq_key',
  );
  const select = sql.raw(`SELECT ${[...names, ...texts].join(', ')} FROM (${grouped}) dq_groups`);
  return database.dialect.limit(select, maxGroups + 1).render(database.dialect);
}

function keysOf(table: Table, columns: Column[] = []): Step['keys'] {
  const { dialect } = table.database;
  return columns.map((column, i) => {
    const exact = exactOf(table, column);
    const value = exact.render(dialect);
    // Rewritten text is a long expression, which an engine may not know again in the select list.
    const selected = dialect.exact && exact !== column.sql ? `MIN(${value})` : value;
    return { value, selected, text: textOfExact(table, column, sql.raw(groupPrefix + i)).render(dialect) };
  });
}

type Aggregate = Extract<Measure, { input: Sql }>;

/** The conditions that every aggregate over the same rows has. In `WHERE`, they can use an index or a partition. */
function sharedConditions(measures: readonly Measure[]): (measure: Aggregate) => Sql[] {
  const scanOf = ({ table, groupBy: columns }: Aggregate): string => {
    const { database, from, where } = table;
    const keys = keysOf(table, columns).map(({ value }) => value);
    return [database.name, fromWhere(from, where).render(database.dialect), ...keys].join('\0');
  };
  const shared = new Map<Measure, Sql[]>();
  const aggregates = measures.filter((measure) => 'input' in measure);
  for (const scan of groupBy(aggregates, scanOf).values()) {
    const all = [...new Set(scan.map(({ table }) => table))].map(conditionsOf);
    for (const measure of scan) {
      const { conditions, database } = measure.table;
      const isShared = (text: string): boolean => all.every((others) => others.includes(text));
      shared.set(
        measure,
        conditions.filter((condition) => isShared(condition.render(database.dialect))),
      );
    }
  }
  return (measure) => shared.get(measure) ?? [];
}

const conditionsOf = ({ conditions, database }: Table): string[] =>
  conditions.map((condition) => condition.render(database.dialect));

/** Where a measure is taken, and its expression there. */
type Placed = Pick<Step, 'rows' | 'keys'> & Omit<StepColumn, 'measures'>;

/** `filters` are the conditions that go into `WHERE`. The table's others go inside the aggregate. */
function placeAggregate(measure: Aggregate, filters: Sql[]): Placed {
  const { database, from, where, conditions } = measure.table;
  const inner = conditions.filter((condition) => !filters.includes(condition));
  const isWhole = measure.input === everyRow && inner.length === 0;
  const whole = isWhole ? sql`*` : measure.input;
  const input = inner.length ? sql`CASE WHEN ${sql.and(inner)} THEN ${measure.input} END` : whole;
  return {
    rows: fromWhere(from, [...where, ...filters]).render(database.dialect),
    keys: keysOf(measure.table, measure.groupBy),
    sql: measure.aggregate(input).render(database.dialect),
    parts: isWhole ? undefined : { input, aggregate: (value) => measure.aggregate(value) },
  };
}

function placeQuery({ table, query, byGroup, groupBy: columns }: Extract<Measure, { query: Sql }>): Placed {
  const { dialect } = table.database;
  if (!byGroup || !columns) return { keys: [], sql: query.render(dialect) };
  const { list, names } = sql.numbered(
    groupPrefix,
    columns.map((column) => exactOf(table, column)),
  );
  return { keys: keysOf(table, columns), sql: byGroup({ list, names: sql.join(names) }).render(dialect) };
}

/** Merges equal measures, and puts all the aggregates over the same rows into one scan. It does no I/O. */
export function planMeasures(measures: readonly Measure[]): Step[] {
  const scans = new Map<string, Omit<Step, 'columns'> & { columns: Map<string, StepColumn> }>();
  const sharedOf = sharedConditions(measures);
  for (const measure of measures) {
    if ('known' in measure) continue;
    const { database } = measure.table;
    const placed = 'query' in measure ? placeQuery(measure) : placeAggregate(measure, sharedOf(measure));
    const { rows, keys, sql: text, parts } = placed;
    const name = [database.name, rows ?? text, ...keys.map(({ value }) => value)].join('\0');
    const scan = scans.get(name) ?? { database, rows, keys, columns: new Map<string, StepColumn>() };
    scans.set(name, scan);
    const same = scan.columns.get(text);
    if (same) same.measures.push(measure);
    else scan.columns.set(text, { sql: text, parts, measures: [measure] });
  }
  return [...scans.values()].flatMap((scan) =>
    batches([...scan.columns.values()], maxScanColumns).map((columns) => ({ ...scan, columns })),
  );
}

/** The value of column `i` in a step's answer. */
function readColumn({ keys, columns }: Step, rows: Cell[][], i: number): Taken {
  if (keys.length === 0) return { value: rows[0]?.[i] ?? null };
  const groups = rows.map((row): [string, GroupValue] => {
    const key = row.slice(columns.length);
    return [JSON.stringify(key), { key, value: row[i] ?? null }];
  });
  const byKey = new Map(groups);
  if (byKey.size === groups.length) return { value: null, groups: byKey };
  return { error: new DqError('Two groups have values that read the same. Cast the column in a query.') };
}

/** Too many groups may be those of one check's rows alone, so each set of conditions is tried by itself. */
async function refuseOrTakeApart(step: Step, taken: Map<Measure, Taken>): Promise<void> {
  const measures = step.columns.flatMap((column) => column.measures);
  const kinds = groupBy(measures, (measure) =>
    'table' in measure ? conditionsOf(measure.table).join() : '',
  );
  if (kinds.size > 1) {
    await Promise.all([...kinds.values()].flatMap(planMeasures).map((each) => takeMeasures(each, taken)));
    return;
  }
  const error = new DqError(
    `group_by makes more than ${formatCount(maxGroups)} groups. Group more coarsely, or choose fewer rows with where or time_filter.`,
  );
  for (const measure of measures) taken.set(measure, { error });
}

/** Runs a step. If one expression may have failed a shared scan, its halves are tried apart, so that it fails alone. */
export async function takeMeasures(step: Step, taken: Map<Measure, Taken>): Promise<void> {
  const { database, keys, columns } = step;
  const record = (outcome: (i: number) => Taken): void => {
    for (const [i, { measures }] of columns.entries()) {
      const value = outcome(i);
      for (const measure of measures) taken.set(measure, value);
    }
  };
  try {
    const rows = await (database.measure ?? database.query)(sql.raw(statementOf(step)));
    if (keys.length > 0 && rows.length > maxGroups) return await refuseOrTakeApart(step, taken);
    if (step.rows && keys.length === 0 && rows[0]?.length !== columns.length)
      throw new Error('The engine gave an incomplete answer.');
    record((i) => readColumn(step, rows, i));
  } catch (error) {
    if (columns.length === 1 || !mayLieInExpression(error)) return record(() => ({ error }));
    const halves = [columns.slice(0, columns.length >> 1), columns.slice(columns.length >> 1)];
    await Promise.all(halves.map((half) => takeMeasures({ ...step, columns: half }, taken)));
  }
}
