import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith, inDuckdb, inPostgres, postgres } from '@dq/fixtures';
import { useTables } from '@dq/testkit';
import { describe, expect, it } from 'vitest';

const files = {
  'old.csv': 'id,Full_Name,amount\n1,Ada,1.50\n2,Bo,2.00\n3,"=1+1\x1b",3.00\n',
  'new.csv': 'id,fullname,amount\n4,Di,4.00\n2,BO,2.00\n1,Ada,1.50\n',
};

async function diff(folder, args, env) {
  const { code, stdout, stderr } = await dq(['diff', ...args, '--format', 'json'], folder, env);
  return { code, stderr, results: stdout ? JSON.parse(stdout).results : [] };
}

describe('dq diff on files', () => {
  it('takes a narrower column only with --sizes ignore', async () => {
    const folder = folderWith({});
    for (const [name, type] of Object.entries({ old: 'UBIGINT', new: 'BIGINT' }))
      await inDuckdb(`COPY (SELECT 1::${type} AS id) TO '${join(folder, name)}.parquet'`);
    const schemas = ['old.parquet', 'new.parquet', '--level', 'schema'];
    expect((await diff(folder, schemas)).code).toBe(1);
    expect((await diff(folder, [...schemas, '--sizes', 'ignore'])).code).toBe(0);
  });

  it('needs no table or key, and shows the changed values', async () => {
    const { code, stdout } = await dq(['diff', 'old.csv', 'new.csv'], folderWith(files));
    expect(code).toBe(1);
    expect(stdout.replace(/\s+/g, ' ')).toContain(
      '1 equal, 1 changed, 1 only in source, 1 only in target. Key: id (found by search).',
    );
    expect(stdout).toMatch(/source +2 +»Bo.*\n *target +2 +»BO/);
  });

  it.each(['join', 'stream'])(
    'sees the zeros that a JSON string lost as a number, by %s',
    async (strategy) => {
      const folder = folderWith({
        'a.jsonl': '{"id":1,"v":"007"}\n{"id":2,"v":"7.50"}\n{"id":3,"v":"7.5"}\n',
        'b.jsonl': '{"id":1,"v":7}\n{"id":2,"v":7.5}\n{"id":3,"v":7.5}\n',
      });
      const { results } = await diff(folder, ['a.jsonl', 'b.jsonl', '--key', 'id', '--strategy', strategy]);
      expect(results[0].details).toMatchObject({ changed: 2, equal: 1 });
    },
  );

  async function written(...outs) {
    const folder = folderWith(files);
    for (const out of outs) await diff(folder, ['old.csv', 'new.csv', '--out', out]);
    return folder;
  }

  it('writes every differing row exactly in JSON Lines', async () => {
    const folder = await written('d.jsonl');
    const lines = readFileSync(join(folder, 'd.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines).toMatchObject([
      {
        dq_difference: 'changed',
        dq_changed_columns: 'Full_Name',
        id: '2',
        Full_Name_source: 'Bo',
        Full_Name_target: 'BO',
      },
      { dq_difference: 'only_source', id: '3', Full_Name_source: '=1+1\x1b', Full_Name_target: null },
      { dq_difference: 'only_target', id: '4', amount_target: '4.00' },
    ]);
  });

  it('writes differing rows inert in CSV', async () => {
    const folder = await written('d.csv');
    expect(readFileSync(join(folder, 'd.csv'), 'utf8')).toContain("only_source,,3,'=1+1\\u001b,");
  });

  it('writes the same rows in Parquet as in JSON Lines', async () => {
    const folder = await written('d.jsonl', 'd.parquet');
    expect((await diff(folder, ['d.jsonl', 'd.parquet', '--key', 'id'])).code).toBe(0);
  });

  it('says why and where two CSV files differ', async () => {
    const line = (id, amount) => `${id},2026-03-${10 + (id % 20)} 08:00:00,${amount}\n`;
    const ids = Array.from({ length: 5000 }, (_, id) => id);
    const folder = folderWith({
      'a.csv': `id,at,amount\n${ids.map((id) => line(id, '5.31')).join('')}`,
      'b.csv': `id,at,amount\n${ids.map((id) => (id % 20 === 4 ? '' : line(id, id % 41 ? '5.31' : '5.00'))).join('')}`,
    });
    const [{ details, findings }] = (await diff(folder, ['a.csv', 'b.csv'])).results;
    expect(details.causes).toMatchObject([{ column: 'amount', cause: 'rounded to 0 places' }]);
    expect(findings.find(({ title }) => title === 'Where').rows).toEqual([
      ['all 250 missing rows', 'at on 2026-03-14'],
    ]);
  });

  it('fails on a column that one side lacks, until it is excluded', async () => {
    const folder = folderWith({ 'a.csv': 'id,v,extra\n1,x,y\n', 'b.csv': 'id,v\n1,x\n' });
    expect((await diff(folder, ['a.csv', 'b.csv'])).code).toBe(1);
    const { code, results } = await diff(folder, ['a.csv', 'b.csv', '--exclude', 'extra']);
    expect(code).toBe(0);
    expect(results[0].scope.notes).toContainEqual(
      expect.objectContaining({ kind: 'left_out', names: ['extra'] }),
    );
  });

  it('reads a CSV cell as the type of its counterpart, to the last row', async () => {
    const rows = Array.from({ length: 25_000 }, (_, i) => `${i};3;31.01.2024\n`).join('');
    const folder = folderWith({ 'a.csv': `id;qty;day\n${rows}25000;3,4;31.01.2024\n25001;n/a;31.01.2024\n` });
    await inDuckdb(
      `COPY (SELECT range AS id, 3 AS qty, DATE '2024-01-31' AS day FROM range(25002)) TO '${join(folder, 'b.parquet')}'`,
    );
    const { results } = await diff(folder, ['a.csv', 'b.parquet']);
    expect(results[0].details).toMatchObject({ equal: 25_000, changed: 2, by_column: { qty: 2 } });
  });

  it('shows no value with --samples 0', async () => {
    const folder = folderWith(files);
    const { results } = await diff(folder, ['old.csv', 'new.csv', '--samples', '0']);
    expect(JSON.stringify(results)).not.toMatch(/Bo|Di|=1/);
  });

  it('saves a suite that gives the same result', async () => {
    const folder = folderWith(files);
    await dq(
      ['diff', 'old.csv', 'new.csv', '--key', 'id', '--ignore-case', '--save', 'suites/s.yaml'],
      folder,
    );
    const saved = JSON.parse((await dq(['run', 'suites/s.yaml', '--format', 'json'], folder)).stdout);
    await dq(['run', 'suites/s.yaml', '--failed-rows', 'failed'], folder);
    expect(readdirSync(join(folder, 'failed'))).toHaveLength(1);
    expect(saved.results[0].details).toMatchObject({ equal: 2, changed: 0, only_source: 1 });
  });

  it.each([
    [['--key', 'idd'], /no column idd on both sides. Did you mean id\?/],
    [['--out', 'old.csv'], /one of the inputs/],
    [['--out', 'd.xml'], /End the name in .csv/],
    [['--shard', '0/4'], /i from 1 to n/],
    [['--tolerance', 'some'], /Expected an amount/],
  ])('refuses %j', async (flags, message) => {
    const folder = folderWith(files);
    const { code, stdout, stderr } = await dq(['diff', 'old.csv', 'new.csv', ...flags], folder);
    expect([code, (stdout + stderr).replace(/\s+/g, ' ')]).toEqual([2, expect.stringMatching(message)]);
    expect(readdirSync(folder).sort()).toEqual(['new.csv', 'old.csv']);
  });
});

describe('dq diff on folders', () => {
  const tables = {
    'a/one.csv': 'id\n1\n',
    'a/two.csv': 'id\n1\n',
    'a/tmp_x.csv': 'id\n1\n',
    'b/ONE.csv': 'id\n1\n',
    'b/deux.csv': 'id\n1\n',
  };

  it('fails on one-sided tables, until they are mapped or excluded', async () => {
    const folder = folderWith(tables);
    const env = { XDG_STATE_HOME: folder };
    const { code, results } = await diff(folder, ['a', 'b'], env);
    expect([code, results.filter(({ status }) => status === 'fail').map(({ message }) => message)]).toEqual([
      1,
      ['tmp_x is only in source.', 'two is only in source.', 'deux is only in target.'],
    ]);
    const mapped = await diff(
      folder,
      ['a', 'b', '--map', 'two=deux', '--exclude-table', 'tmp%', '--level', 'counts'],
      env,
    );
    expect([mapped.code, mapped.results.map(({ check }) => check)]).toEqual([
      0,
      ['schema_matches', 'counts_match', 'schema_matches', 'counts_match'],
    ]);
  });

  it.each([
    ['in another schema', ['.', '.', '--schema', 'a=b'], ['a.tmp_x', 'a.two']],
    ["as another's counterpart", ['a', 'b', '--map', 'two=deux'], ['deux', 'tmp_x']],
  ])('fails on a table whose name the other side has only %s', async (_, args, missing) => {
    const folder = folderWith({ ...tables, 'a/deux.csv': 'id\n1\n' });
    const { results } = await diff(folder, args, { XDG_STATE_HOME: folder });
    expect(results.filter(({ status }) => status !== 'pass').map(({ table }) => table)).toEqual(missing);
  });

  it('applies --map to a table that --table names', async () => {
    const folder = folderWith({ ...tables, 'b/two.csv': 'id\n1\n', 'b/deux.csv': 'id\n2\n' });
    expect((await diff(folder, ['a', 'b', '--table', 'two', '--map', 'two=deux'])).code).toBe(1);
  });

  it('resumes without redoing finished tables, and forgets them once it is through', async () => {
    const folder = folderWith({
      'a/one.csv': 'id\n1\n',
      'b/one.csv': 'id\n2\n',
      'a/two.csv': 'id,v\n1,x\n',
      'b/two.csv': 'id,v\n1\n',
    });
    const env = { XDG_STATE_HOME: join(folder, 'state') };
    expect((await diff(folder, ['a', 'b'], env)).code).toBe(2);
    const mend = (name) => inDuckdb(`COPY (FROM '${folder}/a/${name}.csv') TO '${folder}/b/${name}.csv'`);
    await mend('two');
    const { code, results } = await diff(folder, ['a', 'b', '--resume'], env);
    const rows = results.filter(({ check }) => check === 'rows_match');
    expect([
      code,
      ...rows.map(({ table, status, details }) => [table, status, 'taken_at' in details]),
    ]).toEqual([1, ['one', 'fail', true], ['two', 'pass', false]]);
    await mend('one');
    expect((await diff(folder, ['a', 'b', '--resume'], env)).code).toBe(0);
    expect(existsSync(env.XDG_STATE_HOME) && readdirSync(join(env.XDG_STATE_HOME, 'dq/resume'))).toEqual([]);
  });
});

describe.skipIf(postgres.skip)('dq diff on one server', () => {
  const table = (name, ...rows) => ({ name, columns: { id: 'int', v: 'text' }, key: ['id'], rows });
  const source = useTables(postgres, [table('t', [1, 'a'], [2, 'late'], [3, 'lost'], [4, 'new'])]);
  const target = useTables(postgres, [table('t', [1, 'a'], [4, 'stale'])]);

  it.each([[['--table', 't']], [['--level', 'schema']]])(
    'refuses a database against itself, with %s',
    async (flags) => {
      const { code, stdout } = await dq(['diff', source(), source(), ...flags]);
      expect([code, stdout]).toEqual([2, expect.stringContaining('The target is the source itself')]);
    },
  );

  it('tells lag from loss', async () => {
    const running = dq([
      'diff',
      source(),
      target(),
      '--table',
      't',
      '--recheck',
      '4s',
      '--format',
      'json',
      '--verbose',
    ]);
    await new Promise((resolve) =>
      running.child.stderr.on('data', (text) => /target: SELECT/.test(text) && resolve()),
    );
    await inPostgres(
      target(),
      'SELECT pg_sleep(0.5)',
      'BEGIN',
      'LOCK t',
      "INSERT INTO t VALUES (2, 'late')",
      "UPDATE t SET v = 'new' WHERE id = 4",
      'COMMIT',
    );
    const [result] = JSON.parse((await running).stdout).results;
    expect(result.details).toMatchObject({
      equal: 3,
      changed: 0,
      only_source: 1,
      target_rows: 3,
      settled: 2,
    });
  });
});
