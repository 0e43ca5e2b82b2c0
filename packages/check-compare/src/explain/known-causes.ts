import { type Sql, sql } from '@dq/core';
import { plural } from '@dq/core/support';
import { type Equality, type Family, nanoseconds, stripBlanks } from '@dq/equality';

/** A way in which values get changed. Its SQL reads `a` and `b`, the exact forms of source and target. */
export interface Cause {
  families?: Family[];
  /** Set when the test is quick on a value of any length. */
  quick?: boolean;
  /** True for a change of this kind. */
  test(equality: Equality): Sql;
  /** A number that describes the change. */
  amount?(equality: Equality): Sql;
  /** How many different amounts one fault can plausibly give. Without it, the largest amount describes them all. */
  amounts?: number;
  describe(amount: number): string;
  /** The option that would accept the change. */
  option?(amount: number): string;
}

/** In nanoseconds. Time zones lie whole quarters of an hour apart, and at most 26 hours. */
const hour = 3600e9;

const [a, b] = [sql`a`, sql`b`];
const numbers: Family[] = ['number', 'float'];
const times: Family[] = ['timestamp', 'time'];
const double = (text: Sql): Sql => sql`TRY_CAST(${text} AS DOUBLE)`;
const places = (text: Sql): Sql => sql`length(regexp_extract(rtrim(${text}, '0'), '\\.(\\d+)$', 1))`;
/** `test`, but only where a value has a match of `pattern`, which costs far less to learn. */
const ifEitherHas = (pattern: string, test: Sql): Sql =>
  sql`CASE WHEN regexp_matches(concat(a, b), ${pattern}) THEN ${test} END`;
/** A failed cast is slow, and most untyped columns hold no times. */
const ifTimes = ({ untyped }: Equality, test: Sql): Sql =>
  untyped ? ifEitherHas('\\d[-/:]\\d', test) : test;
const gap = (equality: Equality): Sql => sql`(${nanoseconds(b, equality)} - ${nanoseconds(a, equality)})`;
const power = sql`round(log10(CASE WHEN ${double(b)} / ${double(a)} > 0 THEN ${double(b)} / ${double(a)} END))`;
const without = (pattern: string): Sql =>
  sql`regexp_replace(a, ${pattern}, '', 'g') = regexp_replace(b, ${pattern}, '', 'g')`;
const hasNonAscii = (text: Sql): Sql => sql`strlen(${text}) > length(${text})`;
const unescaped = (text: Sql): Sql => sql`replace(translate(${text}, ${'\n\t\r'}, 'ntr'), '\\', '')`;

export const shifted: Cause = {
  families: times,
  test: (equality) =>
    ifTimes(equality, sql`${gap(equality)} % ${hour / 4} = 0 AND abs(${gap(equality)}) <= ${26 * hour}`),
  amount: (equality) => sql`${gap(equality)} / ${hour}`,
  // Summer time gives a zone two offsets.
  amounts: 2,
  describe: (hours) =>
    `shifted by ${hours > 0 ? '+' : ''}${hours} ${Math.abs(hours) === 1 ? 'hour' : 'hours'}`,
};

export const cutToDate: Cause = {
  families: ['timestamp'],
  test: () =>
    sql`regexp_matches(a, '^\\d{4}-\\d\\d-\\d\\d[ T]') AND b IN (left(a, 10), left(a, 10) || ' 00:00:00')`,
  describe: () => 'time cut to a date',
  option: () => 'calculated',
};

/** The items of a JSON list in its exact form, or of a set. */
function itemsOf(text: Sql, { family }: Equality): Sql {
  if (family !== 'json') return sql`list_filter(string_split(${text}, ','), lambda item: item <> '')`;
  const list = sql`CASE WHEN starts_with(${text}, 'json [') THEN TRY_CAST(${text}[6:] AS JSON) END`;
  return sql`CAST(json_extract(${list}, '$[*]') AS VARCHAR[])`;
}

function lacksItems(equality: Equality): Sql {
  if (equality.family !== 'json' && !equality.source.setOf) return sql`false`;
  const [from, to] = [itemsOf(a, equality), itemsOf(b, equality)];
  return sql`len(${to}) < len(${from}) AND list_has_all(${from}, ${to})`;
}

/** The exact form of bytes is their hex, so text that spells them is the hex of that hex. */
function isHexOfSource({ family }: Equality): Sql {
  const digits = family === 'bytes' ? a : sql`lower(hex(a))`;
  const spellings = ['', '\\x', '0x'].flatMap((prefix) => [
    sql`${prefix} || ${digits}`,
    sql`${prefix} || upper(${digits})`,
  ]);
  return sql`b IN (${sql.join(spellings.map((text) => (family === 'bytes' ? sql`lower(hex(${text}))` : text)))})`;
}

/** A change has the first cause that fits it. */
export const causes: Cause[] = [
  {
    quick: true,
    test: () => sql`a IS NULL AND b = ''`,
    describe: () => 'NULL became empty',
    option: () => 'empty_is_null',
  },
  {
    quick: true,
    test: () => sql`a = '' AND b IS NULL`,
    describe: () => 'empty became NULL',
    option: () => 'empty_is_null',
  },
  {
    quick: true,
    test: () => sql`a IS NULL`,
    amount: () => sql`hash(b) >> 12`,
    amounts: 1,
    describe: () => 'NULL became a default',
  },
  {
    quick: true,
    test: () => sql`b IS NULL AND regexp_full_match(a, '0000-00-00( 00:00:00[.0]*)?')`,
    describe: () => 'a zero date became NULL',
    option: () => 'zero_dates: null',
  },
  { quick: true, test: () => sql`b IS NULL`, describe: () => 'a value became NULL' },
  {
    families: times,
    test: (equality) =>
      ifTimes(
        equality,
        sql`${places(b)} < ${places(a)} AND abs(${gap(equality)}) < pow(10, 9 - ${places(b)})`,
      ),
    amount: () => places(b),
    describe: () => 'fractional seconds lost',
    option: (digits) => `timestamp_precision: ${digits}`,
  },
  shifted,
  cutToDate,
  {
    families: ['text', ...numbers],
    test: () =>
      sql`regexp_full_match(a, '0[\\d.]+') AND b <> '' AND ends_with(a, b) AND ltrim(a, '0') = ltrim(b, '0')`,
    describe: () => 'leading zeros lost',
  },
  {
    families: ['boolean'],
    test: ({ target }) => sql`${target.kind === 'boolean' ? sql`true` : sql`false`} AND a NOT IN ('0', '1')`,
    amount: () => sql`CAST(${double(a)} IS NULL AS INTEGER)`,
    describe: (isText) => `${isText ? 'text' : 'number'} became boolean`,
    option: () => 'values',
  },
  {
    families: ['bytes', 'text'],
    test: isHexOfSource,
    describe: () => 'bytes stored as hex',
    option: () => 'calculated',
  },
  { families: ['json', 'text'], test: lacksItems, describe: () => 'value missing from a list' },
  {
    families: ['text', 'json'],
    test: ({ family }) => sql`replace(a, ${family === 'json' ? '\\u0000' : '\0'}, '') = b`,
    describe: () => 'NUL removed',
    option: () => 'calculated',
  },
  {
    families: numbers,
    test: () => sql`${power} <> 0 AND abs(${double(b)} / ${double(a)} / pow(10, ${power}) - 1) < 1e-12`,
    amount: () => power,
    amounts: 1,
    describe: (exponent) => `${exponent > 0 ? 'multiplied' : 'divided'} by ${10 ** Math.abs(exponent)}`,
  },
  {
    families: numbers,
    test: () => sql`${places(b)} < ${places(a)} AND (abs(${double(a)} - ${double(b)}) <= 0.5000001 * pow(10, -${places(b)})
      OR ${places(b)} > 0 AND starts_with(a, rtrim(b, '0'))
      OR ${places(b)} = 0 AND trunc(${double(a)}) = ${double(b)})`,
    amount: () => places(b),
    describe: (count) => `rounded to ${plural(count, 'place')}`,
    option: (count) => `tolerance: ${(10 ** -count).toFixed(Math.min(count, 100))}`,
  },
  {
    families: ['text'],
    test: () => ifEitherHas('[\\s\\v\\xa0]', sql`${stripBlanks(a)} = ${stripBlanks(b)}`),
    describe: () => 'surrounding whitespace',
    option: () => 'trim',
  },
  {
    families: ['text'],
    test: () => sql`lower(a) = lower(b)`,
    describe: () => 'letter case',
    option: () => 'ignore_case',
  },
  {
    families: ['text'],
    quick: true,
    test: () => sql`b <> '' AND starts_with(a, b)`,
    amount: () => sql`length(b)`,
    amounts: 1,
    describe: (length) => `cut at ${plural(length, 'character')}`,
  },
  {
    families: ['text', 'json'],
    test: () =>
      sql`${hasNonAscii(a)} AND length(b) >= strlen(a) AND ${hasNonAscii(b)} AND ${without('[^\\x00-\\x7f]')}`,
    describe: () => 'characters double-encoded',
  },
  {
    families: ['text', 'json'],
    test: () => sql`${hasNonAscii(a)} AND (${without('[^\\x00-\\x7f]|\\?')} OR strip_accents(a) = b)`,
    describe: () => 'characters replaced',
  },
  {
    families: ['text'],
    test: () => ifEitherHas('[\\n\\t\\r\\\\]', sql`${unescaped(a)} = ${unescaped(b)}`),
    describe: () => 'escapes lost',
  },
];
