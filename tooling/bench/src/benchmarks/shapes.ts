import type { Benchmark } from '../benchmark.js';
import { orders } from '../data/orders.js';
import { compositeKey, floats, noKey, textKey, uuidKey, wide } from '../data/shapes.js';
import { oneTo, type Table, withChanges } from '../data/table.js';
import { type Difference, dqDiff, onlyChanged } from '../tools/dq.js';
import { downloadAll, fineSegments, reladiff, reladiffMultiset } from '../tools/reladiff.js';

const changes = 100;

/** A table diffed between two PostgreSQL databases. Unless it says otherwise, 100 rows have changed. */
interface Shape {
  name: string;
  about: string;
  rows?: number;
  source(rows: number): Table;
  target?(source: Table, rows: number): Table;
  expected?(rows: number): Difference;
  speedup?: number;
  /** reladiff's best settings for this shape. */
  tuning: string[];
}

const changed = (source: Table, rows: number): Table => withChanges(source, source.name, rows, changes);

const shapes: Shape[] = [
  {
    name: 'missing-extra',
    about: 'one row in 10,000 missing, and 100 extra',
    source: (rows) => orders(rows, 'missing_extra'),
    target: (source, rows) => ({
      ...source,
      numbers: `${oneTo(rows + 100)} WHERE i > ${rows} OR i % 10000 <> 1`,
    }),
    expected: (rows) => ({
      sourceRows: rows,
      changed: 0,
      onlySource: Math.ceil(rows / 10_000),
      onlyTarget: 100,
    }),
    tuning: fineSegments,
  },
  { name: 'text-key', about: 'a text key', source: textKey, tuning: fineSegments },
  { name: 'uuid-key', about: 'a UUID key', source: uuidKey, tuning: fineSegments },
  { name: 'composite-key', about: 'a key of two columns', source: compositeKey, tuning: fineSegments },
  {
    name: 'no-key',
    about: 'no key, and duplicate rows',
    source: noKey,
    expected: (rows) => ({ sourceRows: rows, changed: 0, onlySource: changes, onlyTarget: changes }),
    tuning: downloadAll,
  },
  {
    name: 'shuffled',
    about: 'a target in another physical order',
    source: (rows) => orders(rows, 'shuffled'),
    target: (source, rows) => ({ ...changed(source, rows), numbers: `${oneTo(rows)} ORDER BY hash(i), i` }),
    tuning: downloadAll,
  },
  { name: 'wide', about: '200 columns', rows: 100_000, source: wide, tuning: downloadAll },
  { name: 'floats', about: 'floating-point columns', source: floats, tuning: downloadAll },
  {
    name: 'small',
    about: '1,000 rows',
    rows: 1000,
    speedup: 1 / 1.25,
    source: (rows) => orders(rows, 'small'),
    tuning: [],
  },
];

export const benchmarks: Benchmark[] = shapes.map((shape) => ({
  name: `shapes-${shape.name}`,
  about: `PostgreSQL to PostgreSQL, ${shape.about}`,
  rows: shape.rows ?? 1_000_000,
  target: { speedup: shape.speedup ?? 1, megabytes: 400 },
  async prepare(bench) {
    const { rows } = bench;
    const table = shape.source(rows);
    const source = { url: await bench.postgres('source', [table]), table: table.name };
    const target = {
      ...source,
      url: await bench.postgres('target', [(shape.target ?? changed)(table, rows)]),
    };
    const expected = shape.expected?.(rows) ?? onlyChanged(rows, changes);
    const job = { source, target, tuning: shape.tuning };
    return {
      dq: dqDiff([source.url, target.url, '--table', table.name], expected),
      peer:
        table.key.length > 0
          ? reladiff({ ...job, key: table.key }, expected)
          : reladiffMultiset({ ...job, key: ['customer_id'] }, expected),
    };
  },
}));
