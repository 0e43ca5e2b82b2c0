import type { Measure } from '../contracts/check.js';
import type { Cell } from '../contracts/connector.js';
import type { Database, Table } from '../contracts/table.js';
import { everyRow } from '../data/measures.js';
import { fromWhere } from '../data/table.js';
import { type Sql, sql } from '../sql/tag.js';
import { LinkError } from '../support/errors.js';

/** Engines cap a select list, some at 1,000 expressions. */
const widestScan = 900;

/** One statement, and the measures that each of its columns answers. */
export interface Step {
  database: Database;
  /** `FROM … WHERE …` of a shared scan. Absent when the only column's `sql` is a whole statement. */
  rows?: string;
  columns: { sql: string; measures: Measure[] }[];
}

export type Taken = { value: Cell } | { error: unknown };

export function statementOf({ rows, columns }: Step): string {
  const list = columns.map((column, i) => (rows ? `${column.sql} AS dq_${i}` : column.sql)).join(',\n  ');
  return rows ? `SELECT\n  ${list}\n${rows}` : list;
}

/** The conditions that every aggregate over the same rows has. In `WHERE`, they can use an index or a partition. */
function sharedConditions(measures: readonly Measure[]): (table: Table) => Sql[] {
  const shared = new Map<string, Set<string>>();
  const keyOf = ({ database, from, where }: Table): string =>
    `${database.name}\0${fromWhere(from, where).render(database.dialect)}`;
  for (const table of new Set(measures.flatMap((measure) => ('input' in measure ? measure.table : [])))) {
    const own = table.conditions.map((condition) => condition.render(table.database.dialect));
    const others = shared.get(keyOf(table));
    shared.set(keyOf(table), new Set(own.filter((text) => others?.has(text) ?? true)));
  }
  return (table) =>
    table.conditions.filter((condition) =>
      shared.get(keyOf(table))?.has(condition.render(table.database.dialect)),
    );
}

/** Merges equal measures, and puts all the aggregates over the same rows into one scan. It does no I/O. */
export function planMeasures(measures: readonly Measure[]): Step[] {
  const groups = new Map<string, { database: Database; rows?: string; columns: Map<string, Measure[]> }>();
  const sharedOf = sharedConditions(measures);
  for (const measure of measures) {
    if ('known' in measure) continue;
    const { database, from, where } = measure.table;
    let rows: string | undefined;
    let text: string;
    if ('query' in measure) {
      text = measure.query.render(database.dialect);
    } else {
      const shared = sharedOf(measure.table);
      const conditions = measure.table.conditions.filter((condition) => !shared.includes(condition));
      const whole = measure.input === everyRow ? sql`*` : measure.input;
      const input = conditions.length
        ? sql`CASE WHEN ${sql.and(conditions)} THEN ${measure.input} END`
        : whole;
      rows = fromWhere(from, [...where, ...shared]).render(database.dialect);
      text = measure.aggregate(input).render(database.dialect);
    }
    const key = `${database.name}\0${rows ?? text}`;
    const group = groups.get(key) ?? { database, rows, columns: new Map<string, Measure[]>() };
    groups.set(key, group);
    const same = group.columns.get(text);
    if (same) same.push(measure);
    else group.columns.set(text, [measure]);
  }
  return [...groups.values()].flatMap((group) => {
    const columns = [...group.columns].map(([text, same]) => ({ sql: text, measures: same }));
    return Array.from({ length: Math.ceil(columns.length / widestScan) }, (_, i) => ({
      ...group,
      columns: columns.slice(i * widestScan, (i + 1) * widestScan),
    }));
  });
}

/** Runs a step. If a shared scan fails, its halves are tried apart, so one bad expression fails alone. */
export async function takeMeasures(step: Step, taken: Map<Measure, Taken>): Promise<void> {
  const record = (part: Step, outcome: (i: number) => Taken): void => {
    for (const [i, { measures }] of part.columns.entries()) {
      for (const measure of measures) taken.set(measure, outcome(i));
    }
  };
  try {
    const [row] = await step.database.query(sql.raw(statementOf(step)));
    if (step.rows && row?.length !== step.columns.length)
      throw new Error('The engine gave an incomplete answer.');
    record(step, (i) => ({ value: row?.[i] ?? null }));
  } catch (error) {
    const { columns } = step;
    if (columns.length === 1 || error instanceof LinkError) return record(step, () => ({ error }));
    const halves = [columns.slice(0, columns.length >> 1), columns.slice(columns.length >> 1)];
    await Promise.all(halves.map((half) => takeMeasures({ ...step, columns: half }, taken)));
  }
}
