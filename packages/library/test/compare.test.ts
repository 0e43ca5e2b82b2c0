import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith } from '@dq/fixtures';
import { compare, defineReporter, z } from '@dq/library';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

function desk(more = {}) {
  const folder = folderWith({
    'a/one.csv': 'id,v\n1,canary\n',
    'b/one.csv': 'id,v\n1,canary-2\n',
    'a/two.csv': 'id,v\n1,x\n',
    'b/two.csv': 'id,v\n1,x\n',
    ...more,
  });
  vi.stubEnv('XDG_STATE_HOME', join(folder, 'state'));
  vi.stubEnv('PSO_DV_CONN_HOME', join(folder, 'saved'));
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

const brief = ({ results }) =>
  results.map(({ table, check, status, message }) => [table, check, status, message]);
const save = (folder, name, path) =>
  writeFileSync(
    join(folder, `saved/${name}.connection.json`),
    JSON.stringify({ source_type: 'dq', location: join(folder, path) }),
  );

it.each([
  [{}, ''],
  [{ level: 'counts', exclude_tables: ['t%'] }, '--level counts --exclude-table t%'],
  [{ tables: ['one'], key: 'id', exclude: ['v'] }, '--table one --key id --exclude v'],
  [{ tables: [{ source: 'two', target: 'one' }], where: 'id=1' }, '--table two=one --where id=1'],
  [{ map: [{ source: 'three', target: 'two' }] }, '--map three=two'],
])('compares with %j as dq diff does', async (options, flags) => {
  const folder = desk({ 'a/three.csv': 'id,v\n1,x\n' });
  const { code, stdout } = await dq(`diff a b --format json ${flags}`.trim().split(' '), folder);
  const results = await compare('a', 'b', { folder, ...options });
  expect(brief(results)).toEqual(brief(JSON.parse(stdout)));
  expect(results.exitCode).toBe(code);
});

it('takes an empty key for whole rows', async () => {
  const results = await compare('a/one.csv', 'b/one.csv', { folder: desk(), key: [] });
  expect(results.get('rows_match').details.key).toEqual([]);
});

it('takes saved connections', async () => {
  const folder = desk({ 'saved/.keep': '' });
  save(folder, 'old', 'a');
  const results = await compare('old', 'b', { folder });
  expect(results.filter({ status: 'fail' })).toMatchObject([{ table: 'one', check: 'rows_match' }]);
});

it("delivers a plugin's report, which says what was compared", async () => {
  const deliver = vi.fn();
  const plugins = [defineReporter({ type: 'spy', description: 'Listens', options: z.object({}), deliver })];
  await compare('a', 'b', { folder: desk(), plugins, reports: [{ type: 'spy' }], labels: { by: 'us' } });
  expect(deliver.mock.calls[0][0].labels).toEqual({ source: 'a', target: 'b', by: 'us' });
});

it.each([
  [{ exclude_table: ['one'] }, 'Did you mean exclude_tables?'],
  [{ tables: [] }, 'options.tables: This cannot be empty'],
  [{ level: 'count' }, 'Expected fit or schema or counts or rows'],
  [{ tolerance: 'much' }, 'Expected an amount'],
])('refuses %j', async (options, message) => {
  await expect(compare('a', 'b', { folder: desk(), ...options })).rejects.toThrow(message);
});

it("rejects with the signal's reason", async () => {
  const controller = new AbortController();
  const reason = new Error('Enough.');
  const options = { folder: desk(), signal: controller.signal, onResult: () => controller.abort(reason) };
  await expect(compare('a', 'b', options)).rejects.toBe(reason);
});

describe('after a table ended in error', () => {
  async function interrupted(source = 'a', more = {}) {
    const folder = desk({ 'b/two.csv': 'id,v\n1\n', 'a/only.csv': 'id\n1\n', 'saved/.keep': '', ...more });
    save(folder, 'old', 'a');
    expect((await compare(source, 'b', { folder })).exitCode).toBe(2);
    writeFileSync(join(folder, 'b/two.csv'), 'id,v\n1,x\n');
    const journals = () =>
      readdirSync(join(folder, 'state/dq/resume')).map((name) => join(folder, 'state/dq/resume', name));
    return { folder, journals };
  }
  const kept = ({ results }) => [
    ...new Set(results.filter(({ details }) => details.taken_at).map(({ table }) => table)),
  ];

  it('the journal holds no row value and no output', async () => {
    const [journal] = (await interrupted()).journals();
    expect(readFileSync(journal, 'utf8')).toContain('rows_match');
    expect(readFileSync(journal, 'utf8')).not.toMatch(/canary|"outputs"/);
  });

  it('resume keeps the finished tables with their verdicts, and then forgets them', async () => {
    const { folder, journals } = await interrupted();
    const results = await compare('a', 'b', { folder, resume: true });
    expect(kept(results)).toEqual(['one', 'only']);
    expect(results.summary).toMatchObject({ pass: 5, fail: 2, error: 0 });
    expect(journals()).toEqual([]);
  });

  it('resume keeps the findings that hold no row value, and the figures of the summary', async () => {
    const { folder } = await interrupted('a', { 'a/one.csv': 'id,v,w\n1,canary,x\n' });
    const results = await compare('a', 'b', { folder, resume: true });
    const own = (check) => results.results.find((each) => each.check === check && each.table === 'one');
    expect(own('rows_match').brief.differences).toMatchObject({ changed: 1 });
    expect(own('schema_matches').findings).toMatchObject([{ title: 'Column differences' }]);
  });

  it('resume redoes a table whose options changed', async () => {
    const { folder } = await interrupted();
    expect(kept(await compare('a', 'b', { folder, resume: true, trim: true }))).toEqual(['only']);
  });

  it('resume keeps nothing once a saved name stands for another place', async () => {
    const { folder } = await interrupted('old');
    save(folder, 'old', 'b');
    expect(kept(await compare('old', 'b', { folder, resume: true }))).toEqual([]);
  });

  it('resume keeps nothing once a saved connection has other options', async () => {
    const { folder } = await interrupted('old');
    const saved = { source_type: 'files', path: join(folder, 'a'), null_values: ['canary'] };
    writeFileSync(join(folder, 'saved/old.connection.json'), JSON.stringify(saved));
    const results = await compare('old', 'b', { folder, resume: true });
    expect([kept(results), results.summary.error]).toEqual([[], 0]);
  });

  it("resume redoes a table whose filter has another day's date", async () => {
    const folder = desk({ 'b/two.csv': 'id,v\n1\n' });
    const where = "{{today}} > DATE '2020-01-01'";
    const resume = async () => kept(await compare('a', 'b', { folder, where, resume: true }));
    onTestFinished(() => void vi.useRealTimers());
    vi.setSystemTime('2030-01-01');
    expect([await resume(), await resume()]).toEqual([[], ['one']]);
    vi.setSystemTime('2030-01-02');
    expect(await resume()).toEqual([]);
  });

  it('a dry run leaves the journal alone', async () => {
    const { folder, journals } = await interrupted();
    const [journal] = journals();
    await compare('a', 'b', { folder, dryRun: true });
    expect(existsSync(journal)).toBe(true);
  });
});
