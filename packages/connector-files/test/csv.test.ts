import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { folderWith } from '@dq/fixtures';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { measure, rowsAt, rowsOf } from './support.js';

const table = [
  ['id', 'name', 'city'],
  ['1', 'Zoë', 'Oslo'],
  ['2', null, 'Rome'],
];

describe('the same table, saved another way', () => {
  test.each<[string, string | Uint8Array, object?, string?]>([
    ['CRLF', 'id,name,city\r\n1,Zoë,Oslo\r\n2,,Rome\r\n'],
    ['CR', 'id,name,city\r1,Zoë,Oslo\r2,,Rome\r'],
    ['CR CR LF', 'id,name,city\r\r\n1,Zoë,Oslo\r\r\n2,,Rome\r\r\n'],
    ['two kinds of line end', 'id,name,city\r\n1,Zoë,Oslo\n2,,Rome\r\n'],
    ['a BOM, quotes and no last line end', '\ufeff"id","name","city"\n"1","Zoë","Oslo"\n"2","","Rome"'],
    ['semicolons', 'id;name;city\n1;Zoë;Oslo\n2;;Rome\n'],
    ['tabs', 'id\tname\tcity\r\n1\tZoë\tOslo\r\n2\t\tRome\r\n', {}, 't.tsv'],
    ['a sep= line', 'sep=|\r\nid|name|city\r\n1|Zoë|Oslo\r\n2||Rome\r\n'],
    ['a long delimiter', 'id||name||city\n1||Zoë||Oslo\n2||||Rome\n', { delimiter: '||' }],
    ['a title with a stray quote', '"Q1" report\n\nid,name,city\n1,Zoë,Oslo\n2,,Rome\n'],
    ['skipped rows', 'a,b,c\r\n"x"y\nid,name,city\n1,Zoë,Oslo\n2,,Rome\n', { skip: 2 }],
    ['blank lines and Ctrl-Z', 'id,name,city\n\n1,Zoë,Oslo\n  \n2,,Rome\n\n\x1a'],
    ['a delimiter after each line', 'id,name,city,\n1,Zoë,Oslo,\n2,,Rome,\n'],
    ['a delimiter after each row', 'id,name,city\n1,Zoë,Oslo,\n2,,Rome,\n'],
    ['a space after each delimiter', 'id, name, city\n1, "Zoë", Oslo\n2, , Rome\n'],
    ['empty rows', 'id,name,city\n1,Zoë,Oslo\n,,\n2,,Rome\n'],
    ['spaces between quoted names', '"id", "name", "city"\n1, Zoë, "Oslo"\n2, , Rome\n'],
    ['no header', '\ufeff1,Zoë,Oslo\r\n2,,Rome\r\n', { fieldnames: 'id,name,city' }],
    ['a NULL marker', 'id,name,city\n1,Zoë,Oslo\n2,\\N,Rome\n', { null_values: '\\N' }],
    ['Latin-1', Buffer.from('id,name,city\n1,Zoë,Oslo\n2,,Rome\n', 'latin1'), { encoding: 'latin1' }],
    [
      'UTF-16',
      Buffer.from('\ufeffid\tname\tcity\r\n1\tZoë\tOslo\r\n2\t\tRome\r\n', 'utf16le'),
      { encoding: 'utf-16le' },
    ],
    ['gzip', gzipSync('id,name,city\r\n1,Zoë,Oslo\n2,,Rome\n'), {}, 'T.CSV.GZ'],
  ])('%s', async (_, content, options, name) => {
    expect(await rowsOf(content, options, name)).toEqual(table);
  });
});

test('any cells survive any delimiter, quoting and line end', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1 ",;\t|\n\r\\é😀#\''), maxLength: 4 });
  const ending = fc.constantFrom('\n', '\r\n', '\r');
  const file = fc.record({
    header: cell.map((text) => ['id', `x${text}x`]),
    rows: fc.array(
      fc.tuple(
        cell.map((text) => `k${text}`),
        cell,
      ),
      { maxLength: 5 },
    ),
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    endings: fc.array(ending, { minLength: 1, maxLength: 2 }),
    headed: fc.boolean(),
    quoteAll: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(file, async ({ header, rows, delimiter, endings, headed, quoteAll }) => {
      const quote = (text: string): string =>
        quoteAll || /["\r\n]/.test(text) || text.includes(delimiter)
          ? `"${text.replaceAll('"', '""')}"`
          : text;
      const lines = [...(headed ? [header] : []), ...rows].map((row) => row.map(quote).join(delimiter));
      const content = lines.map((line, i) => line + endings[i % endings.length]).join('');
      const options = { delimiter, ...(!headed && { fieldnames: header }) };
      const mayBeRows = rows.flat().some((text) => /[\r\n]/.test(text) && text.includes(delimiter));
      const read = await rowsOf(content, options).catch((error) => {
        if (!mayBeRows || !/lines look like rows/.test(error.message)) throw error;
        return rowsOf(content, { ...options, quote: '"' });
      });
      expect(read).toEqual([header, ...rows.map((row) => row.map((text) => text || null))]);
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 60) },
  );
});

const many = (line: string, count = 25_000): string => line.repeat(count);

describe('a faulty file is refused', () => {
  test.each<[string, string | Uint8Array, RegExp]>([
    ['too few cells', 'a,b\n1,2\n3\n', /^Line 3 of t\.csv has 1 of the 2 cells/],
    ['too many cells', 'a,b\n1,2\n3,4,5\n', /^Line 3 of t\.csv has more cells than the 2/],
    [
      'a shift that leaves the last cell empty',
      'id,name,note\n1,Bo,x\n2,Lee, Ann,\n',
      /^Line 3 of t\.csv has more/,
    ],
    [
      'a fault below cells of several lines',
      'a\tb\r\n1\t"x\r\ny\nz"\r\n\r\n2\r\n',
      /^Line 6 of t\.csv has 1 of/,
    ],
    [
      'a fault below a title and a tall header',
      'Report\n\n"a\nx",b\r\n1,2\r\n'.concat(many('1,2\r\n', 20), '3\r\n'),
      /^Line 26 of/,
    ],
    ['a fault far down', `a,b\n${many('1,"x\ny"\n', 300_000)}3\n4,5\n`, /^Line 600002 of t\.csv has 1 of/],
    [
      'other line ends far down',
      `a,b\n${many('1,2\n', 300_000)}3,4\r\n5,6\r\n`,
      /^Line 300002 of t\.csv ends with another/,
    ],
    ['a cut inside quotes', 'a,b\n1,2\n3,"x\ny', /^Line 3 of t\.csv has a quote that is not closed/],
    ['text after a closing quote', 'a,b\n1,"x"y\n', /^Line 2 of t\.csv has a quote/],
    ['an open quote in the header', 'a,"b\n1,2\n3,4\n', /header of t\.csv has a quote that is never closed/],
    ['two columns of one name', 'a,A\n1,2\n', /two columns named A/],
    ['no header', '1,x\n2,y\n', /starts with values.*fieldnames/],
    ['nothing', '', /is empty/],
    ['another encoding', Buffer.from('a,b\n1,é\n', 'latin1'), /not UTF-8.*Set encoding/],
    [
      'another encoding far down',
      Buffer.from(`a,b\n${many('1,2\n', 300_000)}1,é\n`, 'latin1'),
      /^Line 300002 .* not UTF-8/,
    ],
    ['an endless first line', many('x', 2 << 20), /longer than 1 MB/],
    ['an endless later line', `a,b\n1,${many('x', 65 << 20)}\n`, /longer than 64 MB/],
    [
      'too many columns',
      Array.from({ length: 20_001 }, (_, i) => `c${i}`).join(),
      /more than 20,000 columns/,
    ],
  ])('%s', async (_, content, message) => {
    await expect(rowsOf(content)).rejects.toThrow(message);
  });

  test('a cut gzip file', async () => {
    const whole = gzipSync(`a,b\n${many('1,2\n')}`);
    await expect(rowsOf(whole.subarray(0, -10), {}, 't.csv.gz')).rejects.toThrow(/Cannot read t\.csv\.gz/);
  });

  test('even by a check that reads no cell', async () => {
    const path = join(folderWith({ 't.csv': 'a,b\n1,2\n3\n' }), 't.csv');
    expect(await measure(path, [{ type: 'row_count', min: 1 }], { empty_rows: 'keep' })).toEqual([
      expect.stringContaining('Line 3 of t.csv'),
    ]);
  });
});

describe('nothing is guessed from a sample', () => {
  test('one column keeps a cell that holds another delimiter', async () => {
    expect(await rowsOf('label\nred\nblue;green\n')).toEqual([['label'], ['red'], ['blue;green']]);
  });

  test('a blank line of one column is a row', async () => {
    expect(await rowsOf('a\r\n1\r\n\r\n2\r\n')).toEqual([['a'], ['1'], [null], ['2']]);
    expect(await rowsOf('a\nNA\n\n2\n', { null_values: 'NA' })).toEqual([['a'], [null], [''], ['2']]);
  });

  test('a late fraction and a late quote are kept', async () => {
    const folder = folderWith({ 't.csv': `qty,note\n${many('3,plain\n')}3.4,"left,right"\n` });
    expect((await rowsAt(folder)).at(-1)).toEqual(['3.4', 'left,right']);
    expect(await measure(folder, [{ type: 'row_count', min: 1 }], {}, ['qty > 3'])).toEqual(['1']);
  });

  test('values under a header that ends in a delimiter get a column', async () => {
    expect(await rowsOf('a,b,\n1,2,\n3,4,5\n')).toEqual([
      ['a', 'b', 'column_3'],
      ['1', '2', null],
      ['3', '4', '5'],
    ]);
  });
});

test.each([200, 1000])('%i columns', async (count) => {
  const names = Array.from({ length: count }, (_, i) => `c${i}`);
  const folder = folderWith({ 't.csv': `${names}\n${names.map((_, i) => i + 1)}\n` });
  expect(await measure(folder, [{ type: 'gt', columns: names, value: 1 }])).toEqual(
    names.map((_, i) => (i ? '0' : '1')),
  );
});
