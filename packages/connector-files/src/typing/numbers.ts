import { dialect } from '@dq/connector-duckdb';
import { DqError, type Interpreted, type Sql, sql } from '@dq/core';
import type { ReadOptions } from '../options.js';
import { hasShape, type shapes, trimmed } from './shapes.js';
import { maxDecimalDigits, type Survey } from './survey.js';

/** How users' SQL reads a column that the checks read as floats. */
export interface FloatReading {
  native: string;
  scale: number;
  /** Set where no type holds every cell, so that a float would round one. */
  rounds: boolean;
}

export interface UntypedColumn {
  name: string;
  cell: Sql;
  survey: Survey;
  options: ReadOptions;
  commaMayMarkDecimals: boolean;
  /** Set for users' SQL, where the survey can only offer floats. */
  floats?: FloatReading;
}

type Shapes = (keyof typeof shapes)[];

const unmarked: Shapes = [
  'compactDate',
  'whole',
  'zeroPadded',
  'groupedWhole',
  'pointOrThousands',
  'commaOrThousands',
];
const marked: Record<'.' | ',', Shapes> = {
  '.': ['point', 'groupedPoint', 'float'],
  ',': ['comma', 'commaFloat'],
};

/** Codes such as `007` are left out: they are numbers only when a check asks for one. */
export const numberShapes: Shapes = [...unmarked, ...marked['.'], ...marked[',']].filter(
  (s) => s !== 'zeroPadded',
);

/** Any number of this many digits fits in 64 bits. */
export const bigintDigits = 18;

/** The narrowest exact type for these digits, if there is one. */
export function numberType(whole: number, scale: number): string {
  if (whole + scale > maxDecimalDigits) return 'DOUBLE';
  if (scale === 0 && whole <= bigintDigits) return 'BIGINT';
  return `DECIMAL(${whole + scale < bigintDigits ? bigintDigits : maxDecimalDigits},${scale})`;
}

/** The column's decimal mark, unless its cells leave that open. */
export function decimalMark({ survey, options, commaMayMarkDecimals }: UntypedColumn): '.' | ',' | undefined {
  if (options.decimal_mark) return options.decimal_mark;
  const point = survey.has('point', 'groupedPoint');
  const comma = survey.has(...marked[',']);
  if (point && !(comma && commaMayMarkDecimals)) return '.';
  if (comma && !point && (commaMayMarkDecimals || !survey.has('pointOrThousands'))) return ',';
  if (!comma && !survey.has('commaOrThousands') && !(commaMayMarkDecimals && survey.has('pointOrThousands')))
    return '.';
  return survey.provisional ? '.' : undefined;
}

export function readNumbers(column: UntypedColumn): Interpreted {
  const { cell, survey } = column;
  const mark = decimalMark(column);
  if (!mark) {
    throw new DqError(
      `The numbers in ${column.name} do not show whether the point or the comma marks decimals. Set decimal_mark to "." or ",".`,
    );
  }
  const plain = mark === '.' && !survey.has('groupedWhole', 'groupedPoint', 'commaOrThousands');
  const ungrouped = sql`regexp_replace(${cell}, ${`[ '\u00a0\u202f${mark === '.' ? ',' : '.'}]`}, '', 'g')`;
  const bare = survey.padded ? trimmed(cell) : cell;
  const digits = plain ? bare : sql`replace(${ungrouped}, ',', '.')`;
  const valid = [...unmarked, ...marked[mark]];
  const respelled = (otherwise: Sql): Sql =>
    sql`CASE WHEN ${hasShape(cell, ...valid)} THEN ${digits} ELSE ${otherwise} END`;
  const { whole, scale } = survey.digits[mark];
  const surveyed = survey.has('float', 'commaFloat') ? 'DOUBLE' : numberType(whole, scale);
  const native = column.floats?.native ?? surveyed;
  return {
    type: dialect.columnType(native),
    sql: sql`TRY_CAST(${survey.only(...valid) ? digits : respelled(sql`NULL`)} AS ${sql.raw(native)})`,
    text: plain ? cell : respelled(cell),
  };
}
