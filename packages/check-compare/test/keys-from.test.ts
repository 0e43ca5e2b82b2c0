import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { duckdb, mysql, postgres } from '@dq/fixtures';
import { afterAll, describe, expect, it } from 'vitest';
import { compareAll, database, expectDetails, none } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'dq-keys-'));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;
function newFile(extension, text) {
  const path = join(folder, `${files++}[x].${extension}`);
  if (text !== undefined) writeFileSync(path, text);
  return path;
}

const texts = ['=1+1', "''=1+1", '007', '', 'a,"b"\nc', 'Key', 'key ', 'é'].map((text) => `'${text}'`);
const binary = new Map([
  [duckdb, ['blob', "unhex('00ff')"]],
  [postgres, ['bytea', "decode('00ff', 'hex')"]],
  [mysql, ['varbinary(4)', "unhex('00ff')"]],
]);

describe.each([duckdb, postgres, mysql])('keys_from on $name', (engine) => {
  it.skipIf(engine.skip).each(['csv', 'jsonl', 'parquet'])(
    'finds awkward keys of a %s file, and no others',
    async (format) => {
      const [type, bytes] = binary.get(engine);
      const rows = [...texts, 'NULL'].map(
        (text) => `(${text}, 1234567890123456789, ${bytes}, DATE '2024-01-02', 1)`,
      );
      const db = await database(
        engine,
        `CREATE TABLE s (a varchar(20), n bigint, b ${type}, d date, v int)`,
        `INSERT INTO s VALUES ${rows.join(', ')}`,
        'CREATE TABLE t AS SELECT a, n, b, d, v + 1 AS v FROM s',
        'CREATE TABLE mended AS SELECT * FROM s',
        `INSERT INTO mended VALUES ('KEY', 1234567890123456789, ${bytes}, DATE '2024-01-02', 1)`,
      );
      const check = { from: 's', key: ['a', 'n', 'b', 'd'] };
      const path = newFile(format);
      await compareAll(db, db, [{ ...check, to: 't', out: path }]);
      const log = [];
      const [before, after] = await compareAll(
        db,
        db,
        ['t', 'mended'].map((to) => ({ ...check, to, keys_from: path })),
        { log: (line) => log.push(line) },
      );
      // CSV spells two of these keys alike, and both are compared.
      const listed = format === 'csv' ? 8 : 9;
      expectDetails(before, { changed: 9, listed_keys: listed, keys_not_found: 0 });
      expectDetails(after, { ...none, equal: 9 });
      expect(after.status).toBe('pass');
      expect(after.scope.notes).toContainEqual({
        kind: 'sample',
        text: expect.stringContaining(`only the ${listed} keys`),
      });
      expect(log.filter((line) => line.includes('whole'))).toEqual([]);
    },
  );
});

describe('keys_from', () => {
  async function diff(text, check = {}) {
    const db = await database(
      duckdb,
      "CREATE TABLE s AS FROM (VALUES (1, 'a'), (2, 'b')) v(id, v)",
      "CREATE TABLE t AS FROM (VALUES (1, 'a'), (2, 'B'), (3, 'c')) v(id, v)",
    );
    const [result] = await compareAll(db, db, [
      { from: 's', to: 't', key: ['id'], keys_from: newFile('csv', text), ...check },
    ]);
    return result;
  }

  it.each([
    ['a plain list', '\uFEFFID\r\n1\r\n', 'pass', /1 row, all equal/],
    ['semicolons', 'dq_difference;id\nchanged;2\n', 'fail', /1 changed/],
    [
      'an extra row that is gone',
      'dq_difference,id\nonly_target,9\n',
      'pass',
      /Neither side has the 1 key that the file lists as extra/,
    ],
    ['an extra row that is still there', 'dq_difference,id\nonly_target,3\n', 'fail', /1 only in target/],
    [
      'a key that neither side has',
      'dq_difference,id\nchanged,1\nonly_source,9\n',
      'fail',
      /Neither side has 1/,
    ],
    [
      'a key that a spreadsheet rounded',
      'dq_difference,id\nonly_target,1.2E+15\n',
      'fail',
      /Neither side has 1/,
    ],
    ['an empty file', '', 'error', /lists no keys/],
    ['a header alone', 'dq_difference,id\n', 'error', /lists no keys/],
    [
      "another table's file",
      'dq_difference,id,w_source,w_target\nchanged,1,a,b\n',
      'error',
      /columns that s lacks/,
    ],
    [
      'the file of a table with the same columns',
      'dq_difference,id,v_source,v_target\nchanged,1,x,y\n',
      'error',
      /of another table/,
    ],
    [
      'a row that was mended in the target',
      'dq_difference,id,v_source,v_target\nchanged,1,a,y\n',
      'pass',
      /all equal/,
    ],
    [
      'a row that was mended in the source',
      'dq_difference,id,v_source,v_target\nchanged,1,x,a\n',
      'pass',
      /all equal/,
    ],
    ['a file without the key', 'v\na\n', 'error', /no column id/],
    ['no file', undefined, 'error', /no such file/],
  ])('judges %s', async (_, text, status, message) => {
    expect(await diff(text)).toMatchObject({ status, message: expect.stringMatching(message) });
  });

  it('refuses the file of a table with only some of these columns', async () => {
    const result = await diff('dq_difference,id,v_source,v_target\nchanged,1,a,b\n', {
      calculated: { w: 'id + 1' },
    });
    expect(result).toMatchObject({ status: 'error', message: expect.stringContaining('no values of w') });
  });

  it('does not take a respelled key for an extra row that is gone', async () => {
    expectDetails(await diff('dq_difference,v\nonly_target, c\n', { key: ['v'] }), { keys_not_found: 1 });
  });

  it('finds the other spelling of a key whose case is ignored', async () => {
    expectDetails(await diff('v\nb\n', { key: ['v'], ignore_case: true }), { ...none, equal: 1 });
  });

  it('compares whole rows where there is no key', async () => {
    expectDetails(await diff('id,v\n2,b\n', { key: [] }), { equal: 0, only_source: 1, only_target: 0 });
  });
});
