// Reads values as SQLite stores them. A call of a `dq_` function is slow, so the commonest values do without.

import { type ColumnType, type Kind, type Sql, sql } from '@dq/core';
import { trimFraction } from '@dq/core/connector';
import { strayMark } from './forms.js';
import { holdsNumbers, isRespelled } from './types.js';

export const bytesOf = (text: Sql): Sql => sql`CAST(${text} AS BLOB)`;

/** No NUL, nothing beyond ASCII, and no parenthesis, which ends the text of a blob. */
const isPlain = (text: Sql): Sql =>
  sql`length(${text}) = octet_length(${text}) AND ${text} NOT GLOB '*[^ -(*-~]*'`;

/** Whether a float is the nearest to a number with at most 11 digits before its point and 4 after it. */
const isShort = (real: Sql): Sql =>
  sql`abs(${real}) BETWEEN 1e-4 AND 1e11 AND round(${real} * 1e4) / 1e4 = ${real}`;

/** The text of any stored value. The result of a CASE has no collation, so it compares by code point. */
export function storedText(value: Sql, kind: Kind): Sql {
  const respelled = sql`coalesce(dq_respell(${bytesOf(value)}, ${kind}), ${value})`;
  const spelled = sql`dq_spell(${value}, ${kind})`;
  const byClass = [
    sql`WHEN 'null' THEN NULL`,
    sql`WHEN 'text' THEN ${kind === 'text' ? sql`iif(${isPlain(value)}, ${value}, ${respelled})` : respelled}`,
  ];
  if (kind !== 'binary') byClass.push(sql`WHEN 'integer' THEN CAST(${value} AS TEXT)`);
  if (kind === 'decimal' || kind === 'float')
    byClass.push(
      sql`WHEN 'real' THEN iif(${isShort(value)}, ${trimFraction(sql`printf('%.4f', ${value})`)}, ${spelled})`,
    );
  return sql`CASE typeof(${value}) ${sql.join(byClass, ' ')} ELSE ${spelled} END`;
}

/** Whether a date or timestamp is spelled as `sortableInstant` does. The modifier moves a day that the month lacks. */
const isSortable = (text: Sql): Sql =>
  sql`${text} COLLATE BINARY = replace(datetime(${text}, '+0 days'), ' 00:00:00', '') AND ${text} >= '0001-'`;

/** Past its date, only an offset has a sign. */
export const hasOffset = (name: string): Sql => sql`substr(${sql.id(name)}, 11) GLOB '*[+-]*[1-9]*'`;

/** Reads a stored column so that its values compare exactly, and those of another type sort above the rest. */
export function readColumn(name: string, { kind, loose }: ColumnType): Sql | undefined {
  const column = sql.id(name);
  if (!isRespelled(kind)) return loose && holdsNumbers(kind) ? sql`(${column} COLLATE BINARY)` : undefined;
  const stray = sql`char(${strayMark.codePointAt(0) ?? null}) || ${storedText(column, kind)}`;
  const read = sql`coalesce(dq_read(${column}, instr(${column}, char(0)), ${kind}), ${stray})`;
  return kind === 'date' || kind === 'timestamp' ? sql`iif(${isSortable(column)}, ${column}, ${read})` : read;
}
