import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '@dq/core';
import { awkwardRun, awkwardValues, countResults, dq, folderWith, resultWith, runWith } from '@dq/fixtures';
import { inert } from '@dq/presentation';
import reporters from '@dq/report-files';
import { parse } from 'csv-parse/sync';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { marked } from 'marked';
import readWorkbook from 'read-excel-file/node';
import { describe, expect, test } from 'vitest';

async function render(type: string, run: Run, options = {}): Promise<Buffer> {
  const reporter = reporters.find((each) => each.type === type);
  const display = { colour: false, width: 100, verbose: true };
  return Buffer.from(await reporter.render(run, reporter.options.parse(options), display));
}

const text = async (type: string, run: Run, options = {}) => String(await render(type, run, options));
const sheets = async (file: Buffer) =>
  Object.fromEntries((await readWorkbook(file, { trim: false })).map(({ sheet, data }) => [sheet, data]));
const readXml = (xml: string) =>
  new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    isArray: (name) => ['testsuite', 'testcase'].includes(name),
  }).parse(xml).testsuites;

const everyStatus = runWith(
  (['pass', 'warn', 'fail', 'error', 'skipped'] as const).map((status) =>
    resultWith({ status, message: `It is ${status}.` }),
  ),
);

test('--report picks each format by its extension, and may be repeated', async () => {
  const checks = [{ type: 'not_null', columns: ['v'] }];
  const folder = folderWith({
    't.csv': 'id,v\n1,\n2,x\n',
    'dq.yaml': { connections: { t: 't.csv' }, tables: [{ table: 't', checks }] },
  });
  const names = ['r.json', 'r.csv', 'r.md', 'r.xml', 'r.xlsx'];
  const { code, stderr } = await dq(['run', ...names.flatMap((name) => ['--report', name])], folder);
  expect({ code, stderr }).toEqual({ code: 1, stderr: '' });
  const [json, csv, markdown, xml, xlsx] = names.map((name) => readFileSync(join(folder, name)));
  expect(Object.keys(JSON.parse(String(json)))).toEqual(['format', 'run', 'summary', 'results', 'scope']);
  expect(parse(csv, { columns: true })).toMatchObject([{ status: 'fail', table: 't', measure: '0.5' }]);
  expect(String(markdown)).toContain('| 1 | **_NULL_** |');
  expect(readXml(String(xml))).toMatchObject({ tests: '1', failures: '1' });
  expect((await sheets(xlsx))['Failing rows'].at(-1)).toEqual([1, 'NULL', 't.csv', 2]);
});

describe('CSV', () => {
  test('keeps formulas, long numbers and escape codes as text', async () => {
    const csv = await text('csv', awkwardRun());
    const messages = parse(csv, { columns: true }).map((row) => row.message);
    expect(messages).toEqual(
      expect.arrayContaining(["'=1+1", "'@SUM(A1)", "'12345678901234567890", "'007", 'two\nlines']),
    );
    expect(messages).toContain('\\u001b[31mred\\u001b[0m');
    expect(csv).not.toContain('\u001b');
  });

  test('leaves a share a number, and protects a long sum', async () => {
    const measures = ['0.04347826086956521739', '-3.5', '12345678901234567890'];
    const csv = await text('csv', runWith(measures.map((measure) => resultWith({ measure }))));
    const read = parse(csv, { columns: true }).map((row) => row.measure);
    expect(read).toEqual(['0.04347826086956521739', '-3.5', "'12345678901234567890"]);
  });
});

describe('Markdown', () => {
  const entities = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'", '&amp;': '&' };
  const cellsOf = (html: string) =>
    [...html.matchAll(/<td[^>]*>(.*?)<\/td>/g)].map(([, cell]) =>
      cell.replace(/<\/?code>/g, '').replace(/&[#\w]+;/g, (entity) => entities[entity] ?? entity),
    );

  test('renders awkward values as themselves', async () => {
    const html = marked.parse(await text('markdown', awkwardRun()));
    expect(cellsOf(html)).toEqual(expect.arrayContaining(awkwardValues.map(inert)));
    expect(html).not.toMatch(/<(img|script|\/script|a |del|!--)/);
  });

  test('makes no link or mention', async () => {
    const rows = [['@team'], ['#12'], ['ann@example.com'], ['see https://example.com/a_b']];
    const findings = [{ title: 'Values', columns: ['value'], rows }];
    const html = marked.parse(await text('markdown', runWith([resultWith({ findings })])));
    expect(html).not.toContain('<a ');
    expect(html).toContain('<code>@team</code>');
    expect(html).toContain('<code>#12</code>');
  });

  test('merges like findings, and says which are capped', async () => {
    const capped = resultWith({ findings: [{ title: 'Some', columns: ['id'], rows: [['1']], total: 1200 }] });
    const markdown = await text('markdown', runWith([...countResults(10), capped]));
    expect(markdown).toMatch(/^## ❌ dq: Failed\n\n1 of 11 checks failed, in 1 of 11 tables\./);
    expect(markdown.match(/### Row counts/g)).toHaveLength(1);
    expect(markdown).toContain('| table_9 | 14 | **13** |\n| table_0 | 5 | 5 |');
    expect(markdown).toContain('_1 of 1,200 shown._');
    expect(markdown).not.toContain('was cut');
  });

  test.each([65_000, 2000])('fits 5,000 tables into %i characters, failures first', async (max_length) => {
    const markdown = await text('markdown', runWith(countResults(5000)), { max_length });
    expect(markdown.length).toBeLessThanOrEqual(max_length);
    expect(markdown).toContain('500 of 5,000 checks failed');
    expect(markdown).toContain('fail | table_9 |');
    expect(markdown).toContain('This report was cut');
  });
});

describe('JUnit', () => {
  test('tells failures, errors and skips apart, and gives each test its own name', async () => {
    const suites = readXml(await text('junit', everyStatus));
    expect(suites).toMatchObject({ tests: '5', failures: '1', errors: '1', time: '2.5' });
    expect(suites).not.toHaveProperty('skipped');
    expect(suites.testsuite[0].skipped).toBe('1');
    expect(suites.testsuite[0].testcase).toMatchObject([
      { name: 'example', classname: 'orders', 'system-out': 'It is pass.' },
      { name: 'example #2', 'system-out': 'Warning: It is warn.' },
      { failure: { message: 'It is fail.' } },
      { error: { message: 'It is error.' } },
      { skipped: { message: 'It is skipped.' } },
    ]);
  });

  test('is well formed whatever the data', async () => {
    const xml = await text('junit', awkwardRun());
    expect(XMLValidator.validate(xml)).toBe(true);
    expect(xml).not.toMatch(/[^\P{Cc}\n]/u);
    const [first, ...named] = readXml(xml).testsuite;
    expect(named.map(({ name }) => name)).toEqual(awkwardValues.map(inert));
    for (const value of awkwardValues) expect(first.testcase[0].failure['#text']).toContain(inert(value));
  });

  test('is not green when nothing was checked', async () => {
    expect(readXml(await text('junit', runWith([]))).errors).toBe('1');
  });
});

describe('XLSX', () => {
  test('holds awkward values as text, and gives every sheet a valid name', async () => {
    const book = await sheets(await render('xlsx', awkwardRun()));
    // The reader does not undo XLSX's own escapes, as Excel does.
    const values = book.Values.slice(2).map(([cell]) => cell.replace('_x005F_', '_'));
    expect(values).toEqual(awkwardValues.map(inert));
    expect(Object.keys(book)).toHaveLength(awkwardValues.length + 4);
    for (const name of Object.keys(book)) expect(name).toMatch(/^[^\\/?*:[\]]{1,31}$/);
  });

  test('makes numbers only of those that lose nothing', async () => {
    const rows = [['1,200'], ['-6.50'], ['9007199254740993'], ['007'], [null], ['']];
    const findings = [{ title: 'History', columns: ['n'], rows, total: 9 }];
    const book = await sheets(await render('xlsx', runWith([resultWith({ findings })])));
    const cells = book['History 2'].slice(2).flat();
    expect(cells).toEqual([1200, -6.5, '9007199254740993', '007', 'NULL', null, 'Capped: 6 of 9 shown.']);
  });

  test('leads with the verdict, and merges like findings', async () => {
    const book = await sheets(await render('xlsx', runWith(countResults(2000))));
    expect(book.Summary[0]).toEqual(['Verdict', 'Failed']);
    expect(book.Checks).toHaveLength(2001);
    expect(book['Row counts'].slice(0, 2)).toEqual([
      ['table', 'source', 'target'],
      ['table_9', 14, 13],
    ]);
  });
});
