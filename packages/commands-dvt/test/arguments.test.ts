import { duckdb } from '@dq/fixtures';
import { type TestTable, useTables } from '@dq/testkit';
import { describe, expect, test } from 'vitest';
import { type Desk, desk } from './support.js';

describe('tables by wildcard and by likeness', () => {
  const named = (...names: string[]): TestTable[] =>
    names.map((name) => ({ name, columns: { id: 'int' }, rows: [[1]] }));
  const source = useTables(duckdb, named('orders', 'customers', 'a.b'));
  const target = useTables(duckdb, named('ORDERS', 'customer', 'a.b'));
  const run = (line: string): ReturnType<Desk['run']> =>
    desk({ s: source(), t: target() }).run(`${line} -sc s -tc t`);

  test('schema.* cannot pass while the target lacks a table', async () => {
    const found = await run('validate column -tbls main.* -fmt json');
    expect(found.rows().map((row) => `${row.source_table_name} ${row.validation_status}`)).toEqual([
      'main.a.b success',
      'main.orders success',
      'main.customers fail',
    ]);
    expect(found).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Only in the target, and left out: main.customer.'),
    });
  });

  test('find-tables prints what --tables-list takes, and names what it left out', async () => {
    const exact = await run('find-tables');
    expect(JSON.parse(exact.stdout)).toContainEqual({
      schema_name: 'main',
      table_name: 'orders',
      target_schema_name: 'main',
      target_table_name: 'ORDERS',
    });
    expect(exact.stderr).toContain('Only in the source, and left out: main.customers.');
    // The Jaro similarity of main.customers and main.customer is 0.976.
    expect(JSON.parse((await run('find-tables -as main -score 0.98')).stdout)).toHaveLength(2);
    const alike = await run('find-tables --allowed-schemas main=main -score 0.97 -iv');
    const found = await run(`validate column -fmt json -tbls ${alike.stdout}`);
    expect([found.rows().length, found.code]).toEqual([3, 0]);
  });
});

test.each([
  ['validate', /Name a command: column, row, schema, custom-query/],
  ['validate column -sc a.csv', /Add --target-conn, and --tables-list/],
  ['validate row -sc a.csv -tc a.csv -tbls a --hash * --concat x', /only one of --hash and --concat/],
  ['validate column -sc a.csv -tc a.csv -tbls a --summ x', /no flag --summ. Did you mean --sum/],
  ['validate column -sc a.csv -tc a.csv -tbls a --m x', /--m could be --min or --max/],
  ['validate column -sc a.csv -tc a.csv -tbls a --sum ""', /--sum needs a value/],
  ['validate column -sc a.csv -tc a.csv -tbls a --sum x y', /y belongs to no flag/],
  ['validate column -sc a.csv -tc b.csv -tbls a --sum nope', /no column nope/],
  ['validate column -sc a.csv -tc a.csv -tbls a --sum * -ec', /would leave no column/],
  ['validate column -sc a.csv -tc a.csv -tbls a -th -1', /--threshold: Expected a percentage/],
  ['validate column -sc a.csv -tc a.csv -tbls a --filters a:b:c', /one predicate, or two/],
  ['validate column -sc a.csv -tc a.csv -tbls []', /--tables-list: This cannot be empty/],
  ['validate schema -sc a.csv -tc a.csv -tbls a -al int32', /allow list has int32 where/],
  [
    'validate column -sc postgres://u:canary-0000@localhost/x -tc a.csv -tbls a -c a.yaml',
    /^dq: A config would show the password/,
  ],
])('%s is an error', async (line, message) => {
  expect(await desk({}, { 'a.csv': 'x\n1\n', 'b.csv': 'x\n1\n' }).run(line)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

test("the help leads with dq's own commands, and each of DVT's has its own", async () => {
  const { run } = desk({});
  expect((await run('--help')).stdout).toMatch(/dq diff.*From\s+DVT:\s+validate,/s);
  expect(await run('-v validate row -h')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('--comparison-fields, -comp-fields COLUMNS'),
  });
});
