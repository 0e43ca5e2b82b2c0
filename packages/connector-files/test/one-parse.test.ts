import { csv, folderWith } from '@dq/fixtures';
import { runOn } from '@dq/testkit';
import { describe, expect, it } from 'vitest';
import files from '../src/index.js';

/** Surveys every row before it plans, and runs each statement alone. */
const careful = {
  ...files,
  connect: async (...given) => ({ ...(await files.connect(...given)), guess: undefined, measure: undefined }),
};

const usual = Array.from({ length: 2500 }, (_, i) => [
  `${i + 1}`,
  `${i % 90}.25`,
  '2024-01-03',
  'some words',
]);
const names = ['id', 'amount', 'day', 'note'];
const formats = {
  csv: (rows) => [names, ...rows].map((row) => `${row.join(',')}\n`).join(''),
  jsonl: (rows) =>
    rows.map((row) => `${JSON.stringify(Object.fromEntries(row.map((v, i) => [names[i], v])))}\n`).join(''),
};

const checks = [
  { type: 'unique', columns: ['id'] },
  { type: 'between', columns: ['amount'], min: 0, max: 89.25 },
  { type: 'sum', columns: ['amount'], min: 0 },
  { type: 'gte', columns: ['day'], value: '2024-01-01' },
  { type: 'distinct_count', columns: ['note'], max: 1 },
];

async function run(last, entry = {}, plugins = [], format = 'csv', more = {}) {
  const log: string[] = [];
  const folder = folderWith({ [`t.${format}`]: formats[format]([...usual, last.split(',')]) });
  const { results } = await runOn(
    [csv],
    {
      plugins,
      connections: { files: folder },
      tables: [{ table: 't', checks, ...entry }],
      ...more,
    },
    { log: (line) => log.push(line) },
  );
  const statements = log.filter((line) => /read_(csv|json)\(/.test(line) && !line.includes('LIMIT'));
  const spared = log.map((line) => Number(/(\d+) statements share one read/.exec(line)?.[1] ?? 1) - 1);
  const answers = results.map(({ status, measure, message, details, scope }) => {
    return { status, measure, message, details, notes: scope.notes };
  });
  return { results, answers, parses: spared.reduce((left, count) => left - count, statements.length) };
}

describe('a file is parsed once', () => {
  it.each([
    ['for types, measures and unique', {}, 'csv'],
    ['under a filter', { where: 'amount > 1' }, 'csv'],
    ['in JSON Lines, once its keys are known', {}, 'jsonl'],
  ])('%s', async (_, entry, format) => {
    const { answers, parses } = await run('7,1.5,2024-02-01,other', entry, [], format);
    expect(parses).toBe(1);
    expect(answers).toEqual((await run('7,1.5,2024-02-01,other', entry, [careful], format)).answers);
  });
});

describe('the first rows change no answer', () => {
  it.each([
    ['more decimal places', '0,89.251,2024-01-03,x'],
    ['more digits', '99999999999999999999,12345678901234567890.5,2024-01-03,x'],
    ['an exponent', '1e3,1e1,2024-01-03,x'],
    ['words', 'one,n/a,soon,x'],
    ['a sign and padding', '+7, 1.5,2024-01-03 ,x'],
    ['a zero before a key', '07,01.5,2024-01-03,x'],
    ['an ambiguous date', '0,1.5,01/02/2024,x'],
    ['an offset', '0,1.5,2024-01-01 00:30:00+01,x'],
    ['a short row', '0,1.5'],
  ])('before %s', async (_, last) => {
    expect((await run(last)).answers).toEqual((await run(last, {}, [careful])).answers);
  });

  it.each([
    ['a filter leaves the odd row out', '0,1.5,01/02/2024,x', { where: 'id > 0' }],
    ['a filter reads the odd cell', '0,0.001,2024-01-03,x', { where: 'amount > 0' }],
    [
      'SQL cannot use the odd cell',
      '0,n/a,2024-01-03,x',
      { checks: [{ type: 'expression', sql: 'amount < 99' }] },
    ],
    [
      'planning fails on the first rows',
      '0,1.5,2024-01-03,7',
      { checks: [{ type: 'expression', sql: "amount <> '1.255'" }, checks[2]] },
    ],
  ])('where %s', async (_, last, entry) => {
    expect((await run(last, entry)).answers).toEqual((await run(last, entry, [careful])).answers);
  });
});

it.each([
  ['small', 'x', 1],
  ['large', 'x'.repeat(4000), 2],
])(
  'counts as repeats only the cells that are spelt alike, among words in a %s file',
  async (_, padding, statements) => {
    const cells = [
      '1',
      '01',
      '+1',
      ' 1',
      '1.0',
      '1e0',
      '0',
      '-0',
      '-1',
      '-65',
      '0x1',
      'a',
      '9'.repeat(19),
      '1_0',
      '10',
    ];
    const lines = [...cells, ...cells, '2', 'A', '', ''].map((cell) => `${cell},${padding}\n`);
    const connections = { files: folderWith({ 't.csv': `v,w\n${lines.join('')}` }) };
    const tables = [{ checks: [{ type: 'unique', columns: ['v'] }] }];
    const { results } = await runOn([csv], { connections, tables });
    expect(results[0]?.details.failed).toBe(cells.length);
    expect(results[0]?.statements).toHaveLength(statements);
  },
);

it('fails only the check whose SQL fails in a shared read', async () => {
  const entry = { checks: [checks[0], checks[2], { type: 'expression', sql: 'CAST(note AS INT) > 0' }] };
  const { answers } = await run('0,1.5,2024-01-03,x', entry);
  expect(answers.map(({ status }) => status)).toEqual(['pass', 'pass', 'error']);
});

it('keeps a column redacted under a guess and a filter', async () => {
  const entry = { where: 'id >= 0', checks: [checks[1]] };
  const { results } = await run('0,777.75,2024-01-03,x', entry, [], 'csv', { redact: ['amount'] });
  expect(results[0]?.status).toBe('fail');
  expect(JSON.stringify(results)).not.toContain('777.75');
});
