import { type ColumnType, type Dialect, DqError, type Sql, sql, standardSql } from '@dq/core';
import { type Lexicon, standardLexicon } from '@dq/core/support';
import { regex } from './regex.js';
import { hex, isLarge, shortFloat, text, utc } from './text.js';
import { columnType, nameOf, nativeType } from './types.js';

/** What differs from server to server. */
export interface Server {
  /** As the driver gives it: 19.3 is 1903000000. */
  version: number;
  /** Whether the database's character set is AL32UTF8. */
  utf8: boolean;
  /** Whether columns can have collations of their own. */
  collations: boolean;
}

const versions = { oracle12r2: 1_202_000_000, oracle21: 2_100_000_000 };
const maxTextBytes = 4000;

export const lexicon: Lexicon = { ...standardLexicon, lineEnds: '\n', qQuotes: true };

function quote(name: string): string {
  if (name.includes('"')) throw new DqError(`An Oracle name cannot hold a double quote, and ${name} does.`);
  return `"${name}"`;
}

/** A statement is converted to the database's character set, which may lack some of its characters. */
function shortLiteral(value: string, utf8: boolean): string {
  if (utf8 || /^\p{ASCII}*$/u.test(value)) return standardSql.literal(value);
  const escaped = value.replace(
    /[^ -[\]-~]/g,
    (unit) => `\\${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `UNISTR(${standardSql.literal(escaped)})`;
}

/** A character may take 10 bytes in `UNISTR`, so 390 always fit in a literal. */
const literalPart = /.{1,390}/gsu;

/** Text that is too long for a literal becomes a CLOB. */
function literal(value: string, utf8: boolean): string {
  const whole = shortLiteral(value, utf8);
  if (Buffer.byteLength(whole) <= maxTextBytes) return whole;
  const parts = value.match(literalPart) ?? [];
  return `(${parts.map((part) => `TO_CLOB(${shortLiteral(part, utf8)})`).join(' || ')})`;
}

function typed(value: string, type: ColumnType): Sql {
  switch (type.kind) {
    case 'boolean':
      return sql`${value === '1' ? 1 : 0}`;
    case 'float':
      return sql`${sql.raw(type.bits === 32 ? 'TO_BINARY_FLOAT' : 'TO_BINARY_DOUBLE')}(${value.replace('Infinity', 'INF')})`;
    case 'timestamp':
      return sql`TIMESTAMP ${type.zoned ? `${value} +00:00` : value}`;
    case 'time':
      return sql`${value}`;
    case 'binary':
      return sql`HEXTORAW(${value})`;
    default:
      return standardSql.typed(value, type);
  }
}

/** `COUNT` refuses a large object, which a test for NULL does not. */
const count = (value: Sql): Sql => ({
  render(syntax) {
    const counted = value.render(syntax);
    const direct = /^(\*$|DISTINCT\b|CASE\b.*\bTHEN 1 END$)/s.test(counted);
    return direct ? `COUNT(${counted})` : `COUNT(CASE WHEN ${counted} IS NOT NULL THEN 1 END)`;
  },
});

/** `COALESCE` refuses a plain literal after a CLOB or national text, where `NVL` converts it. */
const withNvl = (value: Sql): Sql => ({
  render: (syntax) => value.render(syntax).replace(/^COALESCE(?=\(.*, '[^']*'\)$)/s, 'NVL'),
});

/**
 * `REPLACE` and `TO_CHAR` may cut text at the limit of 4,000 bytes in silence, where `||` raises ORA-01489. So
 * four characters are put in front after each such step, and a text that may have been cut is an error.
 */
function hashInput(value: Sql, utf8: boolean): Sql {
  if (utf8) return sql`SUBSTR('....' || TO_CHAR('....' || ${value}), 9)`;
  return sql`UTL_I18N.STRING_TO_RAW(SUBSTR('....' || ${value}, 5), 'AL32UTF8')`;
}

/** `LENGTH` counts UTF-16 units in national text and in a CLOB, and `LENGTH4` refuses a `large` object. */
function lengthOf(value: Sql, large: ColumnType | undefined): Sql {
  if (!large) return sql`LENGTH4(${value})`;
  if (large.kind === 'binary') return sql`(2 * LENGTH(${value}))`;
  return sql`CASE WHEN LENGTH(${value}) <= 1000 THEN LENGTH4(TO_NCHAR(${value})) ELSE REGEXP_COUNT(${value}, '.', 1, 'n') END`;
}

/** At least the first `size` characters, as ordinary text. */
function headOf(value: Sql, size: number, large: ColumnType | undefined): Sql {
  if (!large) return value;
  if (large.kind === 'binary') return hex(sql`DBMS_LOB.SUBSTR(${value}, ${Math.ceil(size / 2)}, 1)`);
  return sql`TO_CHAR(SUBSTR(${value}, 1, ${2 * size}))`;
}
/** Oracle counts days before 1582 in the Julian calendar. The Gregorian one repeats every 400 years. */
const shiftYears = 16 * 400;

/** The cast drops the fraction, and a difference is in days. An old date is counted where Oracle is Gregorian. */
function epoch(value: Sql, type: ColumnType): Sql {
  const moment = sql`CAST(${utc(value, type)} AS DATE)`;
  const shifted = sql`CAST(ADD_MONTHS(${moment}, ${12 * shiftYears}) AS DATE) - DATE '${1970 + shiftYears}-01-01'`;
  return sql`ROUND(CASE WHEN ${moment} < DATE '1582-10-15' THEN ${shifted} ELSE ${moment} - DATE '1970-01-01' END * 86400)`;
}

export function dialectFor({ version, utf8, collations }: Server): Dialect {
  const largeTexts = new WeakMap<Sql, ColumnType>();
  let largeRendered = 0;
  /** An expression over a large text, such as a `CASE`, may be large too. Only rendering shows what it holds. */
  const length = (value: Sql): Sql => ({
    render(syntax) {
      const before = largeRendered;
      value.render(syntax);
      const within = largeRendered > before ? columnType('CLOB') : undefined;
      return lengthOf(value, largeTexts.get(value) ?? within).render(syntax);
    },
  });
  const binary = (value: Sql): Sql => (collations ? sql`(${value} COLLATE BINARY)` : value);
  const hash =
    (algorithm: string) =>
    (value: Sql): Sql =>
      sql`TO_NUMBER(SUBSTR(RAWTOHEX(STANDARD_HASH(${hashInput(value, utf8)}, ${algorithm})), -15), ${'X'.repeat(15)})`;
  const percentile =
    (name: string) =>
    (value: Sql, fraction: number): Sql =>
      sql`${sql.raw(name)}(${fraction}) WITHIN GROUP (ORDER BY ${value})`;
  return {
    ...standardSql,
    lexicon,
    quote,
    literal: (value) => literal(value, utf8),
    columnType,
    nativeType,
    typed,
    text(value, type) {
      const canonical = text(value, type);
      if (isLarge(type)) {
        const large: Sql = {
          render(syntax) {
            largeRendered++;
            return canonical.render(syntax);
          },
        };
        largeTexts.set(large, type);
        return large;
      }
      if (type.kind !== 'text') return canonical;
      // `COALESCE` and `CASE` refuse to mix national text with other text.
      const national =
        nameOf(type).startsWith('n') && utf8 && (type.length ?? Infinity) <= Math.floor(maxTextBytes / 3);
      return binary(national ? sql`TO_CHAR(${canonical})` : canonical);
    },
    // These conversions raise an error on a value that is too long.
    exact: {
      key(value, type) {
        if (!largeTexts.has(value)) return value;
        if (type.kind === 'binary') return hex(value);
        return nameOf(type) === 'nclob' && !utf8
          ? sql`TO_NCHAR(${value})`
          : sql`SUBSTR('....' || TO_CHAR(${value}), 5)`;
      },
      text: (key) => key,
    },
    plain: ({ kind, fixed }) =>
      ['integer', 'decimal', 'binary'].includes(kind) || (kind === 'text' && !fixed),
    length,
    concat: (texts) => standardSql.concat(texts.map(withNvl)),
    substring: (value, start, length) =>
      sql`SUBSTR4(${headOf(value, start + length - 1, largeTexts.get(value))}, ${start}, ${length})`,
    float: (value) => sql`TO_BINARY_DOUBLE(${value})`,
    shortFloat,
    epoch,
    count,
    sum: (value, { kind }) => sql`SUM(${kind === 'float' ? sql`TO_BINARY_DOUBLE(${value})` : value})`,
    percentile: percentile('PERCENTILE_CONT'),
    limit: (select, rows) => sql`${select} FETCH FIRST ${rows} ROWS ONLY`,
    isNaN: (value, { kind }) => (kind === 'float' ? sql`(${value} = BINARY_DOUBLE_NAN)` : undefined),
    regex,
    // Before version 23, `VALUES` takes one row.
    insert: (table, columns, rows) => rows.flatMap((row) => standardSql.insert(table, columns, [row])),
    hashes: { md5: hash('MD5'), sha256: hash('SHA256') },
    sample: (table, percent) =>
      percent >= 100 ? table : sql`${table} SAMPLE BLOCK (${Math.max(percent, 0.000001)}) SEED (1)`,
    ...(version >= versions.oracle12r2 && {
      estimates: {
        distinct: (value) => sql`APPROX_COUNT_DISTINCT(${value})`,
        percentile: percentile('APPROX_PERCENTILE'),
      },
    }),
    // Over no values it gives 0, where other engines give NULL.
    ...(version >= versions.oracle21 && {
      bitXor: (value) => sql`CASE WHEN COUNT(${value}) > 0 THEN BIT_XOR_AGG(${value}) END`,
    }),
  };
}

/** What every supported server can do. */
export const dialect: Dialect = dialectFor({ version: 0, utf8: false, collations: false });
