import { isTemporal } from '../contracts/column-type.js';
import type { Needs } from '../contracts/connector.js';
import type { ScopeNote } from '../contracts/scope.js';
import type { Column, Table } from '../contracts/table.js';
import { type Sql, sql } from '../sql/tag.js';
import {
  type Bound,
  describeTimeFilter,
  hasNamedDay,
  namedDays,
  type TimeFilter,
  type TimeWindow,
} from '../suite/time-filter.js';
import { DqError } from '../support/errors.js';
import { instantBefore, isoInstant } from '../support/instants.js';
import { toLocal, toUtc } from '../support/zones.js';
import { dateAfter } from './placeholders.js';

/** Compares a date or timestamp column with an instant. A date counts as its midnight, in the column's zone. */
export function compareInstant(
  table: Table,
  column: Column,
  operator: '<' | '<=' | '>' | '>=',
  utc: string,
): Sql {
  const { dialect } = table.database;
  const instant = toLocal(utc, column.type.zone);
  if (column.type.kind !== 'date')
    return sql`${column.sql} ${sql.raw(operator)} ${dialect.typed(instant, column.type)}`;
  // Some engines cannot compare a date with a timestamp. No date equals a time after midnight.
  const onDays = instant.endsWith(' 00:00:00') ? operator : operator.startsWith('<') ? '<=' : '>';
  return sql`${column.sql} ${sql.raw(onDays)} ${dialect.typed(instant.slice(0, 10), column.type)}`;
}

/** `zone` names the day. It starts on the clocks of `startZone`. */
function instantAt(
  bound: Bound,
  taskTs: string,
  zone: string | undefined,
  startZone: string | undefined,
): string {
  if (typeof bound === 'string') return bound;
  if (typeof bound === 'number') return instantBefore(taskTs, bound);
  return toUtc(`${dateAfter(taskTs, namedDays[bound.day], zone)} 00:00:00`, startZone, 'first');
}

function inWindow(
  table: Table,
  window: TimeWindow,
  { taskTs, zone }: { taskTs: string; zone?: string },
  nullsOf?: string,
): Sql {
  const stored = table.column(window.column);
  const column = table.typed(window.column);
  if (!isTemporal(column.type)) {
    throw new DqError(
      `time_filter needs a date or timestamp, but ${column.name} is ${column.type.native}. ${column.advice ?? 'Write a condition with {{task_ts}} instead.'}`,
    );
  }
  // The window would keep every row, since none has a time.
  if (column.advice)
    throw new DqError(
      `time_filter needs a date or timestamp, but ${column.name} has numbers. ${column.advice}`,
    );
  const withDaysIn = (startZone: string | undefined): Sql => {
    const at = (bound: Bound): string => instantAt(bound, taskTs, zone, startZone);
    return sql.and([
      compareInstant(table, column, window.since_inclusive ? '>=' : '>', at(window.since)),
      compareInstant(table, column, window.until_inclusive ? '<=' : '<', at(window.until)),
    ]);
  };
  // A date belongs to the day that it names, whatever the suite's zone. In a text file, it is a cell with no time.
  const asDate = withDaysIn(column.type.zone);
  let within = column.type.kind === 'date' ? asDate : withDaysIn(zone);
  if (column !== stored && zone !== column.type.zone && hasNamedDay(window))
    within = sql`CASE WHEN ${stored.sql} LIKE '%:%' THEN ${within} ELSE ${asDate} END`;
  // A row whose date is missing or cannot be read may belong to the window.
  if (stored.name === nullsOf) return sql`(${within} OR ${column.sql} IS NULL)`;
  return column === stored ? within : sql`(${within} OR ${stored.sql} IS NOT NULL AND ${column.sql} IS NULL)`;
}

/** The window in real dates. */
export function windowNote(filter: TimeFilter, taskTs: string): ScopeNote {
  const at = (bound: Bound): string => isoInstant(instantAt(bound, taskTs, filter.zone, filter.zone));
  const columns = filter.windows.map(({ column, since, until }) => ({
    name: column,
    since: at(since),
    until: at(until),
  }));
  return { kind: 'window', columns, text: `only rows with ${describeTimeFilter(filter, at)}` };
}

export function windowNeeds(filter: TimeFilter | undefined): Needs {
  return { columns: filter?.windows.map(({ column }) => ({ name: column, as: 'timestamp' })) };
}

export async function applyTimeFilter(
  table: Table,
  filter: TimeFilter | undefined,
  taskTs: string,
  nullsOf?: string,
): Promise<Table> {
  if (!filter) return table;
  const timed = await table.prepare(windowNeeds(filter));
  const tests = filter.windows.map((window) =>
    inWindow(timed, window, { taskTs, zone: filter.zone }, nullsOf),
  );
  return table.narrow(sql[filter.conjunction](tests));
}
