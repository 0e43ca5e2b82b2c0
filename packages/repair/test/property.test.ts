import { csv, duckdb, mariadb, mysql, parquet, postgres, sqlite } from '@dq/fixtures';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { expectMended } from './support.js';

const seed = Number(process.env.DQ_SEED ?? 1);
const runs = Number(process.env.DQ_RUNS ?? 1);

const pieces = [
  'a',
  'A',
  'á',
  ' ',
  '\t',
  '\n',
  '\r\n',
  '\\',
  '\\N',
  "'",
  '"',
  ';',
  '-- ',
  '/*',
  '$$',
  ':x',
  '\\q',
  '%',
  '😀',
  '\x1a',
  'NULL',
];
const text = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 })
  .map((parts) => parts.join(''));
const moment = fc
  .date({ min: new Date('1971-01-01Z'), max: new Date('2037-01-01Z'), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, -1).replace('T', ' ').concat('25'));

const values = {
  text,
  bigint: fc.bigInt(-(2n ** 63n) + 1n, 2n ** 63n - 1n).map(String),
  'decimal(30,6)': fc.bigInt(-(10n ** 23n), 10n ** 23n).map((whole) => `${whole}.000125`),
  double: fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => String(value + 0)),
  boolean: fc.constantFrom('0', '1'),
  date: moment.map((time) => time.slice(0, 10)),
  timestamp: moment,
  timestamptz: moment,
  uuid: fc.uuid(),
  binary: fc.uint8Array({ minLength: 1, maxLength: 6 }).map((bytes) => Buffer.from(bytes).toString('hex')),
  json: fc
    .tuple(text, fc.integer())
    .map(([name, number]) => JSON.stringify({ [name]: [number, name, null] })),
};
const types = Object.keys(values);
const columns = Object.fromEntries(types.map((type, i) => [`c${i}`, type]));
const cells = fc.tuple(...types.map((type) => fc.option(values[type], { freq: 5 })));

const keys = {
  whole: { columns: { id: 'int' }, cells: fc.tuple(fc.integer({ min: -20, max: 20 }).map(String)) },
  // No index, so keys that a collation takes for equal stand side by side.
  text: {
    columns: { id: 'text' },
    cells: fc.tuple(fc.constantFrom('a', 'A', 'á', 'a ', "'", '\\', 'a\nb', null)),
  },
  pair: { columns: { id: 'binary', at: 'timestamp' }, cells: fc.tuple(values.binary, moment) },
};

const fate = fc.constantFrom('equal', 'missing', 'extra', 'changed');

function keyed(name, key) {
  const row = fc.record({
    key: key.cells,
    own: cells,
    other: cells,
    fate,
    changes: fc.subarray([...types.keys()]),
  });
  return fc
    .uniqueArray(row, { minLength: 6, maxLength: 16, selector: (each) => String(each.key) })
    .map((rows) => {
      const table = { name, columns: { ...key.columns, ...columns } };
      const inTarget = ({ own, other, fate, changes }) =>
        own.map((cell, i) => (fate === 'changed' && changes.includes(i) ? other[i] : cell));
      return {
        key: Object.keys(key.columns),
        source: {
          ...table,
          rows: rows.filter(({ fate }) => fate !== 'extra').map((each) => [...each.key, ...each.own]),
        },
        target: {
          ...table,
          rows: rows.filter(({ fate }) => fate !== 'missing').map((each) => [...each.key, ...inTarget(each)]),
        },
      };
    });
}

const keyless = fc
  .array(fc.record({ row: cells, source: fc.nat(3), target: fc.nat(3) }), { minLength: 6, maxLength: 8 })
  .map((rows) => {
    const on = (side) => ({
      name: 'keyless',
      columns,
      rows: rows.flatMap((each) => Array(each[side]).fill(each.row)),
    });
    return { key: [], source: on('source'), target: on('target') };
  });

const scenario = fc.tuple(...Object.entries(keys).map(([name, key]) => keyed(`by_${name}`, key)), keyless);

/** Cuts each decimal to nine whole digits, for an engine that keeps 15 in all. */
function withShortDecimals(table) {
  const place = Object.values(table.columns).indexOf('decimal(30,6)');
  const shorten = (cell) => cell?.replace(/\d*(\d{8}\.)/, (_, end) => `1${end}`) ?? null;
  return { ...table, rows: table.rows.map((row) => row.with(place, shorten(row[place]))) };
}

async function load(engine, tables, isShort) {
  const { connection, drop } = await engine.load(isShort ? tables.map(withShortDecimals) : tables);
  onTestFinished(drop);
  return { engine, connection };
}

const sources = [csv, parquet, duckdb, postgres, mysql, sqlite, sqlite];
const targets = [mysql, postgres, mariadb, duckdb, postgres, sqlite, postgres];
/** Each source and each target once, or with `DQ_RUNS` every pair. */
const pairs = process.env.DQ_RUNS
  ? [...new Set(sources)].flatMap((source) => [...new Set(targets)].map((target) => [source, target]))
  : sources.map((source, i) => [source, targets[i]]);

describe('a script, applied twice, makes the diff pass', () => {
  for (const [i, [from, to]] of pairs.entries()) {
    it.skipIf(from.skip || to.skip)(`from ${from.name} to ${to.name}`, async () => {
      const isShort = [from, to].some(({ decimalDigits }) => decimalDigits === 15);
      for (const tables of fc.sample(scenario, { seed: seed + i, numRuns: runs })) {
        const source = await load(
          from,
          tables.map((table) => table.source),
          isShort,
        );
        const target = await load(
          to,
          tables.map((table) => table.target),
          isShort,
        );
        const options = Object.fromEntries(tables.map(({ key, source }) => [source.name, { key }]));
        const script = await expectMended(source, target, { tables: options });
        expect(script).toContain('COMMIT;');
      }
    });
  }
});
