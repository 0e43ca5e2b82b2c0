import { type ColumnType, Decimal, isExact, type Sql, sql } from '@dq/core';
import type { ValueProbes } from '@dq/core/connector';
import {
  type Fit,
  hazardTest,
  type Move,
  matches,
  parserOf,
  syntaxTests,
  type Test,
  testIf,
} from './contract.js';

interface Range {
  min?: Decimal;
  max?: Decimal;
}

const finiteNumber = '[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?';
const infinities = ['inf', 'infinity'].flatMap((word) => [word, `+${word}`, `-${word}`]);

/** Not every engine can compute with more digits. */
const maxExactDigits = 38;

/** The digits after the point, unless any number of them is kept. */
function scaleOf({ kind, precision, scale }: ColumnType): number | undefined {
  if (kind === 'integer' || kind === 'boolean') return 0;
  return kind === 'decimal' && precision !== undefined ? (scale ?? 0) : undefined;
}

function rangeOfType(type: ColumnType): Range {
  const { kind, bits, precision, scale = 0, unsigned } = type;
  if (kind === 'boolean') return { min: Decimal(0), max: Decimal(1) };
  if (kind === 'integer' && bits) {
    const size = Decimal(2).pow(unsigned ? bits : bits - 1);
    return { min: unsigned ? Decimal(0) : size.neg(), max: size.minus(1) };
  }
  if (kind !== 'decimal' || precision === undefined) return {};
  const max = Decimal(`${'9'.repeat(precision)}e${-scale}`);
  return { min: unsigned ? Decimal(0) : max.neg(), max };
}

const rangeOf = ({ type, limits: { range } }: Move): Range =>
  range ? { min: Decimal(range.min), max: Decimal(range.max) } : rangeOfType(type);

const literalOf = ({ dialect }: Move, number: Decimal): Sql =>
  number.c.length <= maxExactDigits
    ? dialect.typed(number.toFixed(), { kind: 'decimal', native: '' })
    : sql.raw(`(${number.toFixed()})`);

/** Tests the bounds of the target that `own`, the range of the value, goes beyond. */
function rangeTests(move: Move, value: Sql, own: Range = {}): Test[] {
  const { min, max } = rangeOf(move);
  const literal = (bound: Decimal): Sql => literalOf(move, bound);
  const beyond = [
    ...(min && !own.min?.gte(min) ? [sql`${value} < ${literal(min)}`] : []),
    ...(max && !own.max?.lte(max) ? [sql`${value} > ${literal(max)}`] : []),
  ];
  return [
    ...testIf(beyond.length, 'out_of_range', () => sql`${sql.or(beyond)} AND ${value} <> 0`),
    ...testIf(move.limits.renumbersZero, 'renumbered', () => sql`${value} = 0`),
  ];
}

/** The digits of a number's text, from the first to the last that is not 0. */
function significantDigits({ dialect }: Move, text: Sql): Sql {
  if (dialect.probes?.significantDigits) return dialect.probes.significantDigits(text);
  const lower = sql`LOWER(${text})`;
  const mantissa = sql`SUBSTR(${lower}, 1, POSITION('e' IN ${dialect.concat([lower, sql`'e'`])}) - 1)`;
  return sql`TRIM(BOTH '0' FROM REPLACE(REPLACE(REPLACE(${mantissa}, '.', ''), '-', ''), '+', ''))`;
}

/** NaN and the infinities. Those that the target holds are left in `isSpecial`, for later tests to pass over. */
function specialValues(move: Move): { tests: Test[]; isSpecial?: Sql } {
  const { dialect, source, text, type } = move;
  const isText = source.type.kind === 'text';
  if (!isText && !dialect.isNaN?.(source.sql, source.type)) return { tests: [] };
  const word = sql`LOWER(TRIM(${text}))`;
  const found = { nan: sql`${word} = 'nan'`, infinity: sql`${word} IN (${sql.join(infinities)})` };
  const tests = (['nan', 'infinity'] as const).flatMap((hazard) =>
    scaleOf(type) === 0 && type.kind !== 'decimal'
      ? [{ cause: hazard, when: found[hazard] }]
      : hazardTest(move, hazard, () => found[hazard]),
  );
  return {
    tests,
    isSpecial: tests.length < 2 ? sql`${word} IN (${sql.join(['nan', ...infinities])})` : undefined,
  };
}

function exactToExact(move: Move): Fit {
  const { source, type, text } = move;
  const value = source.type.kind === 'boolean' ? sql`CASE WHEN ${text} = '1' THEN 1 ELSE 0 END` : source.sql;
  const scale = scaleOf(type);
  const rounds = scale !== undefined && (scaleOf(source.type) ?? Number.POSITIVE_INFINITY) > scale;
  const stored = rounds ? sql`ROUND(${value}, ${scale})` : value;
  return {
    tests: [
      ...rangeTests(move, stored, rounds ? {} : rangeOfType(source.type)),
      ...testIf(rounds, 'digits_lost', () => sql`${stored} <> ${value}`),
    ],
    stored: [stored],
    keepsApart: !rounds,
  };
}

function textToFloat(move: Move, text: Sql, probes: ValueProbes): Fit {
  const { dialect, source, type, limits } = move;
  const stored = probes.number(text, type);
  const readBack = dialect.text(stored, { kind: 'float', bits: 64, native: '' });
  const isNegative = limits.range?.min === '0' ? sql` OR ${stored} < 0` : sql``;
  const { max } = scaleOf(source.type) === 0 ? rangeOfType(source.type) : {};
  const significandBits = type.bits === 32 ? 24 : 53;
  const losesDigits = max?.gt(2 ** significandBits)
    ? skipsWhole(move, source.sql, significandBits, max)
    : sql`${significantDigits(move, text)} <> ${significantDigits(move, readBack)}`;
  return {
    tests: [
      { cause: 'out_of_range', when: sql`${stored} IS NULL${isNegative}` },
      { cause: 'digits_lost', when: losesDigits },
    ],
    stored: [stored],
  };
}

/** A float holds every whole number up to a size, every second one up to twice that, then every fourth, and so on. */
function skipsWhole(move: Move, whole: Sql, significandBits: number, max: Decimal): Sql {
  const dense = Decimal(2).pow(significandBits);
  const branches: Sql[] = [];
  for (let step = Decimal(1); dense.times(step).lt(max.times(2)); step = step.times(2)) {
    const bound = dense.times(step).lt(max) ? dense.times(step) : max;
    const isWithin = sql`${whole} BETWEEN ${literalOf(move, bound.neg())} AND ${literalOf(move, bound)}`;
    branches.push(sql`WHEN ${isWithin} THEN ${move.dialect.mod(whole, literalOf(move, step))}`);
  }
  return sql`CASE ${sql.join(branches, ' ')} END <> 0`;
}

/** Whether a number's text has a digit other than 0 beyond `scale`. `double` is its value, roughly. */
function hasDigitsBeyond(move: Move, text: Sql, double: Sql, scale: number): Sql {
  const { dialect } = move;
  const digits = dialect.length(significantDigits(move, text));
  // The small term keeps the logarithm of a power of ten from falling just short.
  const lastPlace = sql`FLOOR(LOG10(ABS(${double})) + 1e-13) + 1 - ${digits}`;
  const plain = matches(dialect, text, `\\.\\d{${Math.max(scale, 0)}}\\d*[1-9]`) ?? null;
  return sql`CASE WHEN ${double} = 0 THEN ${digits} > 0
    WHEN ${scale} < 0 OR LOWER(${text}) LIKE '%e%' THEN ${lastPlace} < ${-scale} ELSE ${plain} END`;
}

function textToExact(move: Move, text: Sql, probes: ValueProbes): Fit {
  const { type, dialect } = move;
  const scale = scaleOf(type);
  const double = probes.number(text, { kind: 'float', bits: 64 });
  const { min, max } = rangeOf(move);
  const lost = testIf(scale !== undefined, 'digits_lost', () =>
    hasDigitsBeyond(move, text, double, scale ?? 0),
  );
  if (max && scale !== undefined && max.toFixed().replace('.', '').length <= maxExactDigits) {
    const stored = probes.number(text, { kind: 'decimal', scale });
    const overflow: Test = { cause: 'out_of_range', when: sql`${stored} IS NULL` };
    // The text of a large float ends in zeros that its value does not have.
    const mayBePadded = move.source.type.kind === 'float' && scale === 0 && max.gt(2 ** 53);
    const padded = testIf(mayBePadded, 'digits_lost', () => skipsWhole(move, stored, 53, max));
    return { tests: [overflow, ...rangeTests(move, stored), ...lost, ...padded], stored: [stored] };
  }
  const roughly = (bound: Decimal | undefined): Sql =>
    dialect.float(sql.raw(bound?.toExponential(16) ?? '0'));
  const isBeyond = sql`${double} IS NULL OR ${double} < ${roughly(min)} OR ${double} > ${roughly(max)}`;
  return {
    tests: [...testIf(max, 'out_of_range', () => isBeyond), ...lost],
    stored: [double, significantDigits(move, text)],
  };
}

/** A float holds any number of so many digits. */
const safeDigits = ({ bits }: ColumnType): number => (bits === 32 ? 6 : 15);

function isSafeInFloat({ source, type, limits }: Move): boolean {
  if (limits.range) return false;
  if (source.type.kind === 'float') return (source.type.bits ?? 64) <= (type.bits ?? 64);
  const { max } = rangeOfType(source.type);
  return max !== undefined && max.toFixed().replace('.', '').length <= safeDigits(type);
}

/** Goes by the number's text, as a loader does. */
function finiteFit(move: Move): Fit | undefined {
  const { source, type, dialect } = move;
  const mayBeFloat = source.type.loose && source.type.kind === 'decimal';
  const isExactSource = (isExact(source.type) && !mayBeFloat) || source.type.kind === 'boolean';
  if (isExactSource && type.kind !== 'float') return exactToExact(move);
  if (type.kind === 'float' && isSafeInFloat(move))
    return { tests: [], stored: [source.sql], keepsApart: true };
  const probes = parserOf(dialect);
  if (!probes) return undefined;
  const isText = source.type.kind === 'text';
  let text = isText ? sql`TRIM(${move.text})` : move.text;
  if (source.type.kind === 'float' && source.type.bits === 32)
    text = dialect.text(probes.number(text, source.type), { ...source.type, bits: 64 });
  const fit = (type.kind === 'float' ? textToFloat : textToExact)(move, text, probes);
  return { ...fit, tests: [...(isText ? syntaxTests(move, finiteNumber) : []), ...fit.tests] };
}

/** Numbers, booleans and text into a number, and numbers into a boolean. */
export function numberFit(move: Move): Fit | undefined {
  const fit = finiteFit(move);
  if (!fit) return undefined;
  const { tests, isSpecial } = specialValues(move);
  if (!isSpecial) return { ...fit, tests: [...tests, ...fit.tests] };
  const finiteOnly = ({ cause, when }: Test): Test => ({
    cause,
    when: when && sql`CASE WHEN NOT (${isSpecial}) THEN ${when} END`,
  });
  // NaN and the infinities cannot be rounded, so a key has a part of its own for them.
  const keyOf = (part: Sql): Sql => sql`CASE WHEN NOT (${isSpecial}) THEN ${part} END`;
  const special = sql`CASE WHEN ${isSpecial} THEN REPLACE(REPLACE(LOWER(TRIM(${move.text})), 'inity', ''), '+', '') ELSE '' END`;
  return {
    ...fit,
    tests: [...tests, ...fit.tests.map(finiteOnly)],
    stored: fit.keepsApart ? fit.stored : [...fit.stored.map(keyOf), special],
  };
}
