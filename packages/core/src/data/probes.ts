import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import { type ColumnType, isExact, type TypeShape } from '../contracts/column-type.js';
import type { Cell } from '../contracts/connector.js';
import type { Status } from '../contracts/result.js';
import type { Database, Table } from '../contracts/table.js';
import { oneIf } from '../sql/fragments.js';
import { portableRegex } from '../sql/regex.js';
import { type Sql, sql } from '../sql/tag.js';
import { messageOf } from '../support/errors.js';
import { plural } from '../support/numbers.js';
import { decodeRows } from './lines.js';
import { exactText, textOf } from './values.js';

/** One thing that dq relies on, tried on a live connection. `skipped` is something that the engine lacks. */
export interface Probe {
  name: string;
  status: Exclude<Status, 'warn'>;
  message: string;
}

type ProbeOutcome = Omit<Probe, 'name'>;

/** An expression, and the cell that it must give. */
type Case = [expression: Sql, expected: string];

/** Selects literals, and no table. */
interface LiteralSelector {
  database: Database;
  select(values: Sql[]): Sql;
  /** A relation of one row, whose only column holds `value`. */
  open(value: Sql): Promise<Table>;
  /** What `dialect.text` gives for a column that holds `value`. */
  text(value: string): Sql;
}

const maxProbesAtOnce = 4;
const floatDigits = 15;
const textType: ColumnType = { kind: 'text', native: 'varchar', length: 100 };
const awkward = [
  "it's",
  'a"b',
  'a\\b',
  '\\N',
  'a\tb',
  'a\\\nb',
  'a\r\nb',
  'end ',
  '--;?:a$1%',
  'crème',
  'a😀',
];

const samples: [name: string, type: TypeShape, text: string][] = [
  ['boolean', { kind: 'boolean' }, '1'],
  ['integer', { kind: 'integer', bits: 64 }, '-9007199254740993'],
  ['decimal', { kind: 'decimal', precision: 9, scale: 2 }, '-0.25'],
  ['wide decimal', { kind: 'decimal', precision: 28, scale: 4 }, '123456789012345678901234.5678'],
  ['float', { kind: 'float', bits: 64 }, '0.30000000000000004'],
  ['date', { kind: 'date' }, '2024-02-29'],
  ['time', { kind: 'time', precision: 6 }, '23:59:50.5'],
  ['timestamp', { kind: 'timestamp', precision: 6 }, '2024-03-10 02:30:00.00001'],
  ['zoned timestamp', { kind: 'timestamp', precision: 6, zoned: true }, '2023-07-10 08:15:00'],
  ['uuid', { kind: 'uuid' }, '00aa00aa-00aa-40aa-80aa-00aa00aa00aa'],
  ['binary', { kind: 'binary' }, '005c0afe'],
];

const searches: [pattern: string, text: string, found: boolean][] = [
  ['\\d{2}', 'a77b', true],
  ['^\\d+$', 'dd', false],
  ['^a$', 'A', false],
  ['^a$', 'a\n', false],
  ['^a.$', 'a😀', true],
  ['^[a\\-c]$', 'b', false],
  ['^[\\]\\\\]+$', ']\\', true],
];

const skipped = (message: string): ProbeOutcome => ({ status: 'skipped', message });

function compareCells(found: Cell[] | undefined, expected: string[], message: string): ProbeOutcome {
  const wrong = expected.findIndex((cell, i) => found?.[i] !== cell);
  if (wrong < 0) return { status: 'pass', message };
  const [want, got] = [expected[wrong], found?.[wrong] ?? null].map((cell) => JSON.stringify(cell));
  const place = expected.length > 1 ? ` in case ${wrong + 1}` : '';
  return { status: 'fail', message: `Expected ${want}${place}, but got ${got}.` };
}

async function expectAll(
  { database, select }: LiteralSelector,
  cases: Case[],
  message: string,
): Promise<ProbeOutcome> {
  const [row] = await database.query(select(cases.map(([expression]) => expression)));
  return compareCells(
    row,
    cases.map(([, expected]) => expected),
    message,
  );
}

async function createSelector(database: Database): Promise<LiteralSelector> {
  const { dialect } = database;
  let refusal: unknown;
  // Engines differ in how they select from nothing.
  for (const from of ['', ' FROM DUAL', ' FROM (VALUES (1)) dq_one (dq_n)']) {
    const select = (values: Sql[]): Sql => sql`SELECT ${sql.numbered('dq_', values).list}${sql.raw(from)}`;
    try {
      await database.query(select([sql`1`]));
    } catch (error) {
      refusal ??= error;
      continue;
    }
    return {
      database,
      select,
      open: (value) => database.open({ query: select([value]).render(dialect) }),
      // A bare literal is fixed-width text to some engines. A function's result is not.
      text: (value) => dialect.text(dialect.substring(sql`${value}`, 1, 100), textType),
    };
  }
  throw refusal;
}

async function probeExport({ database, select, text }: LiteralSelector): Promise<ProbeOutcome> {
  const rows: Cell[][] = [];
  for await (const batch of decodeRows(database.export(select(awkward.map(text))))) rows.push(...batch);
  return compareCells(rows[0], awkward, 'Streamed rows arrive unchanged.');
}

async function probeComparison(selector: LiteralSelector): Promise<ProbeOutcome> {
  const table = await selector.open(sql`1`);
  const exact = (text: Sql): Sql => exactText(table, text, textType);
  const cases = ['e', 'E', 'é', 'e '].map(
    (other): Case => [
      oneIf(sql`${exact(selector.text(other))} = ${exact(sql`${'e'}`)}`),
      other === 'e' ? '1' : '0',
    ],
  );
  return expectAll(selector, cases, 'Case, accents and final blanks count.');
}

async function probeType(
  { database, open }: LiteralSelector,
  shape: TypeShape,
  sample: string,
): Promise<ProbeOutcome> {
  const { dialect } = database;
  const native = dialect.nativeType?.(shape) ?? shape.kind;
  const stored = dialect.columnType(native);
  // A dialect may create a type under a shorter name than its catalogue gives back.
  const type = stored.kind === 'other' ? { ...shape, native } : stored;
  const storedAsNumber = isExact(type) && ['boolean', 'integer'].includes(shape.kind);
  if (type.kind !== shape.kind && !storedAsNumber) return skipped('The engine has no such type.');
  if (type.loose && type.kind === 'decimal' && (shape.precision ?? 0) > floatDigits)
    return skipped(`The engine stores a decimal as a float, which keeps about ${floatDigits} digits.`);
  const value = type.kind === 'timestamp' && (type.precision ?? 6) < 5 ? sample.slice(0, 19) : sample;
  const table = await open(dialect.typed(value, type));
  const [row] = await database.query(
    sql`SELECT ${textOf(table, table.column('dq_0'))} AS dq_text ${table.rows()}`,
  );
  const found = row?.map((cell) => (type.kind === 'float' && cell ? String(Number(cell)) : cell));
  return compareCells(found, [value], value);
}

function probeHash(selector: LiteralSelector, name: string, hash: (text: Sql) => Sql): Promise<ProbeOutcome> {
  const cases = ['è', 'a😀', 'end '].map((value): Case => {
    const digest = createHash(name).update(value).digest('hex');
    return [hash(selector.text(value)), String(BigInt(`0x${digest.slice(-15)}`))];
  });
  // A server may have a hash switched off. Diffs then use another, or stream.
  return expectAll(selector, cases, 'Checksums agree with other engines.').catch((error: unknown) =>
    skipped(`The server refuses it, so diffs do without: ${messageOf(error)}`),
  );
}

async function probeRegex(selector: LiteralSelector): Promise<ProbeOutcome> {
  const { regex } = selector.database.dialect;
  if (!regex) return skipped('The server has no regular expressions.');
  const cases = searches.map(
    ([pattern, text, found]): Case => [
      oneIf(regex.matches(selector.text(text), portableRegex(pattern, regex.flavour))),
      found ? '1' : '0',
    ],
  );
  return expectAll(selector, cases, 'Patterns mean what they mean elsewhere.');
}

/**
 * Tries, on literals, what checks and diffs assume of a connector: escaping, exact comparison, canonical text,
 * hashes and regular expressions. It reads no table's rows, and rejects only if no query runs at all.
 */
export async function probeDatabase(database: Database): Promise<Probe[]> {
  const selector = await createSelector(database);
  const { length, hashes = {} } = database.dialect;
  const onAwkward = (toCase: (value: string) => Case, message: string) => (): Promise<ProbeOutcome> =>
    expectAll(selector, awkward.map(toCase), message);
  const probes: Record<string, () => Promise<ProbeOutcome>> = {
    catalogue: async () => ({
      status: 'pass',
      message: `${plural((await database.listTables()).length, 'table')} in sight.`,
    }),
    escaping: onAwkward((value) => [selector.text(value), value], 'Quotes, backslashes and emoji survive.'),
    export: () => probeExport(selector),
    comparison: () => probeComparison(selector),
    length: onAwkward(
      (value) => [length(selector.text(value)), `${[...value].length}`],
      'It counts characters.',
    ),
    regex: () => probeRegex(selector),
  };
  for (const [name, shape, sample] of samples) probes[name] = () => probeType(selector, shape, sample);
  for (const [name, hash] of Object.entries(hashes)) probes[name] = () => probeHash(selector, name, hash);
  if (Object.keys(hashes).length === 0)
    probes.hash = async () => skipped('There is none, so diffs stream rows.');

  const attempt = ([name, probe]: [string, () => Promise<ProbeOutcome>]): Promise<Probe> =>
    probe().then(
      (outcome) => ({ name, ...outcome }),
      (error: unknown) => ({ name, status: 'error', message: messageOf(error) }),
    );
  const limit = pLimit(maxProbesAtOnce);
  return Promise.all(Object.entries(probes).map((entry) => limit(attempt, entry)));
}
