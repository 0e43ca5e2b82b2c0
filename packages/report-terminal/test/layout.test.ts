import type { Finding, Run } from '@dq/core';
import { awkwardRun, countResults, resultWith, runWith } from '@dq/fixtures';
import terminal from '@dq/report-terminal';
import stringWidth from 'fast-string-width';
import { expect, test } from 'vitest';

const show = (run: Run, width = 80, more = {}) =>
  String(terminal.render(run, {}, { colour: false, width, verbose: false, ...more }));
const failing = (finding: Finding) => runWith([resultWith({ status: 'fail', findings: [finding] })]);

const long = 'The same long beginning on both sides, which goes on for rather a while, and then ';
const others = Array.from({ length: 12 }, (_, i) => `column_${i}`);
const differing: Finding = {
  title: 'Differing rows',
  columns: ['side', 'id', ...others, 'note'],
  kinds: ['side'],
  rows: [
    ['source', '7', ...others, `${long}apples`],
    ['target', '7', ...others, `${long}pears`],
  ],
  marks: [[14], [14]],
};

test.each([40, 60, 80, 160])('no line is wider than %i columns', (width) => {
  const run = runWith([...awkwardRun().results, ...failing(differing).results, ...countResults(12)]);
  for (const colour of [false, true]) {
    const lines = show(run, width, { colour }).split('\n');
    expect(lines.filter((line) => stringWidth(line) > width)).toEqual([]);
  }
});

test('data cannot send escape codes', () => {
  const text = show(awkwardRun(), 160);
  expect(text).not.toMatch(/[^\P{Cc}\n]/u);
  expect(text).toContain('\\u001b[31mred');
  expect(text).toContain('12345678901234567890');
});

test('a changed value is shown where it differs, however far along and however narrow the screen', () => {
  const text = show(failing(differing), 60);
  expect(text).toMatch(/source +7 .*»….*apples/);
  expect(text).toMatch(/target +7 .*»….*pears/);
  expect(text).toMatch(/\d+ more columns did not fit/);
});

test('a wide summary continues below, under its first column', () => {
  const text = show(
    failing({ title: 'Columns', columns: ['name', ...others], rows: [['id', ...others]] }),
    60,
  );
  for (const name of others) expect(text).toMatch(new RegExp(`^ +id .*${name}`, 'm'));
});

test('NULL, empty and padded text look different, and a histogram is left as it is', () => {
  const rows = [[null], ['NULL'], [''], ['a '], [' ▁█ ']];
  const lines = show(failing({ title: 'Values', columns: ['v'], rows })).split('\n');
  expect(lines.slice(5, 10).map((line) => line.trim())).toEqual(['NULL', '"NULL"', '""', '"a "', '▁█']);
});

test('passes with like findings share a table, which is cut unless verbose', () => {
  const run = runWith(countResults(100).filter(({ status }) => status === 'pass'));
  expect(show(run)).toContain('90 passing checks not shown');
  expect(show(run).match(/Row counts.*/g)).toEqual(['Row counts (20 of 90)']);
  expect(show(run, 80, { verbose: true })).toMatch(/table_98 +103 +103/);
});

test('words and headers wrap before a table is split', () => {
  const columns = ['column', 'source rows', 'target rows', 'cause'];
  const rows = [['email', '4', '5', 'letter case (accept with ignore_case)']];
  const lines = show(failing({ title: 'Causes', columns, rows }), 50).split('\n');
  expect(lines.filter((line) => line.includes('email'))).toEqual([
    expect.stringMatching(/4 +5 +letter case/),
  ]);
  expect(lines.join('')).toContain('ignore_case)');
});

test('a finding that two checks of a table share is shown once', () => {
  const results = ['orders', 'orders', 'items'].map((table) =>
    resultWith({ table, status: 'fail', findings: [{ title: 'Missing', columns: ['name'], rows: [['a']] }] }),
  );
  const [details] = show(runWith(results)).split(/^ +table +checks/m);
  expect(details.match(/FAIL|Missing/g)).toEqual(['FAIL', 'Missing', 'FAIL', 'FAIL', 'Missing']);
});

test('history is a sparkline', () => {
  const trend = ['0', '7', '3'].map((measure) => ({ at: '2026-03-01T00:00:00Z', measure }));
  expect(show(runWith([resultWith({ trend })]))).toContain('All is well. ▁█▄');
});
