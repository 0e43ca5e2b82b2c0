import { type ColumnType, type Sql, sql } from '@dq/core';
import { ownOffset } from '@dq/core/check';
import { toLocal, toUtc } from '@dq/core/support';
import {
  type Fit,
  hasMoreDecimals,
  hazardTest,
  type Move,
  matches,
  not,
  parserOf,
  syntaxTests,
  type Test,
  testIf,
} from './contract.js';

const clock = '([01]\\d|2[0-3]):[0-5]\\d';
const seconds = ':[0-5]\\d(\\.\\d+)?';
const zone = 'Z|[+-](0\\d|1[0-4])(:?[0-5]\\d)?';
const isoTimestamp = `\\d{4}-(0\\d|1[0-2])-([0-2]\\d|3[01])([ T]${clock}(${seconds}(${zone})?)?)?`;
/** No engine's time goes beyond 838 hours. */
const isoTime = `-?([1-7]?\\d\\d|8[0-2]\\d|83[0-8]):[0-5]\\d(${seconds})?`;
const beyondDay = '^ *(-|\\d{3}|2[5-9]|[3-9]\\d|24:.*[1-9])';

const byFour = '0[48]|[2468][048]|[13579][26]';
const leapDay = `(\\d\\d(${byFour})|(${byFour})00)-02-29`;
const otherDay = '\\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)';

const timestampType: ColumnType = { kind: 'timestamp', native: '', precision: 6 };
const dateLength = '2024-01-31'.length;
const wholeSecondsLength = '2024-01-31 08:00:00'.length;
const maxFractionDigits = 9;

/** `isOff` is true of dates that the calendar lacks. */
function calendarTests(move: Move, text: Sql, isOff: Sql): Test[] {
  const like = (pattern: string): Sql => sql`${text} LIKE ${pattern}`;
  const isZero = like('0000-00-00%');
  const hasZero = sql.or([like('____-00%'), like('____-__-00%')]);
  const isYearZero = like('0000%');
  return [
    ...hazardTest(move, 'zero_date', () => isZero),
    ...hazardTest(move, 'zero_in_date', () => sql`${hasZero} AND NOT ${isZero}`),
    ...hazardTest(move, 'zero_year', () => sql`${isYearZero} AND NOT ${hasZero}`),
    ...hazardTest(move, 'invalid_date', () => sql`NOT ${hasZero} AND NOT ${isYearZero}`),
  ].map((test) => ({ ...test, given: isOff }));
}

/** How many fractional digits the target keeps, if the source may have more. */
function keptDigits({ source, type }: Move): number | undefined {
  const own = source.type.kind === 'date' ? 0 : source.type.precision;
  return type.precision !== undefined && (own ?? Number.POSITIVE_INFINITY) > type.precision
    ? type.precision
    : undefined;
}

function lostSecondsTests(move: Move): Test[] {
  const { dialect, text, source } = move;
  const digits = keptDigits(move);
  if (digits === undefined) return [];
  const when =
    source.type.kind === 'text'
      ? matches(dialect, text, `\\.\\d{${digits}}\\d*[1-9]`)
      : hasMoreDecimals(text, digits);
  return [{ cause: 'seconds_lost', when }];
}

/** Whole `seconds` and the digits of their `fraction`, after rounding to the target's precision. */
function roundedParts({ dialect, limits }: Move, seconds: Sql, fraction: Sql, digits: number): Sql[] {
  const filled = dialect.concat([fraction, sql`${'0'.repeat(maxFractionDigits + 1)}`]);
  const withNextDigit = dialect.float(dialect.substring(filled, 1, digits + 1));
  const units = sql`FLOOR((${withNextDigit} + ${limits.truncatesSeconds ? 0 : 5}) / 10)`;
  const carry = sql`FLOOR(${units} / ${10 ** digits})`;
  return [sql`(${seconds} + ${carry})`, sql`(${units} - ${carry} * ${10 ** digits})`];
}

/** `value` is a real date or timestamp, of type `own`. */
function storedInstant(move: Move, value: Sql, own: ColumnType): Sql[] {
  const { dialect, type } = move;
  const text = dialect.text(value, own);
  if (type.kind === 'date') return [own.kind === 'date' ? value : dialect.substring(text, 1, dateLength)];
  const digits = keptDigits(move);
  if (digits === undefined || !dialect.epoch) return [value];
  const fraction = dialect.substring(text, wholeSecondsLength + 2, maxFractionDigits);
  return roundedParts(move, dialect.epoch(value, own), fraction, digits);
}

/** Whether the load must move the values from one zone's clocks to another's. A date is the same day in each. */
export function changesClocks(own: ColumnType, type: ColumnType): boolean {
  const hasDate = own.kind === 'date' || type.kind === 'date';
  return own.zone !== type.zone && (!hasDate || Boolean(own.zoned || type.zoned));
}

/** A bound of the target's range, on the source's clocks. */
function boundOf({ dialect, source, text, type }: Move, bound: string): Sql {
  const typed = (instant: string): Sql =>
    dialect.typed(/^(?!0000)\d{4}-/.test(instant) ? instant : bound, timestampType);
  if (!changesClocks(source.type, type)) return typed(bound);
  const inUtc = toUtc(bound, type.zone);
  const local = typed(toLocal(inUtc, source.type.zone));
  const hasOffset = source.type.kind === 'text' && dialect.regex?.matches(text, ownOffset);
  return hasOffset ? sql`CASE WHEN ${hasOffset} THEN ${typed(inUtc)} ELSE ${local} END` : local;
}

function lostZoneTests({ dialect, source, text, type }: Move): Test[] {
  // A loose column stores the text as it comes.
  if (type.zoned || type.loose) return [];
  if (source.hasOffset) return [{ cause: 'zone_lost', when: source.hasOffset }];
  return testIf(source.type.kind === 'text', 'zone_lost', () => matches(dialect, text, ':.*[+-][0:]*[1-9]'));
}

function instantTests(move: Move, value: Sql): Test[] {
  const { dialect, source, text, type, limits } = move;
  const { range } = limits;
  const isText = source.type.kind === 'text';
  // A fraction that is rounded up may carry a value over the last second.
  const lastFraction = type.kind === 'timestamp' && !limits.truncatesSeconds ? keptDigits(move) : undefined;
  const max = range?.max.replace(/\.9+$/, (nines) =>
    lastFraction === undefined ? nines : `.${`${'9'.repeat(lastFraction)}499999`.slice(0, 6)}`,
  );
  // Across zones, a midnight is not one as it is written.
  const losesTime = type.kind === 'date' && source.type.kind !== 'date' && !changesClocks(source.type, type);
  const hasTime = isText
    ? matches(dialect, text, '\\d[ T][0:.]*[1-9]')
    : sql`${text} LIKE '%:%' AND ${text} NOT LIKE '% 00:00:00'`;
  return [
    ...(range && max
      ? [
          {
            cause: 'out_of_range',
            when: sql`${value} < ${boundOf(move, range.min)} OR ${value} > ${boundOf(move, max)}`,
          } as const,
        ]
      : []),
    ...testIf(losesTime, 'time_lost', () => hasTime),
    ...lostZoneTests(move),
    ...(type.kind === 'timestamp' ? lostSecondsTests(move) : []),
  ];
}

/** Dates, timestamps and text into a date or timestamp. */
export function instantFit(move: Move): Fit | undefined {
  const { dialect, source } = move;
  const isText = source.type.kind === 'text';
  const probes = parserOf(dialect);
  if (isText && !probes) return undefined;
  const text = isText ? sql`TRIM(${move.text})` : move.text;
  const value = isText && probes ? probes.timestamp(text) : source.sql;
  const isInfinite = sql`${text} IN ('infinity', '-infinity')`;
  const isOff = isText
    ? sql`(NOT ${isInfinite} AND (${text} LIKE '0000%' OR ${not(matches(dialect, text, `^(${otherDay}|${leapDay})`)) ?? null}))`
    : dialect.probes?.isOffCalendar?.(source.sql);
  // The engines that keep dates off the calendar have no infinite ones.
  const mayBeInfinite = isText || !isOff;
  const isOdd = sql.or([...(isOff ? [isOff] : []), ...(mayBeInfinite ? [isInfinite] : [])]);
  const realOnly = (expression: Sql): Sql => sql`CASE WHEN NOT ${isOdd} THEN ${expression} END`;
  const parts = storedInstant(move, value, isText ? timestampType : source.type);
  const withTime = dialect.concat([text, sql`' 00:00:00'`]);
  const oddText = dialect.substring(withTime, 1, move.type.kind === 'date' ? dateLength : wholeSecondsLength);
  const keepsApart = parts[0] === source.sql;
  return {
    tests: [
      ...(isText ? syntaxTests(move, `${isoTimestamp}|-?infinity`) : []),
      ...(mayBeInfinite ? hazardTest(move, 'infinity', () => isInfinite) : []),
      ...(isOff ? calendarTests(move, text, isOff) : []),
      ...instantTests(move, value).map(({ cause, when }) => ({
        cause,
        when: when && cause === 'out_of_range' ? realOnly(when) : when,
      })),
    ],
    stored: keepsApart
      ? parts
      : [...parts.map(realOnly), sql`CASE WHEN ${isOdd} THEN ${oddText} ELSE '' END`],
    keepsApart,
  };
}

/** Times and text into a time. */
export function timeFit(move: Move): Fit {
  const { dialect, source } = move;
  const isText = source.type.kind === 'text';
  const digits = keptDigits(move);
  const text = sql`TRIM(${move.text})`;
  const field = (start: number): Sql =>
    dialect.float(dialect.substring(dialect.concat([text, sql`':00'`]), start, 2));
  const wholeSeconds = sql`(${field(1)} * 3600 + ${field(4)} * 60 + ${field(7)})`;
  const fraction = dialect.substring(text, '08:00:00.'.length + 1, maxFractionDigits);
  const isPlain = sql`${text} LIKE '__:%'`;
  const rounded = (kept: number): Sql[] => [
    ...roundedParts(move, wholeSeconds, fraction, kept).map(
      (part) => sql`CASE WHEN ${isPlain} THEN ${part} END`,
    ),
    sql`CASE WHEN ${isPlain} THEN '' ELSE ${text} END`,
  ];
  return {
    tests: [
      ...(isText ? syntaxTests(move, isoTime) : []),
      ...hazardTest(move, 'beyond_day', () => matches(dialect, text, beyondDay)),
      ...lostSecondsTests(move),
    ],
    stored: digits === undefined ? [move.text] : rounded(digits),
    keepsApart: digits === undefined && !isText,
  };
}
