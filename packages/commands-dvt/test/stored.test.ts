import { describe, expect, test } from 'vitest';
import { desk, type Row } from './support.js';

const files = {
  'old/t.csv': 'id,name,amount\n1,a,10\n2,b,20\n3,c,30\n',
  'copy/t.csv': 'id,name,amount\n1,a,10\n2,b,20\n3,c,30\n',
  'new/t.csv': 'id,name,amount\n1,a,10\n2,B,21\n4,d,30\n',
};

describe('-rh', () => {
  const floats = ['difference', 'pct_difference', 'pct_threshold'];
  const comparable = (rows: Row[], columns: string[]): string[] =>
    rows
      .map((row) =>
        JSON.stringify(
          columns.map((name) =>
            floats.includes(name) && row[name] !== null ? Number(row[name]) : row[name],
          ),
        ),
      )
      .sort();

  test.each([
    ['row -tc new/ -pk id --hash *', 4],
    ['column -tc new/ --sum amount --min name -fs fail', 1],
    ['schema -tc new/', 3],
    ['column -tc copy/ -fs fail', 0],
  ])('stores what is printed by validate %s', async (flags, count) => {
    const { run } = desk({ kept: 'kept.duckdb' }, files);
    const printed = await run(`validate ${flags} -sc old/ -tbls t -fmt json -rh kept.main.results`);
    expect(printed.code, printed.stderr).toBeLessThan(2);
    const stored = await run('query kept "select * from results" --format json');
    const columns = Object.keys(printed.rows()[0] ?? {}).filter((name) => !/^labels$|_time$/.test(name));
    expect(printed.rows()).toHaveLength(count);
    expect(comparable(stored.rows(), columns)).toEqual(comparable(printed.rows(), columns));
  });
});

describe('a saved connection in a suite', () => {
  const suite = (name: string): object => ({
    connections: { db: name },
    tables: [{ table: 't', checks: [{ type: 'not_null', columns: ['id'] }] }],
  });

  test('serves dq run, and the commands that read dq.yaml', async () => {
    const { run } = desk({ shop: 'old' }, { ...files, 'dq.yaml': JSON.stringify(suite('shop')) });
    const [ran, asked] = await Promise.all([
      run('run'),
      run('query db "select max(id) from t" --format csv'),
    ]);
    expect([ran.code, ran.stderr, asked.stdout.trim().split(/\s+/).at(-1)]).toEqual([0, '', '3']);
  });

  test('gives way to a folder of its name', async () => {
    const { run } = desk({ old: 'missing' }, { ...files, 'dq.yaml': JSON.stringify(suite('old')) });
    expect((await run('run')).code).toBe(0);
  });

  test('has its variables filled and its secrets hidden', async () => {
    const { run } = desk(
      { shop: { type: 'postgres', host: '127.0.0.1', password: `\${SECRET}` } },
      { 'dq.yaml': JSON.stringify({ ...suite('shop'), reports: [{ type: 'swordfish-42' }] }) },
    );
    const [set, unset] = await Promise.all([run('run', { SECRET: 'swordfish-42' }), run('run')]);
    expect([set.code, set.stderr.includes('***'), set.stderr.includes('swordfish')]).toEqual([
      2,
      true,
      false,
    ]);
    expect(unset.stderr).toContain('SECRET is not set');
  });
});
