import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Result } from '@dq/core';
import { loadSuite, runSuites, type Suite } from '@dq/core/host';
import { csv, dq, folderWith, mysql, onEachEngine, parquet, postgres, repository } from '@dq/fixtures';
import { type TestTable, type TestValue, useTables } from '@dq/testkit';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { times } from './support.js';

const columns = {
  id: 'int',
  customer_id: 'int',
  status: 'varchar(20)',
  amount: 'decimal(12,2)',
  quantity: 'int',
  email: 'varchar(80)',
  sku: 'varchar(20)',
  approved_by: 'varchar(20)',
  coupon: 'varchar(20)',
  created_at: 'timestamp',
};
type Order = Record<keyof typeof columns, TestValue>;

const hoursAgo = (hours: number): string =>
  new Date(Date.now() - hours * 3.6e6).toISOString().slice(0, 19).replace('T', ' ');

/** Two random halves of 1,200 orders. */
function halves(seed: number): [Order[], Order[]] {
  const draws = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 12_000 });
  const below = (limit: number): number => (draws.pop() ?? 0) % limit;
  const both: [Order[], Order[]] = [[], []];
  for (let id = 1; id <= 1200; id++) {
    both[below(2)]?.push({
      id,
      customer_id: 1 + below(60),
      status: ['new', 'paid', 'paid', 'shipped', 'on ${HOLD}'][below(5)] ?? '',
      amount: (5 * 40 ** (below(1000) / 1000)).toFixed(2),
      quantity: 1 + below(9),
      email: `buyer${below(5000)}@example.com`,
      sku: `${['MUG', 'TEA', 'POT'][below(3)]}-${100 + below(900)}`,
      approved_by: ['Okonkwo', 'Lindqvist'][id % 2] ?? '',
      coupon: below(10) ? `save ${id}` : null,
      created_at: hoursAgo(1201 - id),
    });
  }
  return both;
}

const customers: TestTable = {
  name: 'customers',
  columns: { id: 'int', name: 'varchar(20)', gender: 'varchar(9)', salary: 'int', c5: 'varchar(20)' },
  rows: times(60, (i) => [
    i + 1,
    `Zed${'xyz'[i % 3]}`,
    i % 2 ? 'female' : 'male',
    71_234 + i,
    i % 2 ? 'Brandt' : 'Vogel',
  ]),
};

const ordersOf = (name: string, orders: Order[]): TestTable => ({
  name,
  columns,
  rows: orders.map(Object.values),
});

const one =
  (change: Partial<Order>) =>
  (orders: Order[]): Order[] =>
    orders.map((order, i) => (i === 7 ? { ...order, ...change } : order));

/** Each kind of fault, and the check that should catch it. */
const faults: [string, (orders: Order[]) => Order[]][] = [
  ['not_null(status)', one({ status: null })],
  ['unique(id)', (orders) => one({ id: orders[0]?.id })(orders)],
  ['one_of(status)', one({ status: 'Paid' })],
  ['format(email)', one({ email: 'buyer at example.com' })],
  ['matches(sku)', one({ sku: 'mug100' })],
  ['between(amount)', one({ amount: -20 })],
  ['between(quantity)', one({ quantity: 500 })],
  ['between(created_at)', one({ created_at: '1970-01-01 00:00:00' })],
  ['references(customer_id)', one({ customer_id: 61 })],
  ['row_count', (orders) => orders.slice(-200)],
  ['freshness(created_at)', (orders) => orders.map((order) => ({ ...order, created_at: hoursAgo(24 * 20) }))],
  ['not_null(coupon)', (orders) => orders.map((order, i) => (i % 2 ? order : { ...order, coupon: null }))],
];

onEachEngine(
  'a suite that dq suggest wrote from one half of a table',
  (engine) => {
    const [first, second] = halves(engine.name.length);
    const spoilt = faults.map(([, plant], i) => ordersOf(`spoilt${i}`, plant(second)));
    const loaded = useTables(engine, [
      ordersOf('orders', first),
      ordersOf('other', second),
      customers,
      ...spoilt,
    ]);
    let text: string;
    let password: string;
    let suite: Suite;

    beforeAll(async () => {
      const connection = loaded();
      const source = typeof connection === 'string' ? connection : String(connection.path);
      const cwd = mkdtempSync(join(tmpdir(), 'test-dq-'));
      const { code, stderr } = await dq(
        ['suggest', source, '--table', 'orders', '--table', 'customers'],
        cwd,
      );
      expect([code, stderr]).toEqual([0, expect.stringContaining('dq run')]);
      text = readFileSync(join(cwd, 'dq.yaml'), 'utf8');
      password = URL.canParse(source) ? new URL(source).password : '';
      const env = { DQ_SOURCE_PASSWORD: password };
      suite = await loadSuite(join(cwd, 'dq.yaml'), { hosts: [join(repository, 'apps/cli')], env });
      return () => rmSync(cwd, { recursive: true });
    });

    async function notPassing(table: string): Promise<Result[]> {
      const tables = suite.tables.map((entry) => (entry.table === 'orders' ? { ...entry, table } : entry));
      const { results } = await runSuites([
        { ...suite, tables: table === 'other' ? tables : tables.slice(0, 1) },
      ]);
      // With no history yet, `stable` judges nothing.
      return results.filter(({ check, status }) => status !== (check === 'stable' ? 'skipped' : 'pass'));
    }

    test('holds no personal value and no password', () => {
      expect(text).not.toMatch(/buyer|Okonkwo|Zed|female|712|Brandt/);
      if (password) expect(text).not.toContain(password);
    });

    test('has a reason above each check', () => {
      expect(text.match(/^ +# .+\n +- \{/gm)).toHaveLength(text.match(/- \{/g)?.length ?? -1);
    });

    test('passes on the other half', async () => {
      expect(await notPassing('other')).toEqual([]);
    });

    test.each(faults.map(([name], i) => [name, `spoilt${i}`]))(
      'catches a fault with %s',
      async (name, table) => {
        expect(await notPassing(table)).toContainEqual(expect.objectContaining({ name, status: 'fail' }));
      },
    );
  },
  [csv, parquet, postgres, mysql],
);

test('a rule that nearly holds gets a threshold, and one that does not is left out', async () => {
  const rows = Array.from({ length: 300 }, (_, i) => `${i},${i ? `u${i}@example.com` : 'nobody'},${i % 9}\n`);
  const cwd = folderWith({
    'data/users.csv': `id,email,team_id\n${rows.join('')}`,
    'data/teams.csv': 'id\n1\n2\n',
  });
  const { code, stdout } = await dq(['suggest', 'data', '--out', 'suites/a.yaml'], cwd);
  expect(code).toBe(0);
  expect(stdout).toMatch(/Tried and left out[\s\S]*references\(team_id\)/);
  const text = readFileSync(join(cwd, 'suites/a.yaml'), 'utf8');
  expect(text).toMatch(/format: email, threshold: [\d.]+%/);
  expect(text).not.toContain('references');
  expect((await dq(['run', 'suites/a.yaml'], cwd)).code).toBe(0);
});

test('suggest prints on request, and never overwrites', async () => {
  const cwd = folderWith({ 'a.csv': 'id\n1\n2\n' });
  const { stdout } = await dq(['suggest', 'a.csv', '--out', '-'], cwd);
  expect(stdout).toMatch(/^# Written by dq suggest[\s\S]*type: unique/);
  expect(existsSync(join(cwd, 'dq.yaml'))).toBe(false);
  writeFileSync(join(cwd, 'dq.yaml'), '# mine\n');
  expect(await dq(['suggest', 'a.csv'], cwd)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--out'),
  });
  expect(readFileSync(join(cwd, 'dq.yaml'), 'utf8')).toBe('# mine\n');
});
