import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readYaml } from '@dq/core/host';
import { dq, folderWith, repository } from '@dq/fixtures';
import { run } from '@dq/library';
import { Ajv, type ValidateFunction } from 'ajv';
import { beforeAll, describe, expect, it } from 'vitest';

const execute = promisify(execFile);

const textOf = (page: string): string => readFileSync(join(repository, 'docs', page), 'utf8');

function blocksOf(page: string, language: string): string[] {
  return [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(
    ([, block]) => block ?? '',
  );
}

/** A user's project, with the library installed and the sample data. */
function project(files: Record<string, string | object>): string {
  const folder = folderWith({ 'package.json': { type: 'module' }, ...files });
  mkdirSync(join(folder, 'node_modules/@dq'), { recursive: true });
  symlinkSync(join(repository, 'packages/library'), join(folder, 'node_modules/@dq/library'));
  symlinkSync(join(repository, 'node_modules/@types'), join(folder, 'node_modules/@types'));
  for (const name of ['orders.csv', 'customers.jsonl'])
    cpSync(join(repository, 'examples/shop', name), join(folder, 'examples/shop', name));
  return folder;
}

const named = (blocks: string[], extension: string): Record<string, string> =>
  Object.fromEntries(blocks.map((block, i) => [`${i}.${extension}`, block]));

const mistakes = `import { defineSuite, type CheckEntry } from '@dq/library';
export const entries: CheckEntry[] = [
  { type: 'between', column: 'a', min: 1, max: { column: 'b' }, time_filter: { column: 'at', days: 7 } },
  { type: 'keyfinder' },
  { type: 'rows_match', target: { connection: 'b' }, key: ['id'] },
  // @ts-expect-error no such check
  { type: 'not_nul', columns: ['a'] },
  // @ts-expect-error an option of another check
  { type: 'not_null', columns: ['a'], pattern: 'x' },
  // @ts-expect-error a missing option
  { type: 'matches', columns: ['a'] },
  // @ts-expect-error no such format
  { type: 'format', columns: ['a'], format: 'emial' },
];
// @ts-expect-error no such check
export default defineSuite({ connections: {}, tables: [{ checks: [{ type: 'nothing' }] }] });
`;

describe("the library's examples", () => {
  const blocks = blocksOf('library.md', 'ts');
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    target: 'es2023',
    types: ['node'],
    skipLibCheck: true,
  };

  async function compiled(code: string): Promise<string> {
    const folder = project({ 'main.ts': code, 'tsconfig.json': { compilerOptions } });
    const { stdout } = await execute(join(repository, 'node_modules/.bin/tsc'), [], { cwd: folder }).catch(
      (error) => error,
    );
    expect(stdout).toBe('');
    return folder;
  }

  it('are found', () => expect(blocks.length).toBeGreaterThan(3));

  it('would not compile with a wrong check or option', () => compiled(mistakes));

  it.each([...blocks.entries()])(
    'number %i compiles, prints what it says and ends by itself',
    async (_, block) => {
      const promised = [...block.matchAll(/; \/\/ (.*)$/gm)].map(([, line]) => `${line}\n`).join('');
      const cwd = await compiled(block);
      expect(await execute(process.execPath, ['main.js'], { cwd, timeout: 50_000 })).toEqual({
        stdout: promised,
        stderr: '',
      });
    },
  );
});

describe('the suites in the docs', () => {
  const yaml = ['checks.md', 'suites.md', 'operations.md']
    .flatMap((page) => blocksOf(page, 'yaml'))
    .filter((block) => block.startsWith('connections:'));
  const files = { ...named(yaml, 'yaml'), ...named(blocksOf('suites.md', 'js'), 'mjs') };
  let validate: ValidateFunction;
  beforeAll(async () => {
    validate = new Ajv({ strict: false, validateFormats: false }).compile(
      JSON.parse((await dq(['schema'])).stdout),
    );
  });

  it('are found', () => expect(Object.keys(files).length).toBeGreaterThan(5));

  it.each(Object.keys(files))('%s runs, and the JSON Schema accepts it', async (file) => {
    const folder = project(files);
    const { results } = await run(file, { folder });
    expect(results.filter(({ status }) => status === 'fail' || status === 'error')).toEqual([]);
    if (file.endsWith('yaml'))
      expect(validate((await readYaml(join(folder, file))).value) || validate.errors).toBe(true);
  });

  it.each([
    [{ type: 'matches', column: 'a', pattern: 'x', severity: 'warn' }, true],
    [{ type: 'matchs' }, false],
    [{ type: 'matches', columns: ['a'] }, false],
    [{ type: 'unique', columns: ['a'], pattern: 'x' }, false],
  ])('by the JSON Schema, %j is valid: %s', (check, valid) => {
    expect(
      validate({ connections: { a: { type: 'postgres', host: 'h' } }, tables: [{ checks: [check] }] }),
    ).toBe(valid);
  });
});

it("runs the README's suite, on the sample data in place of its server", async () => {
  const [suite = ''] = blocksOf('../README.md', 'yaml');
  const folder = project({
    'dq.yaml': suite,
    'local.yaml': suite.replace(/postgres:.*/, 'orders.csv'),
    'orders.csv': 'id,email,quantity\n1,a@example.com,2\n',
  });
  expect((await run('local.yaml', { folder })).summary.pass).toBe(3);
  await expect(run('dq.yaml', { folder, env: {} })).rejects.toThrow('PGPASSWORD is not set');
});

it('runs the commands of the discovery guide as printed', async () => {
  const lines = blocksOf('discovery.md', 'sh').flatMap((block) => block.split('\n'));
  const commands = lines.filter((line) => line.startsWith('dq ') && !line.includes('--model'));
  const folder = project({});
  expect(commands.length).toBeGreaterThan(5);
  for (const command of commands)
    expect([command, (await dq(command.split(' ').slice(1), folder)).code]).toEqual([command, 0]);
});

it('names only flags that --help lists', async () => {
  const commands = ['run', 'query', 'init', 'profile', 'suggest', 'keyfinder', 'nullcheck'];
  const helps = await Promise.all(commands.map((command) => dq([command, '--help'])));
  const listed = new Set(helps.flatMap(({ stdout }) => stdout.match(/--[a-z-]+/g) ?? []));
  const written = [
    'commands.md',
    'suites.md',
    'checks.md',
    'discovery.md',
    'suggested-checks.md',
    'column-classes.md',
    'library.md',
  ].flatMap((page) => textOf(page).match(/(?<=`(dq [^`\n]*)?)--[a-z][a-z-]+/g) ?? []);
  expect(written.length).toBeGreaterThan(30);
  expect(written.filter((flag) => !listed.has(flag))).toEqual([]);
});
