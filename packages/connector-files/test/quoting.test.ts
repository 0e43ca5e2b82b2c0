import { csv, folderWith } from '@dq/fixtures';
import { runOn } from '@dq/testkit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rowsOf } from './support.js';

const lastCells = async (content, options = {}, name = 't.csv') =>
  (await rowsOf(content, options, name)).slice(1).map((row) => row.at(-1));

async function countRows(content, options = {}) {
  const connections = { files: { type: 'files', path: folderWith({ 't.csv': content }), ...options } };
  const { results } = await runOn([csv], {
    connections,
    tables: [{ checks: [{ type: 'row_count', min: 0 }] }],
  });
  return results[0];
}

describe('lines above a header', () => {
  it.each([
    'tags\nred\na;b;c\nd;e;f\n',
    'tags\nBLUE\na,b,c\nd,e,f\n',
    'tags\nred\n\na;b;c\nd;e;f\n',
    'product tags\ndark red\na|b|c\nd|e|f\n',
    'id,,\nk1,,\nk2,a,b\nk3,c,d\n',
    'id,,\n,,\nk2,a,b\nk3,c,d\n',
    'id,,\nk1,x,y\nk2,1,2\n',
  ])('are not dropped from %j', async (content) => {
    await expect(rowsOf(content)).rejects.toThrow(/Set skip: \d for a title, or skip: 0/);
  });

  it.each([
    'Report\nid;name\n1;x\n',
    'Sales report\nname,city\nAl,x\n',
    'Sales report,,\n,,\nname,city,zone\nAl,NY,x\n',
    'Acme\n2024-01-01\n\nid\tname\n1\tx\n',
  ])('are a title in %j', async (content) => {
    expect(await lastCells(content)).toEqual(['x']);
  });
});

describe('a NULL marker', () => {
  it.each([
    ['in quotes is text', 'id,v\n1,NULL\n2,"NULL"\n3,\n', [null, 'NULL', '']],
    ['in quotes is text though none is bare', 'id,v\n1,"NULL"\n', ['NULL']],
    ['is NULL where every cell is quoted', 'id,v\n"1","NULL"\n"2","x"\n', [null, 'x']],
    ['is text where only NULL is bare', 'id,v\n"1","NULL"\n"2",NULL', ['NULL', null]],
  ])('%s', async (_, content, cells) => {
    expect(await lastCells(content, { null_values: 'NULL' })).toEqual(cells);
  });

  it('hides no cell too many', async () => {
    await expect(rowsOf('id,v\n1,"NULL"\n2,x,NULL\n', { null_values: 'NULL' })).rejects.toThrow(
      /Line 3.*more cells/,
    );
  });
});

describe('quotes', () => {
  const stray = 'id,name,year\n1,Alpha,2001\n2,"Beta,2002\n3,Gamma,9999\n4,Delta 12",2004\n';

  it.each([
    ['a CSV', stray],
    ['a TSV', stray.replaceAll(',', '\t')],
    ['a file with a blank line', stray.replace('3,', '\n3,')],
    ['a file that never closes them', stray.replace('12"', '12')],
    ['a CSV with other quoted cells', stray.replace('Alpha', '"A, a"')],
    ['the end of a long file', stray.replace('\n', `\n${'1,Alpha,2001\n'.repeat(90_000)}`)],
    ['two rows of a CSV that needs quotes', 'id,name,year\n1,"A, a",2001\n2,"Beta,2002\n3,Gamma",2003\n'],
    ['rows that have no numbers', 'a,b,c\nx,"A, a",y\np,"Beta,q\nr,s,t\nu,Delta",v\n'],
    ['two rows that have no numbers', 'a,b,c\nx,"A, a",y\np,"Beta,q\nu,Delta",v\n'],
    ['two columns that have no numbers', 'a,b\nx,"A, a"\np,"Beta\nq,r\nu,Delta"\n'],
    ['rows with a code among words', 'a,b,c\nx,"A, a",y\nz,w,y\n7,"Beta,q\nu,Delta",v\n'],
    ['rows with an empty cell in quotes', 'a,b,c\nx,"A, a",y\np,"Beta,q\n"",Delta",v\n'],
    ['rows under a header in quotes', '"a","b","c"\np,"Beta,q\nu,Delta",v\n'],
    ['rows with a space after one delimiter', 'a,b,c\nx,"A, a",y\np,"Beta, q\nu,Delta",v\n'],
    ['rows with a space outside the quotes', 'a,b,c\nx,"A, a",y\np,"Beta,q\nu,Delta", v\n'],
    ['numbered rows with spaces', 'id,b,c\n1,"A, a",y\n2,"Beta, q\n3, Delta",v\n'],
    ['rows with spaces and two numbers', 'id,b,n\n1,"A, a",5\n7,"Beta, 6\n3, Delta",9\n'],
    ['rows with a word among numbers', 'a,b,n\nx,"A, a",1\nz,w,2\np,"Beta,n/a\nu,Delta",4\n'],
    ['two columns with a word among numbers', 'n,b\n1,"A, a"\n2,b\n3,"Beta\nx,q\n5,Delta"\n'],
    ['a cell that lost its closing quote', 'id,b,n\n1,"A, a",5\n2,"Beta, Inc,6\n3,Pipe 12",9\n'],
    ['two cells that each lost a quote', stray.replace('Beta', 'Beta, Inc').replace('Delta', 'Delta, Ltd')],
    ['a cell with a bare delimiter', stray.replace('Beta', 'Beta,Inc').concat('5,E,2005\n6,F,2006\n')],
    ['rows of which one is short', stray.replace('3,', '7,short\n3,')],
    ['words of which one row is short', `a,b,c\np,"Beta,q\nr,s\n${'r,s,t\n'.repeat(9)}u,Delta",v\n`],
    ['rows that end in CR', 'a,b,c\rx,"A, a",y\rp,"Beta,q\ru,Delta",v\r'],
    ['a TSV that has no numbers', 'a\tb\nx\t"A ""a"" a"\np\t"Beta\nu\tDelta"\n'],
    ['the end of a long CSV that needs quotes', stray.replace('\n', `\n${'1,"A, a",2001\n'.repeat(90_000)}`)],
    [
      'a long stretch',
      stray.replace('Alpha', '"A, a"').replace('3,', `${'3,Gamma,9999\n'.repeat(90_000)}3,`),
    ],
  ])('swallow no rows of %s', async (_, content) => {
    await expect(rowsOf(content)).rejects.toThrow(/set quote: none/i);
  });

  it.each([
    [3, stray],
    [3, stray.replaceAll('\n', '\r\n').replace('Beta', 'Bêta')],
    [5, stray.replace('Alpha', '"A\n\nB, b"')],
    [3, 'size\nsmall\n"big\n12"\n'],
    [90_003, stray.replace('\n', `\n${'1,"A, a",2001\n'.repeat(90_000)}`)],
  ])('that swallow rows are found in line %i', async (line, content) => {
    await expect(rowsOf(content)).rejects.toThrow(`Line ${line} of t.csv starts a cell in quotes`);
  });

  it.each([
    ['none', ['2001', '2002', '9999', '2004']],
    ['"', ['2001', '2004']],
  ])('follow quote: %s', async (quote, years) => {
    expect(await lastCells(stray, { quote })).toEqual(years);
  });

  it.each([
    ['id\tv\n1\t"Big" Joe\n2\t"x"\n', ['"Big" Joe', '"x"']],
    ['id\tv\n1\t"Beta\n2\tx\n', ['"Beta', 'x']],
    ['id\tv\n1\t"a ""b"""\n2\t"x\ty"\n', ['a "b"', 'x\ty']],
    ['id,v\n1,"Main St\nSalem, OR"\n', ['Main St\nSalem, OR']],
    ['id,v\n1,"a, \\"b\\""\n2,c:\\d\n3,"\\\\,"\n', ['a, "b"', 'c:\\d', '\\,']],
    ['id,v\n1,"c:\\"\n2,"\\""x"\n', ['c:\\', '\\"x']],
    ['"id","v"\n"a","b\nc,d"\n', ['b\nc,d']],
    ['id,v\n1,"a,b"\n2,"Flat 2\n10, High St"\n', ['a,b', 'Flat 2\n10, High St']],
    ['id,v\n1,"a,b"\n2,"red\ngreen,blue"\n', ['a,b', 'red\ngreen,blue']],
    ['id,n,v\n1,5,"a,b"\n2,6,"Flat 2\nHigh St, Leeds, UK"\n', ['a,b', 'Flat 2\nHigh St, Leeds, UK']],
    ['id,v\n1,"a,b"\n2,"A\n10, High St\nLeeds, UK, EU"\n', ['a,b', 'A\n10, High St\nLeeds, UK, EU']],
    ['id,n,v\n1,5,a\n2,6,"Hi,\na, b, c\nx\nd, e, f"\n', ['a', 'Hi,\na, b, c\nx\nd, e, f']],
    [
      'a,b,c\nk,u,"Yes, it has\n5,000,000 rows\nor 4,000,000"\n',
      ['Yes, it has\n5,000,000 rows\nor 4,000,000'],
    ],
    ['id,v\n1,"Acme, Inc\n4 High St,\nLeeds, box 1,200"\n', ['Acme, Inc\n4 High St,\nLeeds, box 1,200']],
    ['id,v\n1,"So\nis, yes\nor, no"\n2,"a, b\nc"\n', ['So\nis, yes\nor, no', 'a, b\nc']],
    ['id,v,n\n1,"Acme, Inc\n12, High St,\nLeeds, UK",6\n2,"a,b",7\n', ['6', '7']],
    ['id, v\n1, " x"\n2, y\n', [' x', 'y']],
    ['id,v\n1,\ufeffx\n', ['\ufeffx']],
  ])('are understood in %j', async (content, cells) => {
    expect(await lastCells(content)).toEqual(cells);
  });

  it('may be another mark', async () => {
    expect(await lastCells(`id,v\n1,'it''s, "x"'\n`, { quote: "'" })).toEqual([`it's, "x"`]);
  });
});

describe("MySQL's exports", () => {
  const cell = fc.option(fc.string({ unit: fc.constantFrom(...'aN0n ",\t\n\r\\é\0'), maxLength: 4 }));
  const outfile = (special) => (text) => text.replace(special, '\\$&').replaceAll('\0', '\\0');
  const batch = (text) =>
    JSON.stringify(text)
      .slice(1, -1)
      .replace(/\\(\\|"|r|u0000)/g, (all, code) => ({ '"': '"', r: '\r', u0000: '\\0' })[code] ?? all);

  it.each([
    ['INTO OUTFILE', '\t', outfile(/[\\\t\n]/g)],
    ['INTO OUTFILE with quotes', ',', (text) => `"${outfile(/[\\"\n]/g)(text)}"`],
    ['--batch', '\t', batch],
  ])('keep every cell of %s', async (_, delimiter, write) => {
    const readsBack = async (rows) => {
      const lines = rows.map(
        (row) => `${row.map((text) => (text === null ? '\\N' : write(text))).join(delimiter)}\n`,
      );
      const read = await rowsOf(`a${delimiter}b\n${lines.join('')}`, { escape: 'mysql' });
      expect(read.slice(1)).toEqual(rows);
    };
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(cell, cell), { minLength: 30, maxLength: 40 }), readsBack),
      { seed: 1, numRuns: 3 },
    );
  });

  it('keep cells that straddle two pieces of the file', async () => {
    const cells = await lastCells(
      '1\ta\\\nb\\\\\n'.repeat(240_000),
      { escape: 'mysql', fieldnames: 'id,v' },
      't.tsv',
    );
    expect([cells.length, ...new Set(cells)]).toEqual([240_000, 'a\nb\\']);
  });
});

describe('lines of only delimiters', () => {
  const content = 'a,b\n1,"x\n,\ny"\n,\n"",""\n,2\n';

  it('are passed over and counted', async () => {
    const { measure, scope } = await countRows(content);
    expect(measure).toBe('2');
    expect(scope.notes).toContainEqual(
      expect.objectContaining({ kind: 'left_out', text: expect.stringContaining('2 lines') }),
    );
  });

  it('are kept on request', async () => {
    const { measure, scope } = await countRows(content, { empty_rows: 'keep' });
    expect([measure, scope.notes.map(({ kind }) => kind)]).toEqual(['4', ['leniency']]);
  });
});
