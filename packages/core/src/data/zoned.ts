import { type ColumnType, isTemporal } from '../contracts/column-type.js';
import type { Connection, Connector, Interpreted, TableInfo } from '../contracts/connector.js';
import type { Dialect } from '../contracts/dialect.js';
import type { ScopeNote } from '../contracts/scope.js';
import { type Sql, sql } from '../sql/tag.js';
import { daySeconds, periodsOf, type ZonePeriod } from '../support/zones.js';

const zones = new WeakMap<Connection, string>();

/** The `timezone` of a connection, unless that is UTC. */
export const zoneOf = (connection: Connection): string | undefined => zones.get(connection);

/** The connector, with connections that have this `timezone`. It need not know of that itself. */
export function connectorInZone(connector: Connector, zone: string): Connector {
  if (zone === 'UTC') return connector;
  return {
    ...connector,
    async connect(options, context) {
      const connection = await connector.connect(options, { ...context, timezone: zone });
      zones.set(connection, zone);
      return connection;
    },
  };
}

/** How a time that names its own offset ends. */
export const ownOffset = '(Z|UTC|:[0-9][0-9]([.][0-9]+)? ?[+-][0-9:]+) *$';

const bigint: ColumnType = { kind: 'integer', bits: 64, native: 'BIGINT' };

/** SQL Server nests CASE only ten deep. */
const branches = 8;

/** The offset of the period that `seconds` lie in. It is plain SQL, so the engine needs no data on zones. */
function offsetAt(seconds: Sql, periods: ZonePeriod[], dialect: Dialect): Sql {
  const [first, second] = periods;
  if (!second) return sql`(${first?.offset ?? 0})`;
  const size = Math.ceil(periods.length / branches);
  const cases: Sql[] = [];
  for (let start = 0; start < periods.length; start += size) {
    const offset = offsetAt(seconds, periods.slice(start, start + size), dialect);
    const next = periods[start + size];
    cases.push(
      next
        ? sql`WHEN ${seconds} < ${dialect.typed(String(next.since), bigint)} THEN ${offset}`
        : sql`ELSE ${offset}`,
    );
  }
  return sql`CASE ${sql.join(cases, ' ')} END`;
}

/** Only the SQL that reads a file's cell is longer than this. */
const maxRepeatedLength = 2000;

/** `offsetAt` repeats `seconds` hundreds of times, so a subquery gives long SQL a name. */
function lookUpOffset(seconds: Sql, periods: ZonePeriod[], dialect: Dialect): Sql {
  if (seconds.render(dialect).length <= maxRepeatedLength) return offsetAt(seconds, periods, dialect);
  return byName(seconds, periods, dialect);
}

const byName = (seconds: Sql, periods: ZonePeriod[], dialect: Dialect): Sql =>
  sql`(SELECT ${offsetAt(sql`dq_seconds`, periods, dialect)} FROM (SELECT ${seconds} AS dq_seconds) dq_time)`;

/** `toUtc` in an engine, on seconds since 1970. */
export function secondsInUtc(local: Sql, zone: string | undefined, dialect: Dialect): Sql {
  if (!zone) return local;
  const periods = periodsOf(zone).map(({ since, offset }) => ({ since: since + offset, offset }));
  return sql`(${local} - ${lookUpOffset(local, periods, dialect)})`;
}

/** `toLocal` in an engine, on seconds since 1970. */
export const secondsInZone = (utc: Sql, zone: string, dialect: Dialect): Sql =>
  zone === 'UTC' ? utc : sql`(${utc} + ${lookUpOffset(utc, periodsOf(zone), dialect)})`;

const secondsBefore1970 = '62135596800';

/** The midnight that a time follows. Both are in seconds since 1970. */
export function startOfDay(seconds: Sql, dialect: Dialect): Sql {
  // Counted from the year 1, no time is negative, so the remainder is the time of day.
  const sinceYearOne = sql`(${seconds} + ${dialect.typed(secondsBefore1970, bigint)})`;
  return sql`(${seconds} - ${dialect.mod(sinceYearOne, sql`${daySeconds}`)})`;
}

const hasLocalTimes = ({ kind, zoned, fields = [] }: ColumnType): boolean =>
  (kind === 'timestamp' && !zoned) || fields.some(({ type }) => hasLocalTimes(type));

export const inZone = (type: ColumnType, zone: string | undefined): ColumnType =>
  zone && (hasLocalTimes(type) || ['date', 'text', 'json'].includes(type.kind)) ? { ...type, zone } : type;

/** A file's cell that has an offset was read as UTC. This puts it on the same clocks as the other cells. */
export function readingInZone(read: Interpreted, zone: string | undefined, dialect: Dialect): Interpreted {
  const type = inZone(read.type, zone);
  if (!type.zone || type.kind !== 'timestamp' || !dialect.regex || !dialect.epoch) return { ...read, type };
  const looked = byName(dialect.epoch(read.sql, type), periodsOf(type.zone), dialect);
  const shift = sql`CASE WHEN ${dialect.regex.matches(read.text, ownOffset)} THEN ${looked} ELSE 0 END`;
  const shifted = dialect.members?.json?.addSeconds?.(read.sql, shift);
  return { ...read, type, sql: shifted ?? sql`(${read.sql} + ${shift} * INTERVAL '1' SECOND)` };
}

/** The table's scope, with the zone in place of a connector's word that such times are in UTC. */
export function scopeInZone({ scope, notes = [], columns }: TableInfo, zone: string): ScopeNote[] {
  const own = scope ?? notes.map((text): ScopeNote => ({ kind: 'reading', text }));
  if (!columns.some(({ type }) => type.untyped || (isTemporal(type) && !type.zoned))) return own;
  const lead = 'times without a zone read as';
  return [...own.filter(({ text }) => !text.startsWith(lead)), { kind: 'reading', text: `${lead} ${zone}` }];
}
