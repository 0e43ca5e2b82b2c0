import { type Sql, sql } from '@dq/core';

const time = String.raw`(?:,?[ T]\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?)?`;
const isoTime = String.raw`[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?`;
const late = String.raw`(?:1[3-9]|2\d|3[01])`;
const early = '(?:0?[1-9]|1[0-2])';
const spacer = "[ '\u00a0\u202f]";

/** What a cell can look like. A cell has the first shape that fits it. */
export const shapes = {
  compactDate: String.raw`(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d`,
  whole: String.raw`[+-]?(?:0|[1-9]\d*)`,
  pointOrThousands: String.raw`[+-]?[1-9]\d{0,2}\.\d{3}`,
  point: String.raw`[+-]?(?:\d+\.\d*|\.\d+)`,
  iso: String.raw`\d{4}-\d\d-\d\d(?:${isoTime})?`,
  zonedIso: String.raw`\d{4}-\d\d-\d\d${isoTime} ?(?:Z|UTC|[+-]\d\d(?::?\d\d)?)`,
  zeroPadded: String.raw`[+-]?\d+`,
  commaOrThousands: String.raw`[+-]?[1-9]\d{0,2},\d{3}`,
  groupedPoint: String.raw`[+-]?[1-9]\d{0,2}(?:(?:,\d{2,3})*,\d{3}(?:\.\d+)?|(?:${spacer}\d{3})+\.\d+)`,
  comma: String.raw`[+-]?(?:\d*,\d+|[1-9]\d{0,2}(?:(?:\.\d{3})+(?:,\d+)?|(?:${spacer}\d{3})+,\d+))`,
  groupedWhole: String.raw`[+-]?[1-9]\d{0,2}(?:${spacer}\d{3})+`,
  float: String.raw`(?i)[+-]?(?:(?:\d+\.?\d*|\.\d+)e[+-]?\d{1,3}|nan|inf|infinity)`,
  commaFloat: String.raw`[+-]?\d+,\d+[eE][+-]?\d{1,3}`,
  dayFirst: String.raw`${late}[-/.]${early}[-/.]\d{4}${time}`,
  monthFirst: String.raw`${early}[-/.]${late}[-/.]\d{4}${time}`,
  eitherFirst: String.raw`${early}[-/.]${early}[-/.]\d{4}${time}`,
  shortYear: String.raw`\d\d?[-/. ](?:\d\d?|[A-Za-z]{3})[-/. ]\d\d${time}`,
  spelledDate: String.raw`(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[- ][A-Za-z]{3,9}[- ]\d{4}|[A-Za-z]{3,9} \d\d?,? \d{4})${time}`,
  boolean: '(?i)true|false',
};

export type Shape = keyof typeof shapes | 'other';

export const trimmed = (cell: Sql): Sql => sql`trim(${cell})`;

export const anyOf = (patterns: string[]): string => patterns.map((pattern) => `(?:${pattern})`).join('|');

export const hasShape = (cell: Sql, ...names: (keyof typeof shapes)[]): Sql =>
  sql`regexp_full_match(${trimmed(cell)}, ${anyOf(names.map((name) => shapes[name]))})`;

export const amidBlanks = (cell: Sql, pattern: string): Sql =>
  sql`regexp_full_match(${cell}, ${String.raw`\p{Zs}*(?:${pattern})\p{Zs}*`})`;

/** Whether a cell has none of the shapes, and is not blank. */
export const isOther = (cell: Sql): Sql => sql`NOT ${amidBlanks(cell, `${anyOf(Object.values(shapes))}|`)}`;
