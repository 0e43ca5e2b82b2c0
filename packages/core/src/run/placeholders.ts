import type { Dialect } from '../contracts/dialect.js';
import type { Database, Table, TableReference } from '../contracts/table.js';
import { sql } from '../sql/tag.js';
import { fillSql, type Placeholder, type Template } from '../sql/template.js';
import { fields } from '../suite/fields.js';
import { createProblems } from '../suite/problems.js';
import { namedDays } from '../suite/time-filter.js';
import type { Variable } from '../suite/types.js';
import { dayMs, instantBefore } from '../support/instants.js';
import { toLocal, toUtc } from '../support/zones.js';

/** What one run of a suite can fill into users' SQL. */
export interface Moment {
  /** Canonical text. */
  taskTs: string;
  variables: Record<string, Variable>;
  /** Where days begin, unless in UTC. */
  timezone?: string;
}

/** A run's time as canonical text. One without an offset is on the clocks of `timezone`. */
export function taskTsOf(given: string | Date, timezone: string | undefined): string {
  const problems = createProblems();
  const instant = problems.parse(fields.instant, given, ['task_ts']);
  if (!instant) throw problems.error();
  const hasOffset = typeof given !== 'string' || /(Z|UTC|[+-]\d\d(:?\d\d)?)$/.test(given.trim().slice(10));
  return hasOffset ? instant : toUtc(instant, timezone, 'first');
}

/** The date that is `offset` days after that of `taskTs`, on the zone's calendar. */
export const dateAfter = (taskTs: string, offset: number, timezone: string | undefined): string =>
  instantBefore(toLocal(taskTs, timezone), -offset * dayMs).slice(0, 10);

/** A number is written bare, and any other value as text. */
export function placeholderOf(value: Variable): Placeholder {
  if (typeof value === 'object') return { text: value.sql, sql: () => sql.raw(value.sql) };
  const text = String(value);
  const bare = typeof value === 'boolean' || /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text);
  return { text, sql: () => (bare ? sql.raw(text.startsWith('-') ? `(${text})` : text) : sql`${text}`) };
}

/** A suite without variables has no use for other names, so its braces are left alone. */
export function templateOf({ taskTs, variables, timezone }: Moment, dialect?: Dialect): Template {
  const values = new Map<string, Placeholder>();
  const typed = () => dialect?.typed(taskTs, { kind: 'timestamp', native: 'timestamp', precision: 6 });
  values.set('task_ts', { text: taskTs, sql: () => typed() ?? sql`${taskTs}` });
  for (const [name, offset] of Object.entries(namedDays)) {
    const date = (): string => dateAfter(taskTs, offset, timezone);
    values.set(name, {
      get text() {
        return date();
      },
      sql: () => dialect?.typed(date(), { kind: 'date', native: 'date' }) ?? sql`${date()}`,
    });
  }
  for (const [name, value] of Object.entries(variables)) values.set(name, placeholderOf(value));
  return { values, lenient: Object.keys(variables).length === 0 };
}

export function fillFilter(text: string, moment: Moment, { dialect }: Database): string {
  return fillSql(text, templateOf(moment, dialect), dialect);
}

/** Opens a table, with the run's values filled into its `query` and `where`. */
export function openFilled(database: Database, reference: TableReference, moment?: Moment): Promise<Table> {
  if (!moment) return database.open(reference);
  const fill = (text: string): string => fillFilter(text, moment, database);
  const { table, query, where } = reference;
  return database.open({ table, query: query && fill(query), where: where?.map(fill) });
}
