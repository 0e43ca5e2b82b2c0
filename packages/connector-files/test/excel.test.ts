import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@dq/fixtures';
import { run } from '@dq/library';
import { describe, expect, it } from 'vitest';
import { cellText } from '../src/excel/values.js';
import { rowsAt, rowsOf } from './support.js';
import { formula, styled, workbook } from './workbooks.js';

const read = async (rows, options = {}, extras = {}) =>
  rowsOf(await workbook({ S: rows }, extras), options, 't.xlsx');

async function check(files, path, checks, { options = {}, table = {}, runOptions = {} } = {}) {
  const folder = folderWith(files);
  const connections = {
    db: { type: 'files', path: join(folder, path), ...options },
    other: join(folder, 'other.csv'),
  };
  return run({ connections, tables: [{ connection: 'db', checks, ...table }] }, runOptions);
}

const header = ['id', 'n'];
const small = [header, [1, 5], [2, 6]];
const smallText = [header, ['1', '5'], ['2', '6']];

describe('a stored number', () => {
  it.each([
    ['1.1000000000000001', 'number', '1.1'],
    ['0.30000000000000004', 'number', '0.30000000000000004'],
    ['9007199254740993', 'number', '9007199254740993'],
    ['0.12345678901234567891', 'number', '0.12345678901234567891'],
    ['9.9999999999999995E-8', 'number', '0.0000001'],
    ['1.23456789012346E+17', 'number', '123456789012346000'],
    ['45322', 'date', '2024-01-31'],
    ['45322.5', 'date', '2024-01-31 12:00:00'],
    ['45322.545219907406', 'datetime', '2024-01-31 13:05:07'],
    ['45322.99999999999', 'datetime', '2024-02-01 00:00:00'],
    ['59', 'date', '1900-02-28'],
    ['60', 'date', '1900-02-29'],
    ['61', 'date', '1900-03-01'],
    ['20240131', 'date', '20240131'],
    ['0.5000028935185', 'time', '12:00:00.25'],
    ['-1.5', 'duration', '-36:00:00'],
  ])('%s, formatted as a %s, is %s', (value, kind, text) => {
    const cell = { column: 1, type: 'number', value, format: { pattern: '', kind } };
    expect(cellText(cell, { date1904: false, decimalMark: '.', onRounded() {} })).toBe(text);
  });
});

describe('cells', () => {
  const strings =
    '<si><r><t>a</t></r><r><t> b</t></r><rPh><t>x</t></rPh></si><si><t>&#128512;\r\n_x000D__x005F_x0041_</t></si>';

  it('are read by their type and format', async () => {
    const cells = [
      ['007', '007'],
      ['say "a, b"', 'say "a, b"'],
      [{ xml: 't="s"><v>0</v>' }, 'a b'],
      [{ xml: 't="s"><v>1</v>' }, '😀\n\r_x0041_'],
      [{ xml: 't="e"><f>1/0</f><v>#DIV/0!</v>' }, '#DIV/0!'],
      [{ xml: 't="b"><v>1</v>' }, 'TRUE'],
      [{ xml: 't="str"><f>""</f><v></v>' }, null],
      [formula('0.1+0.2', '0.30000000000000004'), '0.3'],
      [styled('zip', 2134), '02134'],
      [styled('percent', 0.15), '0.15'],
      [styled('days', 3), '3'],
      [styled('duration', 1.5), '36:00:00'],
      [styled('date', 43860), '2024-01-31'],
    ];
    const settings = '<workbookPr date1904="true"/>';
    const rows = await read([header, ...cells.map(([cell], i) => [i, cell])], {}, { strings, settings });
    expect(rows.slice(1).map(([, text]) => text)).toEqual(cells.map(([, text]) => text));
  });

  it.each([
    ['1,9.50,31/01/2024,true,007', 'pass'],
    ['1,9.51,31/01/2024,true,007', 'fail'],
    ['1,9.50,31/01/2024,true,7', 'fail'],
  ])('against the CSV line %s: %s', async (line, status) => {
    const row = [1, 9.5, styled('date', 45322), { xml: 't="b"><v>1</v>' }, '007'];
    const files = {
      't.xlsx': await workbook({ S: [[...'abcde'], row] }),
      'other.csv': `a,b,c,d,e\n${line}\n`,
    };
    const { results } = await check(files, 't.xlsx', [
      { type: 'rows_match', key: 'a', target: { connection: 'other' } },
    ]);
    expect(results[0].status).toBe(status);
  });

  it.each([
    ['Excel', 7, '27338.85'],
    ['a library', 4, '27338.850000000002'],
  ])('lose the noise of a pasted value only if Excel saved them: %s', async (_, version, text) => {
    const settings = `<fileVersion appName="xl" lastEdited="${version}"/>`;
    const rows = await read([header, [27338.850000000002, 1 / 3]], {}, { settings });
    expect(rows[1]).toEqual([text, '0.3333333333333333']);
  });

  it('keep their value where text has decimal commas', async () => {
    const files = { 't.xlsx': await workbook({ S: [header, [1.234, 1.234], [1, '1,5']] }) };
    const { results } = await check(files, 't.xlsx', [{ type: 'lt', columns: header, value: 2 }], {
      options: { decimal_mark: ',' },
    });
    expect(results.map(({ status }) => status)).toEqual(['pass', 'pass']);
  });
});

describe('the layout', () => {
  it.each([
    ['a title and empty rows', [['Orders of March'], [], header, [1, 5], [], [2, 6], []], {}],
    ['a margin', [[], ...small.map((row) => [null, ...row])], {}],
    [
      'a range',
      [['x', 'y', 'z'], ...small.map((row) => ['x', ...row]), ['x', 'Total', 11]],
      { range: 'B2:C4' },
    ],
    ['skip', [['a', 'b'], [], ...small], { skip: 2 }],
    ['totals', [...small, [], ['Total', formula('SUM($B$2:$B$3)', 11)]]],
    ['a subtotal', [header, [1, 5], ['A', formula('SUBTOTAL(9,B2:B2)', 5)], [2, 6]]],
    ["a table's total row", [...small, ['Total', formula('SUBTOTAL(109,Table1[n])', 11)]]],
    ['typed totals', [...small, ['Total', 11]], { totals: 'skip' }],
    ['no totals to skip', small, { totals: 'skip' }],
    ['fieldnames', small.slice(1), { fieldnames: header }],
  ])('with %s gives the clean table', async (_, rows, options) => {
    expect(await read(rows, options)).toEqual(smallText);
  });

  it('keeps a value that lies to the right of the header', async () => {
    expect((await read([...small, [3, 7, 'x']])).at(-1)).toEqual(['3', '7', 'x']);
  });

  it('stops at a last row that is only labelled as totals', () =>
    expect(read([...small, ['Total', 11]])).rejects.toThrow(/Row 4 .*totals: skip.*totals: keep/));

  describe('with typed totals', () => {
    const east = [
      ['a', 5],
      ['b', 6.1],
    ];
    const west = [
      ['c', 2],
      ['d', 7],
    ];
    const wide = (rows) => rows.map(([name, n]) => [name, 'x', n]);

    it.each([
      ['in the middle', [...east, ['East Total', 11.1], ...west], [4]],
      [
        'for each group and for all',
        [...east, ['Total', 11.1], ...west, ['Total', 9], ['Total', 20.1]],
        [4, 7, 8],
      ],
      ['for a group of one row', [['e', 3], ['North Total', 3], ...east, ['East Total', 11.1]], [3, 6]],
      ['after an empty row', [...west, [], ...east, ['Summe Ost', 11.1], ['e', 1]], [7]],
      ['above their rows', [['Total East', 11.1], ...east, ['Total West', 9], ...west], [2, 5]],
      ['above a footnote', [...east, ['Total', 11.1], ['Prices without tax']], [4]],
      ['without a label', [...east, [null, 11.1], ...west], [4]],
      ['that a formula adds cell by cell', [...east, ['Total', formula('B2+B3', 11.1)], ...west], [4]],
      ['that are wrong', [...east, ['Subtotal', 99], ...west], [4]],
      ['that are wrong and lack a text', [...wide(east), ['Total', null, 99], ...wide(west)], [4]],
    ])('%s stops, or passes over them if told to', async (_, rows, totals) => {
      const sheet = [[...'abc'].slice(0, rows[0].length), ...rows];
      await expect(read(sheet)).rejects.toThrow(new RegExp(`^Rows? ${totals.join(', ')} of .*totals: skip`));
      const data = sheet.filter((row, i) => row.length > 0 && !totals.includes(i + 1));
      expect((await read(sheet, { totals: 'skip' })).map(([name]) => name)).toEqual(
        data.map(([name]) => name),
      );
    });

    it.each([
      ['a company', [...east, ['Total', 4], ...west]],
      ['a product at the price above it', [['Paste', 5], ['Paste Total', 5], ...west]],
      [
        'a product whose id adds up',
        [
          [1, 'a', 5],
          [2, 'b', 6],
          [3, 'Paste Total', 4],
          [4, 'c', 1],
        ],
      ],
      [
        'a product that adds up by chance',
        [7, 2, 90, 50]
          .flatMap((n) => [
            ['a', 1],
            ['b', 1],
            ['Paste Total', n],
          ])
          .concat(west),
      ],
      ['a row that lacks its name', [...east, [null, 4], ...west]],
    ])('takes %s for none', async (_, rows) => {
      expect(await read([[...'abc'].slice(0, rows[0].length), ...rows])).toHaveLength(rows.length + 1);
    });
  });

  it('says which rows it took for data despite their label', async () => {
    const files = { 't.xlsx': await workbook({ S: [header, ['a', 5], ['East Total', 9], ['b', 6]] }) };
    const { results } = await check(files, 't.xlsx', [{ type: 'row_count', min: 3 }]);
    expect(JSON.stringify(results[0].scope)).toContain('despite a word such as Total: row 3');
  });

  it('names the skip that replaces a header with two equal names', async () => {
    const rows = [['Prices of March'], [], ['n', 'N'], ...small.slice(1)];
    await expect(read(rows)).rejects.toThrow(/two columns named N.*skip: 3/);
    expect(await read(rows, { fieldnames: header, skip: 3 })).toEqual(smallText);
  });

  it('keeps totals if told to', async () => {
    expect(await read([...small, ['Total', formula('SUM(B2:B3)', 11)]], { totals: 'keep' })).toHaveLength(4);
  });

  it('keeps a row of data that has a total beside it', async () => {
    expect(await read([...small, [3, formula('SUM(B2:B3)', 11)], [4, 7]])).toHaveLength(5);
  });

  it('has NULL for an empty row of one column', async () => {
    expect(await read([['id'], [1], [], [2]])).toEqual([['id'], ['1'], [null], ['2']]);
  });

  it('says what is hidden, merged, an error or a total', async () => {
    const rows = [...small, [null, { xml: 't="e"><v>#N/A</v>' }], [null, formula('SUM(B2:B4)', 11)]];
    const extras = {
      hiddenRow: 2,
      hiddenSheet: 'S',
      after: '<mergeCells><mergeCell ref="A3:A4"/></mergeCells>',
    };
    const { results } = await check({ 't.xlsx': await workbook({ S: rows }, extras) }, 't.xlsx', [
      { type: 'row_count', min: 3, max: 3 },
    ]);
    expect(results[0].status).toBe('pass');
    expect(results[0].message).not.toMatch(/passed over/i);
    expect(JSON.stringify(results[0].scope)).toMatch(
      /passed over the totals in row 5.*1 error cell.*B4.*merged cells, as at A3.*hidden sheet S.*1 hidden row/,
    );
  });
});

describe('refusals', () => {
  const asks = { settings: '<calcPr fullCalcOnLoad="1"/>' };
  it.each([
    [
      'a formula with no value',
      [header, [1, formula('A2', '')]],
      {},
      {},
      /B2 of t.xlsx\[S\] has no stored value/,
    ],
    ['placeholders', [header, [1, formula('A2', 0)]], {}, asks, /never calculated/],
    ['a doubtful header', [['Made by', 'Sales'], [], [...'abc'], [1, 2, 3]], {}, {}, /skip: 0 or skip: 2/],
    ['an unknown sheet', small, { sheet: 'Orders' }, {}, /has no sheet Orders. Choose from S/],
    ['an empty range', small, { range: 'F1:G9' }, {}, /is empty where/],
    ['too few fieldnames', small, { fieldnames: ['a'], skip: 1 }, {}, /column B/],
  ])('names %s', async (_, rows, options, extras, message) => {
    await expect(read(rows, options, extras)).rejects.toThrow(message);
  });

  it.each([
    ['t.xlsx', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /password/],
    ['t.xlsx', 'id,n\n1,2\n', /set format: csv/],
    ['t.xlsx', 'PK cut short', /is damaged/],
    ['t.xls', '', /Save it as .xlsx/],
    ['t.ods', '', /Save it as .xlsx/],
  ])('has advice for %s holding %j', async (name, content, message) => {
    await expect(rowsOf(content, {}, name)).rejects.toThrow(message);
  });

  it('notices a changed byte', async () => {
    const bytes = await workbook({ S: small });
    bytes.write('7', bytes.indexOf('<v>6') + 3);
    await expect(rowsOf(bytes, {}, 't.xlsx')).rejects.toThrow(/checksum/);
  });

  it('stops at the size that a workbook declares', async () => {
    const bytes = await workbook({ S: small });
    const entry = bytes.lastIndexOf('PK\x01\x02');
    // The part's method, and its size when unpacked.
    bytes.writeUInt16LE(8, entry + 10);
    bytes.writeUInt32LE(3e9, entry + 24);
    await expect(rowsOf(bytes, {}, 't.xlsx')).rejects.toThrow(/more than 2 GB/);
  });

  it('has no use for a range in a CSV file', async () => {
    await expect(rowsOf('a\n1\n', { range: 'A1:A2' })).rejects.toThrow(/apply to .xlsx/);
  });
});

describe('tables', () => {
  const folder = async () =>
    folderWith({
      'one.xlsx': await workbook({ Empty: [], S: small }),
      '~$one.xlsx': 'lock',
      'both.csv': 'a\n1\n',
      'both.xlsx': await workbook({ S: small }),
      'shop.xlsm': await workbook({ A: [['x'], [1]], B: small }),
      'broken.xlsx': 'PK',
    });

  it.each([
    ['', {}, 'one'],
    ['', {}, 'shop.B'],
    ['', {}, '"both.xlsx"'],
    ['one.xlsx', {}, undefined],
    ['*one.xlsx', {}, undefined],
    ['shop.xlsm', {}, 'B'],
    ['shop.xlsm', { sheet: 2 }, undefined],
    ['shop.xlsm', { preferred_sheet: 'b' }, undefined],
    ['one.xlsx', { preferred_sheet: 'b' }, undefined],
  ])('at "%s" with %j include %s', async (path, options, table) => {
    expect(await rowsAt(join(await folder(), path), options, table)).toEqual(smallText);
  });

  it('include a workbook that cannot be read', async () => {
    await expect(rowsAt(await folder(), {}, 'broken')).rejects.toThrow(/broken.xlsx is damaged/);
  });
});

it.each([
  ['the same sheets', { A: small, B: small }, []],
  ['a changed sheet', { A: small, B: [header, [1, 5], [2, 7]] }, ['rows_match']],
  ['a lost sheet', { A: small }, ['table_exists']],
])('compares a workbook with one that has %s', async (_, sheets, failed) => {
  const folder = folderWith({
    'a.xlsx': await workbook({ A: small, B: small }),
    'b.xlsx': await workbook(sheets),
  });
  const connections = { a: join(folder, 'a.xlsx'), b: join(folder, 'b.xlsx') };
  const { results } = await run({ connections, compare: { source: 'a', target: 'b' } });
  expect(results.filter(({ status }) => status !== 'pass').map(({ check }) => check)).toEqual(failed);
});

it('locates and splits the rows of several workbooks', async () => {
  const files = {
    'a.xlsx': await workbook({
      S: [['Orders of March'], [], header, ['007', 1], [], [styled('date', 45322), -1.5]],
    }),
    'b.xlsx': await workbook({
      S: [
        ['n', 'id'],
        [0, 'a &amp; _x0001_'],
        [2, styled('zip', 12)],
      ],
    }),
  };
  const checks = [{ type: 'gt', columns: 'n', value: 0 }];
  const { results, splits } = await check(files, '*.xlsx', checks, { runOptions: { split: folderWith({}) } });
  expect(results[0].findings.at(-1).rows.map((row) => row.slice(-2).join())).toEqual([
    'a.xlsx[S],6',
    'b.xlsx[S],2',
  ]);
  expect(await rowsAt(splits[0].paths.good)).toEqual([header, ['007', '1'], ['00012', '2']]);
  expect(await rowsAt(splits[0].paths.bad)).toEqual([
    [...header, 'dq_failed_checks'],
    ['2024-01-31', '-1.5', 'gt(n)'],
    ['a & \x01', '0', 'gt(n)'],
  ]);
});

it.each([
  [{}, '1 of 3 rows .*NULL or #N/A'],
  [{ null_values: ['#N/A'] }, '1 of 3 rows .*NULL\\.'],
])('with %j, an error cell fails not_null', async (options, message) => {
  const files = { 't.xlsx': await workbook({ S: [...small, [3, { xml: 't="e"><v>#N/A</v>' }]] }) };
  const { results } = await check(files, 't.xlsx', [{ type: 'not_null', columns: 'n' }], { options });
  expect(results[0].status).toBe('fail');
  expect(results[0].message).toMatch(new RegExp(message));
});

it.each([{ type: 'not_blank' }, { type: 'none_of', values: ['x'], nulls: 'fail' }])(
  'an error cell fails $type',
  async (own) => {
    const files = {
      't.xlsx': await workbook({
        S: [
          ['id', 'n'],
          [1, 'a'],
          [2, { xml: 't="e"><v>#N/A</v>' }],
        ],
      }),
    };
    const { results } = await check(files, 't.xlsx', [{ ...own, columns: 'n' }]);
    expect(results[0]).toMatchObject({ status: 'fail', details: { failed: 1 } });
  },
);

it.each([
  { type: 'lt', columns: 'id', value: 3 },
  { type: 'unique', columns: 'n' },
  { type: 'references', columns: 'id', target: { connection: 'other' } },
])('writes the sheet and the row that fail $type, and splits without them', async (own) => {
  const files = { 't.xlsx': await workbook({ S: [...small, [], [3, 5]] }), 'other.csv': 'id\n1\n2\n' };
  const folder = folderWith({});
  const runOptions = { failedRows: { folder }, split: folderWith({}) };
  const { splits } = await check(files, 't.xlsx', [own], { runOptions });
  expect(await rowsAt(join(folder, readdirSync(folder)[0]))).toEqual([
    [...header, 'dq_sheet', 'dq_row'],
    ['3', '5', 't.xlsx[S]', '5'],
  ]);
  expect(splits[0]).toMatchObject({ good: 2, bad: 1 });
});
