import { type ColumnType, isTemporal } from '../../contracts/column-type.js';
import type { Cell, Needs } from '../../contracts/connector.js';
import type { Column, Table } from '../../contracts/table.js';
import { exactOf, exactText, shownCell } from '../../data/values.js';
import { secondsInUtc, secondsInZone, startOfDay } from '../../data/zoned.js';
import { type Sql, sql } from '../../sql/tag.js';
import { type GroupBy, headingOf } from '../../suite/group-by.js';
import { DqError } from '../../support/errors.js';
import { textOfSeconds } from '../../support/zones.js';

/** One entry of `group_by`, as a value of each row. Its `name` is that of the column that it is made from. */
export interface GroupKey extends Column {
  heading: string;
  /** Set where the value is a day, as its seconds since 1970. */
  inSeconds?: boolean;
}

const dateLength = 'YYYY-MM-DD'.length;

export const groupNeeds = (groupBy: GroupBy[] = []): Needs => ({
  columns: groupBy.flatMap((entry) =>
    typeof entry === 'string' ? [] : { name: entry.date, as: 'timestamp' },
  ),
});

/** The day on the clocks of `zone`, or without one on the column's own. */
function dayOf(table: Table, column: Column, zone?: string): Pick<GroupKey, 'sql' | 'type' | 'inSeconds'> {
  const { dialect, type: engine } = table.database;
  const { type } = column;
  if (!isTemporal(type))
    throw new DqError(
      `${column.name} is ${type.native}, which has no date to group by. ${column.advice ?? 'Cast it in a query.'}`,
    );
  if (type.kind === 'date') return { sql: column.sql, type };
  if (zone && zone !== type.zone) {
    if (!dialect.epoch) throw new DqError(`${engine} cannot tell the day of ${column.name} in ${zone}.`);
    const utc = secondsInUtc(dialect.epoch(column.sql, type), type.zone, dialect);
    const seconds: ColumnType = { kind: 'integer', bits: 64, native: 'BIGINT' };
    return { sql: startOfDay(secondsInZone(utc, zone, dialect), dialect), type: seconds, inSeconds: true };
  }
  if (dialect.day) return { sql: dialect.day(column.sql), type: { kind: 'date', native: 'DATE' } };
  const text = dialect.substring(dialect.text(column.sql, type), 1, dateLength);
  return { sql: text, type: { kind: 'text', native: '' } };
}

export async function groupKeysOf(table: Table, groupBy: GroupBy[], zone?: string): Promise<GroupKey[]> {
  const timed = await table.prepare(groupNeeds(groupBy));
  return groupBy.map((entry) => {
    const heading = headingOf(entry);
    if (typeof entry === 'string') return { ...table.column(entry), heading };
    const column = timed.typed(entry.date);
    return { name: column.name, redacted: column.redacted, heading, ...dayOf(table, column, zone) };
  });
}

function hasValue(table: Table, key: GroupKey, cell: Cell): Sql {
  const { dialect } = table.database;
  if (cell === null) return sql`${key.sql} IS NULL`;
  const exact = exactOf(table, key);
  if (exact !== key.sql) return sql`${exact} = ${exactText(table, sql`${cell}`, key.type)}`;
  const isNan = cell === 'NaN' ? dialect.isNaN?.(key.sql, key.type) : undefined;
  return isNan ?? sql`${key.sql} = ${dialect.typed(cell, key.type)}`;
}

/** True of the rows of one group, whatever the collation. */
export const inGroup = (table: Table, keys: GroupKey[], cells: Cell[]): Sql =>
  sql.and(keys.map((key, i) => hasValue(table, key, cells[i] ?? null)));

/** A group's values as people read them, or masked. */
export const shownKey = (keys: GroupKey[], cells: Cell[]): Cell[] =>
  keys.map((key, i) => {
    const cell = cells[i] ?? null;
    return shownCell(cell && key.inSeconds ? textOfSeconds(Number(cell)).slice(0, dateLength) : cell, key);
  });

/** Quotes tell `NULL` from the text, and show blanks and line breaks. */
function spell(cell: Cell): string {
  if (cell === null) return 'NULL';
  return /^$|^NULL$|^\s|\s$|[,"\p{Cc}]/u.test(cell) ? JSON.stringify(cell) : cell;
}

/** As in `country=FR, channel=web`. */
export const groupName = (keys: GroupKey[], shown: Cell[]): string =>
  keys.map(({ heading }, i) => `${heading}=${spell(shown[i] ?? null)}`).join(', ');
