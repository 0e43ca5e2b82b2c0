import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { inWorkspace } from '@dq/connector-duckdb';
import { sql } from '@dq/core';
import { csv, duckdb } from '@dq/fixtures';
import { runOn } from '@dq/testkit';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { database } from './support.js';

// Makes three passes of the Parquet files below.
vi.mock('../src/strategies/passes.js', async (original) => {
  const { joinInPasses } = await original();
  return { joinInPasses: (reading) => joinInPasses(reading, 800_000) };
});

const folder = mkdtempSync(join(tmpdir(), 'dq-shortcuts-'));
afterAll(() => rmSync(folder, { recursive: true }));

let written = 0;
function file(content, extension = 'csv') {
  const path = join(folder, `f${written++}.${extension}`);
  writeFileSync(path, content);
  return { type: 'files', path };
}

/** Compares by default and by a stream, which takes no shortcut, and expects one answer. */
async function compare(source, target, options = {}) {
  const log = [];
  const checks = ['auto', 'stream'].map((strategy) => ({
    ...{ type: 'rows_match', name: strategy, key: ['id'], strategy, ...options },
    target: { connection: 'target' },
  }));
  const suite = { connections: { source, target }, tables: [{ connection: 'source', checks }] };
  const hooks = { log: (text) => log.push(text), onStatement: (_, text) => log.push(text), samples: 100 };
  const { results } = await runOn([csv, duckdb], suite, hooks);
  const [quick, usual] = results.map(({ status, details, findings, message }) => ({
    status,
    details: { ...details, strategy: undefined },
    // A cause's example is whichever row the judge met first.
    rows: findings?.filter(({ title }) => /^(Differing|Repeated|Duplicate)/.test(title)),
    error: status === 'error' && message,
  }));
  expect(quick).toEqual(usual);
  const has = (pattern) => log.some((line) => pattern.test(line));
  return {
    ...quick,
    byRecords: has(/as they are stored/) && !has(/DuckDB must/),
    matching: log.join().match(/Compare the (\w+) of a file/)?.[1],
    bySlices: has(/file_row_number >= 0/),
    byPosition: has(/POSITIONAL/),
    /** The columns that a join by position compared, by their place in the plan. */
    decoded: [
      ...new Set(log.flatMap((line) => (/POSITIONAL/.test(line) && line.match(/(?<=\bt\.dq_)\d+/g)) || [])),
    ]
      .map(Number)
      .sort((a, b) => a - b),
    byRanges: has(/approx_quantile/),
    byBuckets: has(/>> 32\) % 3/),
  };
}

describe('the records of CSV files', () => {
  const cell = fc.constantFrom(
    '',
    'a',
    'b',
    'x y',
    'é',
    'a,b',
    'say "no"',
    'two\nlines',
    'c\r\nd',
    '\\N',
    '\t',
  );
  const row = fc.tuple(fc.integer({ min: 1, max: 25 }).map(String), cell, cell);
  const word = fc.stringMatching(/^[ab é¬]{0,40}$/);
  const unquotedRow = fc.tuple(fc.integer({ min: 99_990, max: 100_010 }).map(String), word, word);
  const style = fc.record({
    ending: fc.constantFrom('\n', '\n', '\r\n'),
    quotesAll: fc.constantFrom(false, false, true),
    reversed: fc.boolean(),
    closed: fc.boolean(),
  });
  function text(rows, { ending, quotesAll, reversed, closed }) {
    const spell = (each) => (quotesAll || /[",\r\n]/.test(each) ? `"${each.replaceAll('"', '""')}"` : each);
    const lines = [['id', 'v', 'w'], ...(reversed ? rows.toReversed() : rows)].map((cells) =>
      cells.map(spell),
    );
    return lines.join(ending) + (closed ? ending : '');
  }

  it('give the answer that DuckDB does', async () => {
    const rows = fc.oneof(fc.array(row, { maxLength: 6 }), fc.array(unquotedRow, { maxLength: 6 }));
    const options = fc.constantFrom({}, {}, { key: [] }, { key: ['v', 'id'] }, { exclude: ['v'] });
    // With these, most of the first lines are alike.
    const common = Array.from({ length: 16 }, (_, i) => [String(-i), 'common', 'row']);
    let shortcuts = 0;
    const agree = async (shared, only, styles, more) => {
      const [source, target] = [0, 1].map((i) => ({
        ...file(text([...common, ...only[i], ...shared], styles[i])),
        quote: '"',
      }));
      shortcuts += Number((await compare(source, target, more)).byRecords);
    };
    const styles = fc.oneof(
      style.map((each) => [each, each]),
      fc.tuple(style, style),
    );
    const numRuns = Number(process.env.DQ_RUNS ?? 16);
    await fc.assert(fc.asyncProperty(rows, fc.tuple(rows, rows), styles, options, agree), {
      seed: 3,
      numRuns,
    });
    expect(shortcuts).toBeGreaterThan(numRuns / 2);
  }, 600_000);

  it.each([
    ['next to each other', '1,a\n2,b\n2,b\n'],
    ['far apart', '2,b\n1,a\n2,c\n'],
    ['once in quotes', '1,a\n2,b\n"2",b\n'],
    ['as NULL', ',a\n"",b\n1,c\n'],
    ['after a longer one', '123456789,a\n1234567890,b\n123456789,c\n'],
  ])('find a key that both files repeat, %s', async (_, rows) => {
    const result = await compare(file(`id,v\n${rows}`), file(`id,v\n${rows}`));
    expect(result).toMatchObject({ status: 'fail', byRecords: true, details: { duplicate_keys: 1 } });
  });

  it.each([
    ['too many cells', '2,b,c\n'],
    ['too few cells', '2\n'],
    ['a cell too many, far into a line', `2,${'é'.repeat(21)},${'b'.repeat(40)}\n`],
    ['a cell too many on one line, and too few on the next', '2,b,c\n4\n'],
    ['a carriage return inside a cell', '2,b\rc\n'],
    ['a quote that is never closed', '2,"b\n'],
  ])('do not pass identical files with %s', async (_, line) => {
    const content = `id,v\n1,a\n${line}3,c\n`;

    expect((await compare(file(content), file(content))).status).toBe('error');
  });

  it.each([
    ['records', '\n'],
    ['lines', '\r\n'],
  ])('are matched in another order, as %s', async (matching, ending) => {
    const rows = Array.from({ length: 3000 }, (_, i) => `${i},v${i % 7}`);
    const target = ['id,v', ...rows.with(5, '5,other').toReversed()].join(ending);
    const result = await compare(file(`id,v\n${rows.join('\n')}`), file(target));
    expect(result).toMatchObject({ matching, details: { equal: 2999, changed: 1 } });
  });

  it('leave a quote inside a cell to DuckDB', async () => {
    const result = await compare(file('id,v\n1,a\n2,12" pipe\n'), file('id,v\n1,a\n2,13" pipe\n'));
    expect(result).toMatchObject({ byRecords: false, details: { equal: 1, changed: 1 } });
  });

  it('do not cancel where the columns are in another order', async () => {
    const result = await compare(file('id,v,w\n1,a,b\n2,c,c\n'), file('id,w,v\n1,a,b\n2,c,c\n'));
    expect(result).toMatchObject({ byRecords: true, details: { changed: 1 } });
  });

  it('do not cancel where only one side reads a cell as NULL', async () => {
    const result = await compare(file('id,v\n1,NA\n2,a\n'), {
      ...file('id,v\n1,NA\n2,a\n'),
      null_values: ['NA'],
    });
    expect(result).toMatchObject({ byRecords: true, details: { changed: 1 } });
  });

  it('are not used past a map of values', async () => {
    const result = await compare(file('id,v\n1,a\n'), file('id,v\n1,a\n'), { values: { v: { a: 'b' } } });
    expect(result.details.changed).toBe(1);
  });

  it('are whole across chunks, packed or not', async () => {
    const lines = Array.from({ length: 6000 }, (_, i) => `${i},"${'x'.repeat(i % 300)}\n""${i}"""\n`);
    const changed = lines.with(5000, '5000,other\n').with(17, lines[18]);
    const packed = file(gzipSync(`id,v\n${changed.join('')}`), 'csv.gz');
    expect(await compare(file(`id,v\n${lines.join('')}`), packed)).toMatchObject({
      byRecords: true,
      details: { changed: 1, only_source: 1, only_target: 1, duplicate_keys: 1 },
    });
  });

  it.each([
    ['as they are', 'id,n,ok\n1,1.234,t\n2,,false\n3,5,t\n', {}, { equal: 2, changed: 1 }, true],
    ['with an odd boolean', 'id,n,ok\n1,1.234,yes\n2,,no\n3,4,t\n', {}, { equal: 3 }, false],
    [
      'with a decimal comma',
      'id;n;ok\n1;1.234;t\n2;;f\n3;4;t\n',
      { decimal_mark: ',' },
      { changed: 1 },
      false,
    ],
  ])('meet a table, %s', async (_, content, reading, details, byRecords) => {
    const { connection } = await database(
      duckdb,
      'CREATE TABLE t (id int, n decimal(9,3), ok boolean)',
      'INSERT INTO t VALUES (1, 1.234, true), (2, NULL, false), (3, 4, true)',
    );
    const result = await compare({ ...file(content), ...reading }, connection);
    expect(result).toMatchObject({ details, byRecords });
  });

  it("meet a table's instants, with or without the offset of UTC", async () => {
    const equal = ['08:00:00+00', '08:00:00.0+00', '08:00:00', '10:00:00+02', '08:00:00+00:00'];
    const unequal = ['08:00:00+02', '08:00:00.+00', '08:00:00+00+00', '08:00:00Z+00', '08:00:00+001'];
    const rows = [...equal, ...unequal].map((time, id) => `${id},2024-01-31 ${time}\n`);
    const { connection } = await database(
      duckdb,
      `CREATE TABLE t AS SELECT i AS id, TIMESTAMPTZ '2024-01-31 08:00:00+00' AS seen FROM range(${rows.length}) r(i)`,
    );
    expect(await compare(file(`id,seen\n${rows.join('')}`), connection)).toMatchObject({
      details: { equal: equal.length, changed: unequal.length },
      byRecords: true,
    });
  });
});

describe('the positions of rows in Parquet files', () => {
  const rows = 125_000;
  const queries = {
    plain: sql`SELECT i AS id, i % 7 AS v FROM range(${rows}) r(i)`,
    changed: sql`SELECT CASE WHEN i = 9 THEN -1 WHEN i IN (20, 21) THEN 41 - i ELSE i END AS id,
      CASE WHEN i IN (0, 122879, 122880, 124999) THEN NULL ELSE id % 7 END AS v FROM range(${rows}) r(i)`,
    reversed: sql`SELECT nullif(i, 5) AS id, CASE WHEN i NOT IN (0, 124999) THEN i % 7 END AS v FROM range(${rows}, -1, -1) r(i)`,
    repeated: sql`SELECT i % ${rows - 1} AS id, 1 AS v FROM range(${rows}) r(i)`,
    repeatedToo: sql`SELECT i % ${rows - 1} AS id, 1 AS v FROM range(${rows}) r(i)`,
  };
  const at = (name) => ({ type: 'files', path: join(folder, `${name}.parquet`) });
  // So many columns make two slices of these rows.
  const filler = sql.join(Array.from({ length: 16 }, (_, i) => sql`true AS c${i}`));
  beforeAll(() =>
    inWorkspace(new AbortController().signal, (workspace) =>
      workspace.run(
        sql`SET preserve_insertion_order = true`,
        ...Object.entries(queries).map(
          ([name, query]) => sql`COPY (SELECT *, ${filler} FROM (${query})) TO ${at(name).path}`,
        ),
      ),
    ),
  );

  it('find changes at the edges of slices, and pair rows that moved', async () => {
    expect(await compare(at('plain'), at('changed'))).toMatchObject({
      byPosition: true,
      details: { changed: 4, only_source: 1, only_target: 1 },
    });
  });

  it.each([
    [
      'ranges of a number',
      ['id'],
      { byRanges: true, details: { changed: 2, only_source: 1, only_target: 2 } },
    ],
    ['buckets of another key', ['c0', 'id'], { byBuckets: true, details: { changed: 2, only_target: 2 } }],
    ['buckets of whole rows', [], { byBuckets: true, details: { only_source: 3, only_target: 4 } }],
  ])('give way to a join in passes, by %s', async (_, key, expected) => {
    expect(await compare(at('plain'), at('reversed'), { key })).toMatchObject(expected);
  });

  it('do not hide a key that both files repeat', async () => {
    expect(await compare(at('repeated'), at('repeatedToo'))).toMatchObject({
      byPosition: true,
      details: { duplicate_keys: 1 },
    });
  });
});

describe('the identical bytes of Parquet files', () => {
  const rows = 130_000;
  const usual = {
    id: 'i',
    v: 'i % 7',
    word: `'w' || i % 5`,
    list: '[i % 3, 1]',
    seen: 'make_timestamp(if(i = 7, 1000000, 0))',
  };
  async function parquet(changes = {}, options = 'ROW_GROUP_SIZE 32768', count = rows) {
    const path = join(folder, `f${written++}.parquet`);
    const list = Object.entries({ ...usual, ...changes }).map(([name, value]) => `${value} AS ${name}`);
    await inWorkspace(new AbortController().signal, (workspace) =>
      workspace.run(
        sql`SET preserve_insertion_order = true`,
        sql`COPY (SELECT ${sql.raw(list.join())} FROM range(${count}) r(i)) TO ${path} (${sql.raw(options)})`,
      ),
    );
    return { type: 'files', path };
  }
  const plain = 'ROW_GROUP_SIZE 32768, COMPRESSION uncompressed';

  it.each([
    ['a number', { v: 'if(i IN (0, 32768, 129999), 6 - i % 7, i % 7)' }, [1], 3],
    ['a word of a dictionary', { word: `if(i % 5 = 0 AND i >= 129990, 'x', 'w') || i % 5` }, [2], 2],
    ['an item of a list', { list: '[i % 3, if(i = 70000, 2, 1)]' }, [3], 1],
    // Both store the same whole numbers.
    ['only a unit', { seen: 'CAST(epoch_ms(if(i = 7, 1000000, 0)) AS TIMESTAMP_MS)' }, [4], 1],
  ])('leave only the column in which %s differs', async (_, changes, decoded, changed) => {
    const result = await compare(await parquet({}, plain), await parquet(changes, plain));
    expect(result).toMatchObject({ decoded, details: { changed } });
  });

  // The shorter file ends with a whole row group.
  it.each([
    ['grew', [131_072, 131_080], { only_source: 0, only_target: 8 }],
    ['shrank', [131_080, 131_072], { only_source: 8, only_target: 0 }],
  ])('do not hide the end of a file that %s', async (_, counts, details) => {
    const [source, target] = await Promise.all(counts.map((count) => parquet({}, plain, count)));
    expect(await compare(source, target)).toMatchObject({
      bySlices: true,
      details: { equal: 131_072, ...details },
    });
  });

  it('give way to a join by key where rows were put in between', async () => {
    const result = await compare(await parquet(), await parquet({ id: 'i - 1' }, plain, rows + 1), {
      exclude: ['v', 'word', 'list', 'seen'],
    });
    expect(result).toMatchObject({ bySlices: false, details: { only_target: 1 } });
  });

  it('prove nothing where the row groups differ', async () => {
    const result = await compare(await parquet(), await parquet({}, 'ROW_GROUP_SIZE 65536'));
    expect(result).toMatchObject({ status: 'pass', decoded: [0, 1, 2, 3, 4] });
  });

  it('prove nothing of a column that is converted', async () => {
    const result = await compare(await parquet(), await parquet(), { values: { word: { w1: 'w2' } } });
    expect(result).toMatchObject({ decoded: [2], details: { changed: rows / 5 } });
  });
});
