import { resultWith, runWith } from '@dq/fixtures';

export const compared = (table, { changed = 0, missing = 0 }, own = {}) =>
  resultWith({
    id: table,
    table,
    name: 'rows',
    connection: 'old',
    target: { connection: 'new', table },
    status: changed + missing ? 'fail' : 'pass',
    brief: {
      rows: { source: 1000, target: 1000 - missing },
      differences: { compared: 1000, changed, missing, extra: 0, accepted: 0 },
    },
    ...own,
  });

const filler = Array.from({ length: 12 }, (_, i) => `a_rather_long_column_${i}`);
const line = (side, id, name) => [side, '7', id, ...filler.map(() => 'the same on both sides'), name];

const differing = {
  title: 'Differing rows',
  columns: ['side', 'order_id', 'line', ...filler, 'name'],
  kinds: ['side', 'key', 'key'],
  rows: [
    line('source', '1', 'Caf\u00e9'),
    line('target', '1', 'Cafe\u0301'),
    line('only in source', '2', 'needle'),
  ],
  marks: [[15], [15], []],
  total: 90,
  total_pairs: 40,
  rest: 'Ask for the rest.',
};

export function migrationRun() {
  const run = runWith([
    compared('fine', {}),
    compared('lines', { changed: 40, missing: 10 }, { findings: [differing] }),
    compared('emptied', { missing: 1000 }),
    compared('lost', { missing: 1 }, { brief: { alone: true, reason: 'only in old' } }),
  ]);
  const connections = [
    { name: 'old', engine: 'MySQL', host: 'a.example:3306', database: 'shop' },
    { name: 'new', engine: 'PostgreSQL', host: 'b.example:5432', database: 'store' },
  ];
  const notes = [
    {
      kind: 'left_out',
      object: 'table',
      names: ['log', 'tmp'],
      text: 'left out (rebuilt): log…',
      tables: [],
    },
    { kind: 'leniency', name: 'accept', text: '2 differences accepted: known', tables: ['fine'] },
  ];
  return { ...run, scope: { ...run.scope, connections, notes } };
}

export function historyRun() {
  const trend = [
    ['01', '0.01', 'pass'],
    ['02', '0.02', 'pass'],
    ['18', '0.06796116504854368932', 'fail'],
  ].map(([day, measure, status]) => ({
    at: `2026-03-${day}T00:00:00Z`,
    measure,
    status,
    high: '0.05',
    unit: 'share',
  }));
  const groups = [{ id: 'g', name: 'country=FR', key: ['FR'], status: 'fail', message: 'Too many.', trend }];
  const failing_rows_sql = 'SELECT * FROM orders WHERE email IS NULL';
  return runWith([resultWith({ status: 'fail', trend, groups, failing_rows_sql, sql: ['SELECT count(*)'] })]);
}

export function profileRun() {
  const bins = [2999, 0, 1].map((rows, i) => ({ from: `${i * 10}`, to: `${i * 10 + 9}`, rows }));
  const distinct = ['≈1,000', '≈2', '≈15,161', '3', '4', '5', '6', '7', '8'];
  const findings = [
    {
      title: 'Columns',
      columns: ['column', 'distinct'],
      kinds: ['column', 'estimate'],
      rows: distinct.map((count, i) => [`c${i}`, count]),
    },
    { title: 'Ranges', columns: ['column', 'max'], kinds: ['column'], rows: [['c0', '29']] },
    {
      title: 'Spread',
      columns: ['column', 'bars'],
      kinds: ['column'],
      rows: [['c0', '█ ▁']],
      histograms: [{ bins, estimated: false }],
    },
    {
      title: 'Top',
      columns: ['column', 'value', 'rows', 'share'],
      kinds: ['column', 'category'],
      rows: [['c1', 'yes', '2,250', '75%']],
    },
  ];
  return runWith([resultWith({ findings })]);
}
