import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createReadStream, createWriteStream, existsSync, renameSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Benchmark, Contender } from '../benchmark.js';
import { dataFile } from '../data/files.js';
import { saleRows, sales } from '../data/sales.js';
import { compositeKey, noKey, textKey, uuidKey, wide } from '../data/shapes.js';
import { column, oneTo, type Table, withChanges } from '../data/table.js';
import { dqEntry } from '../paths.js';
import { dqDiff, onlyChanged } from '../tools/dq.js';
import { diffly, psqlCopy, qsvDiff } from '../tools/file-peers.js';

const onePercent = (rows: number): number => Math.floor(rows / 100);

const changedCopy = (table: Table, rows: number): Table =>
  withChanges(table, `${table.name}_1pct`, rows, onePercent(rows));

async function gzipped(path: string): Promise<string> {
  const packed = `${path}.gz`;
  if (existsSync(packed)) return packed;
  await pipeline(createReadStream(path), createGzip({ level: 1 }), createWriteStream(`${packed}.partial`));
  renameSync(`${packed}.partial`, packed);
  return packed;
}

interface FilePair {
  format: 'csv' | 'parquet';
  table?(rows: number): Table;
  /** Replaces the target's `numbers`. */
  order?(rows: number): string;
  gzip?: boolean;
  peer?: typeof diffly;
}

function fileDiff({ format, table = sales, order, gzip, peer = diffly }: FilePair): Benchmark['prepare'] {
  return async ({ rows }) => {
    const original = table(rows);
    const copy = { ...changedCopy(original, rows), ...(order && { numbers: order(rows) }) };
    const write = (each: Table): Promise<string> =>
      gzip ? dataFile(each, format).then(gzipped) : dataFile(each, format);
    const [source, target] = [await write(original), await write(copy)];
    const { key } = original;
    const count = onePercent(rows);
    const expected = key.length
      ? onlyChanged(rows, count)
      : { sourceRows: rows, changed: 0, onlySource: count, onlyTarget: count };
    const flags = key.length ? ['--key', key.join()] : [];
    return { dq: dqDiff([source, target, ...flags], expected), peer: peer(source, target, key, expected) };
  };
}

function multiLine(rows: number): Table {
  const table = sales(rows, 'multi_line');
  const remark = column('remark', 'text', `'Said "yes", then' || chr(10) || 'left: ' || i`);
  return { ...table, columns: [...table.columns, remark] };
}

const shapes: Record<string, Omit<FilePair, 'format'> & { rows?: number; csvOnly?: boolean }> = {
  shuffled: { order: (rows) => `${oneTo(rows)} ORDER BY hash(i), i` },
  'text-key': { table: textKey },
  'uuid-key': { table: uuidKey },
  'composite-key': { table: compositeKey },
  'no-key': { table: noKey },
  wide: { table: wide, rows: 100_000 },
  'multi-line': { table: multiLine, csvOnly: true },
  gzip: { gzip: true, csvOnly: true },
};

const shapeBenchmarks = (['csv', 'parquet'] as const).flatMap((format) =>
  Object.entries(shapes)
    .filter(([, { csvOnly }]) => format === 'csv' || !csvOnly)
    .map(([name, shape]) => ({
      name: `file-shapes-${format}-${name}`,
      about: `Two ${format} files, 1% changed: ${name}`,
      rows: shape.rows ?? 1_000_000,
      target: { speedup: 1 },
      prepare: fileDiff({ ...shape, format }),
    })),
);

/** Writes to a file, as psql does. The lines are counted apart from the timed run. */
function dqQuery(url: string, format: string, folder: string, lines: number): Contender {
  const command = [process.execPath, dqEntry, 'query', url, 'SELECT * FROM sales', '--format', format];
  return {
    label: 'dq',
    command: ['sh', '-c', 'exec "$@" > query.out', 'sh', ...command],
    verify: () =>
      assert.equal(
        Number.parseInt(execFileSync('wc', ['-l', 'query.out'], { cwd: folder, encoding: 'utf8' }), 10),
        lines,
      ),
  };
}

const queryBenchmarks = Object.entries({ csv: 1, json: 2 }).map(
  ([format, otherLines]): Omit<Benchmark, 'rows'> => ({
    name: `query-${format}`,
    about: `dq query of a whole table as ${format}, beside psql's export`,
    target: { speedup: 1 / 1.5, megabytes: 400 },
    async prepare({ rows, postgres, folder }) {
      const url = await postgres('source', [sales(rows)]);
      return { dq: dqQuery(url, format, folder, rows + otherLines), peer: psqlCopy(url, 'sales', rows) };
    },
  }),
);

const onSales: Omit<Benchmark, 'rows'>[] = [
  {
    name: 'files-csv',
    about: 'CSV to CSV, 1% changed',
    target: { speedup: 4, megabytes: 400 },
    prepare: fileDiff({ format: 'csv' }),
  },
  {
    name: 'files-qsv',
    about: 'CSV to CSV, 1% changed, beside qsv diff',
    target: { speedup: 4, megabytes: 400 },
    prepare: fileDiff({ format: 'csv', peer: qsvDiff }),
  },
  {
    name: 'files-parquet',
    about: 'Parquet to Parquet, 1% changed',
    target: { speedup: 3, megabytes: 2000 },
    prepare: fileDiff({ format: 'parquet' }),
  },
  {
    name: 'files-export',
    about: "PostgreSQL to CSV, 1% changed, beside psql's export of the table",
    target: { speedup: 1 / 2, megabytes: 400 },
    async prepare({ rows, postgres }) {
      const url = await postgres('source', [sales(rows)]);
      const file = await dataFile(changedCopy(sales(rows), rows), 'csv');
      return {
        dq: dqDiff([url, file, '--table', 'sales=sales_1pct'], onlyChanged(rows, onePercent(rows))),
        peer: psqlCopy(url, 'sales', rows),
      };
    },
  },
  {
    name: 'every-row',
    about: 'PostgreSQL to PostgreSQL, every row changed, beside dq at 1% changed',
    target: { speedup: 1 / 3, megabytes: 400 },
    async prepare({ rows, postgres }) {
      const source = await postgres('source', [sales(rows)]);
      async function against(copy: Table, changed: number): Promise<Contender> {
        const target = await postgres('target', [copy]);
        return dqDiff([source, target, '--table', `sales=${copy.name}`], onlyChanged(rows, changed));
      }
      return {
        dq: await against(withChanges(sales(rows), 'sales_all', rows, rows), rows),
        peer: { ...(await against(changedCopy(sales(rows), rows), onePercent(rows))), label: 'dq at 1%' },
      };
    },
  },
  ...queryBenchmarks,
];

export const benchmarks: Benchmark[] = [
  ...onSales.map((benchmark) => ({ ...benchmark, rows: saleRows })),
  ...shapeBenchmarks,
];
