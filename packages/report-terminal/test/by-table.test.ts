import type { Run } from '@dq/core';
import { folderWith } from '@dq/fixtures';
import { compare } from '@dq/library';
import terminal from '@dq/report-terminal';
import { beforeEach, expect, test } from 'vitest';

const files = {
  'old/lines.csv': 'a,b,name,note\n1,1,x,p\n1,2,y,q\n2,1,z,r\n',
  'new/lines.csv': 'a,b,name,note\n1,1,X,p\n1,2,Y,q\n2,1,z,\n',
  'old/wider.csv': 'a,b\n1,1\n',
  'new/wider.csv': 'a,b,c\n1,1,1\n',
  'old/lost.csv': 'a,b\n1,1\n',
};

let run: Run;
const show = (width = 160) => terminal.render(run, {}, { colour: false, width, verbose: false });

beforeEach(async () => {
  run ??= await compare('old', 'new', { folder: folderWith(files), key: ['a', 'b'], samples: 1 });
});

test('a migration closes with a line for each table, worst first', () => {
  const [, summary] = show().split(/^ +table +source.*\n/m);
  expect(summary.split('\n', 3).map((line) => line.replace(/ +/g, ' '))).toEqual([
    'FAIL lost is only in source.',
    'FAIL lines 3 3 3 0 0 100% same columns name: letter case, and 1 more cause',
    'FAIL wider 1 1 0 0 0 0% differs column c: only in target',
  ]);
});

test('a missing table takes one line, and a passing count no table', () => {
  expect(
    show()
      .split('Scope')[0]
      .match(/lost|Row counts/g),
  ).toEqual(['lost']);
});

test('every cause has a keyed example, whatever the sample holds', () => {
  expect(show()).toMatch(/note +1 +a value became NULL +r +NULL +a=2, b=1/);
  expect(show()).toContain('Differing rows (1 of 3)');
});

test('a failure starts with its reason', () => {
  expect(show()).toMatch(/FAIL {2}wider {2}rows_match\n +1 column is on one side only/);
});

test.each([40, 80])('the summary fits %i columns', (width) => {
  expect(
    show(width)
      .split('\n')
      .filter((line) => line.length > width),
  ).toEqual([]);
});
