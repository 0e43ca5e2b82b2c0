import { DqError, type Sql, sql } from '@dq/core';
import type { Use } from '../column-uses.js';
import { dateShapes } from './dates.js';
import { wouldRound } from './exponents.js';
import { evidentValue } from './interpret.js';
import { decimalMark, numberShapes, readNumbers, type UntypedColumn } from './numbers.js';
import { hasShape } from './shapes.js';
import type { Survey } from './survey.js';

export const notNumbers = (name: string): DqError =>
  new DqError(
    `${name} has cells that are not numbers, so SQL cannot use it as one. Mend them, list them in null_values, or write TRY_CAST(${name} AS DOUBLE).`,
  );

export const usedBothWays = (name: string): DqError =>
  new DqError(
    `SQL cannot use ${name} as text here, since it has a type, which may spell its cells another way. Write numbers without quotes, or CAST(${name} AS VARCHAR) for that spelling. A check such as regex reads the cells as written.`,
  );

export const holdsNumbers = (survey: Survey): boolean => !survey.blank && survey.only(...numberShapes);

/** Whether SQL sees the column as text. */
const staysText = (survey: Survey): boolean =>
  survey.blank ||
  !(holdsNumbers(survey) || survey.only('boolean') || survey.only(...dateShapes, 'shortYear'));

/** Whether SQL can set the column beside a number. DuckDB would cast text to that type, and round 100.4 to 100. */
export function canMeetNumber(survey: Survey): boolean {
  const { has, only } = survey;
  // Dates meet numbers too, as in `day > current_date - 7`.
  const dates = has(...dateShapes, 'shortYear') && !has(...numberShapes);
  return dates || !staysText(survey) || (!survey.blank && only('whole', 'zeroPadded', 'compactDate'));
}

/** Whether casting a column of text to a number may round a cell, or make `001` equal another column's 1. */
export const isChangedByCast = (survey: Survey, equatesColumns: boolean): boolean =>
  staysText(survey) &&
  (survey.has('point', 'pointOrThousands', 'float') || (equatesColumns && survey.has('zeroPadded')));

/** Whether a use could come out differently on the typed value than on the cell, as `LIKE '%.5'` does on 1.50. */
function needsCell(use: Use, survey: Survey): boolean {
  if (staysText(survey) || survey.only()) return false;
  const printsAsWritten = survey.only('whole', 'compactDate') && !survey.padded;
  // A cast of a date or a boolean asks for its usual spelling.
  if (use.kind === 'text') return !printsAsWritten && (!use.cast || holdsNumbers(survey));
  if (use.kind !== 'literals' || use.ordered || !holdsNumbers(survey)) return false;
  return !printsAsWritten || use.texts.some((text) => !/^(0|-?[1-9]\d*)$/.test(text));
}

export function requireUnrounded({ name, floats }: UntypedColumn, uses: Use[]): void {
  if (floats?.rounds && uses.some(({ kind }) => kind !== 'null test' && kind !== 'float cast'))
    throw wouldRound(name);
}

/** Throws unless the uses mean the same once the column has its type. */
export function requireTypedUses(column: UntypedColumn, uses: Use[]): void {
  const { name, survey, floats } = column;
  if (uses.some((use) => needsCell(use, survey) && !(use.kind === 'text' && use.cast))) {
    throw usedBothWays(name);
  }
  requireUnrounded(column, uses);
  const scale = floats?.scale ?? Math.max(survey.digits['.'].scale, survey.digits[','].scale);
  const texts = uses.flatMap((use) => (use.kind === 'literals' ? use.texts : []));
  const isRounded = (text: string): boolean =>
    (/\.(\d*[1-9])/.exec(text)?.[1]?.length ?? 0) - Number(/e([+-]?\d+)/i.exec(text)?.[1] ?? 0) > scale;
  if (holdsNumbers(survey) && !survey.only() && floats?.native !== 'DOUBLE' && texts.some(isRounded))
    throw new DqError(`SQL would round the number in quotes beside ${name}. Write it without quotes.`);
}

/** Too long for a 64-bit integer, and no round number. */
const equalToNothing = sql`-73915820467193850271`;

/** For a column of text that is only tested against numbers: `001` and `n/a` equal none. */
function equatedValue(column: UntypedColumn): Sql {
  const { cell } = column;
  return sql`CASE WHEN ${cell} IS NULL THEN NULL
    WHEN ${hasShape(cell, 'zeroPadded')} AND NOT ${hasShape(cell, 'whole')} THEN ${equalToNothing}
    ELSE coalesce(${readNumbers(column).sql}, ${equalToNothing}) END`;
}

/** How a column is bound. It is `typed` unless all its uses want something else. */
export type Binding = 'typed' | 'as written' | 'equated';

export function chooseBinding(survey: Survey, uses: Use[], isNumber: (column: string) => boolean): Binding {
  const telling = uses.filter(({ kind }) => kind !== 'null test');
  if (telling.length === 0) return 'typed';
  if (staysText(survey))
    return telling.every((use) => use.kind === 'equals' && isNumber(use.column)) ? 'equated' : 'typed';
  return telling.every((use) => needsCell(use, survey)) ? 'as written' : 'typed';
}

/** The text of a column that the binding would read as floats, with a point as its decimal mark. */
export function floatText(column: UntypedColumn, binding: Binding): Sql | undefined {
  const readsNumbers = binding === 'equated' || (binding === 'typed' && holdsNumbers(column.survey));
  if (!readsNumbers || !decimalMark(column)) return undefined;
  const { type, text } = readNumbers(column);
  return type.kind === 'float' ? text : undefined;
}

export function boundValue(column: UntypedColumn, binding: Binding): Sql {
  if (binding === 'as written') return column.cell;
  return binding === 'equated' ? equatedValue(column) : evidentValue(column);
}
