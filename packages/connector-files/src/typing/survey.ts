import { type Sql, sql } from '@dq/core';
import { present } from '@dq/core/support';
import { leadingRows, type ReadContext } from '../relation.js';
import { amidBlanks, anyOf, isOther, type Shape, shapes } from './shapes.js';

type Mark = '.' | ',';

/** What the whole of a column holds. */
export interface Survey {
  /** Whether any cell has one of these shapes. */
  has(...shapes: Shape[]): boolean;
  /** Whether every cell has one of these shapes. */
  only(...shapes: Shape[]): boolean;
  /** Whether a cell that has a shape also has blanks around it. */
  padded: boolean;
  /** Whether a cell is empty or all spaces, and not NULL. `has` and `only` pass over those. */
  blank: boolean;
  /** Set in a dry run that saw only the first rows. Later ones may settle what these leave open. */
  provisional: boolean;
  /** No cell that could be a number has more digits before and after each decimal mark. */
  digits: Record<Mark, { whole: number; scale: number }>;
  /** Surveys with the same summary answer every question alike. */
  summary: string;
}

/** What some cells hold. `bits` has one for each shape, one for padding and one for blanks. */
interface Figures {
  cells: number;
  bits: number;
  digits: Survey['digits'];
}

/** The most digits of an exact type. */
export const maxDecimalDigits = 38;

/** Numbers tend to grow down a file, so this many digits always count as usual. */
const minWholeDigits = 9;
const leadingCells = 200_000;
const fewColumns = 4;
const marks: Mark[] = ['.', ','];
const order = [...Object.keys(shapes), 'other'];
const mask = (...wanted: Shape[]): number =>
  wanted.reduce((bits, shape) => bits | (1 << order.indexOf(shape)), 0);
const paddedBit = 1 << order.length;
const blankBit = paddedBit << 1;
const untoldBit = blankBit << 1;

/** A cell that fits one of these fits no shape before it. */
const distinctive = [
  'iso',
  'zonedIso',
  'dayFirst',
  'monthFirst',
  'eitherFirst',
  'shortYear',
  'boolean',
] as const;
const notNumbers = mask(...distinctive, 'spelledDate', 'other');

const matches = (pattern: string): Sql => sql`regexp_full_match(cell, ${pattern})`;

/** A pattern costs far more than a plain test, so the commonest cells are told by one pattern each. */
const commonShapes = sql`WHEN cell IS NULL THEN 0
  WHEN strlen(cell) >= 10 AND cell LIKE '____-%' AND ${matches(shapes.iso)} THEN ${mask('iso')}
  WHEN contains(cell, '.') AND ${matches(String.raw`-?\d+\.(?:\d\d?|\d{4,})`)} THEN ${mask('point')}
  WHEN strlen(cell) <> 8 AND cell < ':' AND ${matches(shapes.whole)} THEN ${mask('whole')}`;

const commonShapeOfCell = sql`CASE ${commonShapes} ELSE ${untoldBit} END`;

const shapeOfCell = sql`CASE ${commonShapes}
  WHEN ${isOther(sql`cell`)} THEN ${mask('other')}
  ELSE (CASE WHEN cell = trim(cell) THEN 0 ELSE ${paddedBit} END) | (CASE ${sql.join(
    Object.values(shapes).map((shape, i) => sql`WHEN ${amidBlanks(sql`cell`, shape)} THEN ${1 << i}`),
    ' ',
  )} ELSE ${blankBit} END) END`;

/** The cells of all the columns are stacked, so that each pattern is compiled once. */
async function takeFigures(
  cells: Sql[],
  rows: Sql,
  query: ReadContext['query'],
  shape = shapeOfCell,
): Promise<Figures[]> {
  const digits = marks.map((mark) => {
    const at = sql`nullif(strpos(cell, ${mark}), 0)`;
    const most = (count: Sql): Sql => sql`max(CASE WHEN shape & ${notNumbers} = 0 THEN ${count} END)`;
    return sql`${most(sql`coalesce(${at} - 1, strlen(cell))`)}, ${most(sql`length(cell) - ${at}`)}`;
  });
  const stacked = sql`SELECT unnest([${sql.join([...cells.keys()])}]) AS place, unnest([${sql.join(cells)}]) AS cell ${rows}`;
  const found = await query(sql`SELECT place, count(*), bit_or(shape), ${sql.join(digits)}
    FROM (SELECT *, ${shape} AS shape FROM (${stacked})) GROUP BY place`);
  const byPlace = new Map(found.map(([place, ...figures]) => [Number(place), figures.map(Number)]));
  return cells.map((_, i) => {
    const [count = 0, bits = 0, a = 0, b = 0, c = 0, d = 0] = byPlace.get(i) ?? [];
    return { cells: count, bits, digits: { '.': { whole: a, scale: b }, ',': { whole: c, scale: d } } };
  });
}

/** The commonest whole numbers, told in half the time of a pattern. They are too short to be dates. */
const isShortWhole = (cell: Sql): Sql =>
  sql`strlen(${cell}) < 8 AND ${cell} >= '1' AND NOT ${cell} GLOB '*[!0-9]*'`;

/** One test for the cells that are like those already seen, and figures that cover any cell that passes it. */
function usualCells(cell: Sql, { bits, digits, cells }: Figures): Figures & { test: Sql } {
  const has = (shape: Shape): boolean => (bits & mask(shape)) !== 0;
  const whole = Math.max(minWholeDigits, Math.min(maxDecimalDigits, digits['.'].whole, digits[','].whole));
  const patterns: string[] = distinctive.filter(has).map((shape) => shapes[shape]);
  const covered = structuredClone(digits);
  const cover = (mark: Mark, length: number): void => {
    covered[mark].whole = Math.max(covered[mark].whole, length);
  };
  for (const mark of marks) cover(mark, whole);
  if (has('whole')) {
    // Eight digits that start with 19 or 20 may be a date.
    patterns.push(String.raw`0|-?(?:[1-9]\d{0,6}|(?:1[0-8]|2[1-9]|[3-9]\d)\d{6}|[1-9]\d{8,${whole - 1}})`);
  }
  if (has('zeroPadded')) patterns.push(String.raw`0\d{1,${whole - 1}}`);
  if (has('compactDate')) patterns.push(shapes.compactDate);
  for (const [mark, other, shape, thousands] of [
    ['.', ',', 'point', 'pointOrThousands'],
    [',', '.', 'comma', 'commaOrThousands'],
  ] as const) {
    const scale = Math.min(digits[mark].scale, maxDecimalDigits);
    if (!has(shape) || scale === 0) continue;
    const lengths = Array.from({ length: scale }, (_, i) => i + 1).filter((n) => n !== 3 || has(thousands));
    patterns.push(
      String.raw`-?\d{1,${whole}}[${mark}](?:${lengths.map((n) => String.raw`\d{${n}}`).join('|')})`,
    );
    cover(other, whole + scale);
  }
  const tests = [
    sql`${cell} IS NULL`,
    ...(has('whole') ? [isShortWhole(cell)] : []),
    ...(patterns.length ? [sql`regexp_full_match(${cell}, ${anyOf(patterns)})`] : []),
    ...(has('other') ? [isOther(cell)] : []),
  ];
  const test = sql`CASE ${sql.join(
    tests.map((each) => sql`WHEN ${each} THEN true`),
    ' ',
  )} ELSE false END`;
  return { cells, bits, digits: covered, test };
}

function merge(a: Figures, b: Figures = a): Figures {
  const most = (mark: Mark): Figures['digits'][Mark] => ({
    whole: Math.max(a.digits[mark].whole, b.digits[mark].whole),
    scale: Math.max(a.digits[mark].scale, b.digits[mark].scale),
  });
  return { cells: a.cells + b.cells, bits: a.bits | b.bits, digits: { '.': most('.'), ',': most(',') } };
}

/** The room that is left for numbers to grow must not cost a column its exact type. */
const overflows = ({ digits }: Figures): boolean =>
  Object.values(digits).some(({ whole, scale }) => whole + scale > maxDecimalDigits);

/** What a column's first rows hold. */
export interface Start {
  cell: Sql;
  figures: Figures;
  /** Set where there are no other rows. */
  complete: boolean;
}

function numberCells(cells: Sql[], rows: Sql): { names: Sql[]; all: Sql } {
  const { list, names } = sql.numbered('dq_cell', cells);
  return { names, all: sql`FROM (SELECT ${list} ${rows})` };
}

/** Telling a cell's shape takes many patterns, so only the first rows are surveyed in full. */
export async function surveyStarts(cells: Sql[], rows: Sql, { query }: ReadContext): Promise<Start[]> {
  const { names, all } = numberCells(cells, rows);
  const limit = Math.min(leadingRows, Math.ceil(leadingCells / cells.length));
  const leading = sql`FROM (${all} LIMIT ${limit})`;
  // Compiling all the patterns is most of the work on a small table, and a few columns seldom need them.
  const common =
    cells.length <= fewColumns ? await takeFigures(names, leading, query, commonShapeOfCell) : undefined;
  const first = common?.every(({ bits }) => !(bits & untoldBit))
    ? common
    : await takeFigures(names, leading, query);
  return first.map((figures, i) => ({ cell: present(cells[i]), figures, complete: figures.cells < limit }));
}

/** What `surveyRest` will find if every other cell is like the first ones. */
export function guessSurvey({ cell, figures, complete }: Start): Survey {
  return surveyOf(complete ? figures : usualCells(cell, figures), false);
}

/** Spends one pattern on each cell that is like the first ones. Only the other rows are surveyed in full. */
export async function surveyRest(
  starts: Start[],
  rows: Sql,
  { scan, dryRun }: ReadContext,
): Promise<Survey[]> {
  if (starts.every(({ complete }) => complete)) return starts.map(guessSurvey);
  const { names, all } = numberCells(
    starts.map(({ cell }) => cell),
    rows,
  );
  const usual = starts.map(({ figures }, i) => usualCells(sql`dq_cell${i}`, figures));
  // Without DISTINCT, DuckDB would hold all the rows of a shared read for this statement.
  const oddRows = sql`FROM (SELECT DISTINCT * ${all} WHERE NOT (${sql.and(usual.map(({ test }) => test))}))`;
  const odd = await takeFigures(names, oddRows, scan);
  const merged = usual.map((figures, i) => merge(figures, odd[i]));
  const figures = merged.some(overflows) && !dryRun ? await takeFigures(names, all, scan) : merged;
  return figures.map((each) => surveyOf(each, dryRun));
}

function surveyOf({ bits, digits }: Figures, provisional: boolean): Survey {
  return {
    has: (...wanted) => (bits & mask(...wanted)) !== 0,
    only: (...wanted) => (bits & ~paddedBit & ~blankBit & ~mask(...wanted)) === 0,
    padded: (bits & paddedBit) !== 0,
    blank: (bits & blankBit) !== 0,
    provisional,
    digits,
    summary: JSON.stringify([bits, digits]),
  };
}
