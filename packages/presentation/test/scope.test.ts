import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { namesNote } from '@dq/core';
import { dq, folderWith, resultWith, runWith } from '@dq/fixtures';
import { run } from '@dq/library';
import { foldEmpty, scopeLines, summariseTables, tableLabel, verdictOf } from '@dq/presentation';
import { describe, expect, it } from 'vitest';

const orders = 'id,country,at\n1,FR,2026-03-01\n2,US,2026-03-09\n3,US,2026-03-09\n';
const files = { 'a/orders.csv': orders, 'b/orders.csv': orders };
const present = { type: 'not_null', columns: ['id'] };
const runTables = (tables, options = {}) =>
  run({ connections: { a: 'a', b: 'b' }, tables }, { folder: folderWith(files), ...options });
const onA = (own) => ({ connection: 'a', table: 'orders', checks: [present], ...own });

describe('the verdict', () => {
  it('is a bare Passed when nothing was left out', async () => {
    expect(verdictOf(await runTables([onA()])).word).toBe('Passed');
  });

  const against = (type) => ({ checks: [{ type, target: { connection: 'b' } }] });
  it.each([
    ['a filter', { where: 'country = {{c}}' }, /only rows where country = 'US'/],
    ['a query', { query: 'SELECT id FROM orders' }, /the rows of SELECT id FROM orders/],
    [
      'a condition',
      { checks: [present, { ...present, name: 'big', condition: 'id > 1' }] },
      /^big: only rows where id > 1/,
    ],
    [
      'a window',
      { time_filter: { column: 'at', days: 2 } },
      /at in \[2026-03-08T00:00:00Z, 2026-03-10T00:00:00Z\)/,
    ],
    ['counts alone', against('counts_match'), /counts only: values were not compared/],
    ['rows alone', against('rows_match'), /rows only: column types were not compared/],
    ['a schema alone', against('schema_matches'), /schema only: no rows were compared/],
  ])('has limits after %s, which the scope names', async (_, own, line) => {
    const done = await runTables([onA(own)], { taskTs: '2026-03-10', variables: { c: 'US' } });
    expect([done.exitCode, verdictOf(done).word]).toEqual([0, 'Passed with limits']);
    expect(scopeLines(done)).toContainEqual(expect.stringMatching(line));
  });

  it('names the checks that were not selected', async () => {
    const checks = [present, { type: 'unique', columns: ['id'] }];
    const done = await runTables([onA({ checks })], { select: ['unique'] });
    expect(scopeLines(done)[0]).toBe('check left out (not selected): orders.not_null(id)');
  });

  it('does not say that a run of warnings passed its checks', () => {
    expect(verdictOf(runWith([resultWith({ status: 'warn' })])).sentence).toBe(
      'Nothing failed. The check gave a warning.',
    );
  });
});

describe('results that would look alike', () => {
  const above = (value) => ({ type: 'gt', columns: ['id'], value });
  it.each([
    ['connections', [onA(), onA({ connection: 'b' })], ['orders (on a)', 'orders (on b)']],
    ['filters', [onA(), onA({ where: 'id > 1' })], ['orders', 'orders (where id > 1)']],
    [
      'conditions',
      [onA({ checks: [present, { ...present, condition: 'id > 1' }] })],
      ['orders', 'orders (if id > 1)'],
    ],
    ['options', [onA({ checks: [above(0), above(-1)] })], ['orders (value 0)', 'orders (value -1)']],
    ['position', [onA(), onA()], ['orders (#1)', 'orders (#2)']],
  ])('are told apart by their %s', async (_, tables, labels) => {
    expect((await runTables(tables)).results.map(tableLabel)).toEqual(labels);
  });
});

describe('the summary by table', () => {
  const expression = (sql) => ({ type: 'expression', sql });
  const lookUp = {
    type: 'references',
    columns: ['id'],
    target: { connection: 'b', query: 'SELECT 0 AS id FROM orders' },
  };
  const counts = (target, own) => ({ type: 'counts_match', target: { connection: 'b', ...target }, ...own });
  const part = (where) => onA({ where, checks: [counts({ where })] });
  const linesOf = async (tables) => summariseTables((await runTables(tables)).results);
  it.each([
    ['a look-up', [onA({ checks: [present, lookUp] })], ['fail orders']],
    ['a look-up and a comparison', [onA({ checks: [counts(), lookUp] })], ['fail orders']],
    ['entries with other filters', [onA(), part('id > 1')], ['pass orders']],
    ['two connections', [onA(), onA({ connection: 'b' })], ['pass orders (on a)', 'pass orders (on b)']],
    [
      'parts with figures of their own',
      [part('id > 1'), part('id <= 1')],
      ['pass orders (where id > 1)', 'pass orders (where id <= 1)'],
    ],
  ])('has the right lines for %s', async (_, tables, lines) => {
    expect((await linesOf(tables)).map(({ status, label }) => `${status} ${label}`)).toEqual(lines);
  });

  it('has one line for unnamed expressions, which says the one that failed', async () => {
    expect(await linesOf([onA({ checks: [expression('id > 0'), expression('id < 0')] })])).toMatchObject([
      { status: 'fail', label: 'orders', cause: expect.stringMatching(/^expression \(sql id < 0\): /) },
    ]);
  });
});

it('an empty table is reported once', () => {
  const empty = (name, table) => resultWith({ name, table, status: 'fail', details: { empty: true } });
  const folded = foldEmpty([empty('a', 't'), empty('b', 't'), empty('c', 't'), empty('a', 'u')]);
  expect(folded.map(({ table, name }) => `${table} ${name}`)).toEqual(['t a and 2 more checks', 'u a']);
});

it.each(['txt', 'md', 'html', 'xml', 'csv', 'json'])('a .%s report shows the scope', async (extension) => {
  const suite = { connections: { a: 'a' }, tables: [onA({ where: 'id IN (2, 3)' })] };
  const folder = folderWith({ ...files, 'dq.yaml': suite });
  expect((await dq(['run', '--report', `r.${extension}`], folder)).code).toBe(0);
  expect(readFileSync(join(folder, `r.${extension}`), 'utf8')).toContain('only rows where id IN (2, 3)');
});

it('a long scope keeps a line for each topic', () => {
  const paired = ['a', 'b', 'c'].map((table) => ({
    ...namesNote('paired', 'column', [table])[0],
    tables: [],
  }));
  const done = runWith([resultWith({})]);
  const notes = [...paired, { kind: 'reading', text: 'read as Latin-1', tables: [] }];
  expect(scopeLines({ ...done, scope: { ...done.scope, notes } }, 3)).toEqual([
    'column paired inexactly: a (and 2 such notes)',
    'read as Latin-1',
  ]);
});
