import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { sql } from '@dq/core';
import { dq, folderWith, mysql, postgres } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import { describe, expect, it } from 'vitest';

const servers = [
  { engine: postgres, server: process.env.DQ_TEST_POSTGRES_URL },
  { engine: mysql, server: process.env.DQ_TEST_MYSQL_URL },
];

describe.for(servers)('password_command on $engine.name', ({ engine, server }) => {
  it.skipIf(engine.skip)('runs for each new connection, without a shell', async () => {
    const url = new URL(server);
    const password = decodeURIComponent(url.password);
    url.password = '';
    // A try with TLS would be one more connection.
    if (engine === postgres) url.searchParams.set('sslmode', 'disable');
    const folder = folderWith({ 'get it': 'echo "$2" >> "$0.log"; printf "%s\\r\\nuser: dq\\n" "$1"' });
    const password_command = `sh "${join(folder, 'get it')}" '${password}' $HOME;`;
    const rows = await withDatabase(
      engine,
      { type: engine.name, url: url.href, password_command },
      (database) => database.snapshot(() => database.query(sql`SELECT 1`)),
    );
    expect(rows).toEqual([['1']]);
    expect(readFileSync(join(folder, 'get it.log'), 'utf8')).toBe('$HOME;\n$HOME;\n');
  });
});

describe('a password_command that gives no password', () => {
  const printing = 'printf can%s ary; printf can%s ary >&2';

  it.each([
    [{ password_command: ['sh', '-c', `${printing}; exit 3`] }, /ended with 3/],
    [
      { password_command: ['sh', '-c', `${printing}; exec sleep 60`], connect_timeout: '50ms' },
      /did not end in time/,
    ],
    [{ password_command: ['cat'] }, /printed no password/],
    [{ password_command: ['./missing'] }, /could not start/],
    // Node throws this at once, as it does for a batch file on Windows.
    [{ password_command: [join(process.execPath, 'below')] }, /could not start \(ENOTDIR/],
    [{ password_command: [] }, /Name a program/],
    [{ password_command: ['true'], password: 'p' }, /not both/],
  ])('is explained without its output: %j', async (options, message) => {
    const connection = { type: 'postgres', host: '127.0.0.1', port: 1, ...options };
    const error = await withDatabase(postgres, connection, async () => {}).catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(inspect(error)).not.toContain('canary');
  });
});

describe('password_command is not run from', () => {
  it.each([postgres, mysql])('a URL of $name', async (engine) => {
    const file = join(folderWith(), 'ran');
    const url = `${engine.name}://u@127.0.0.1:1/shop?password_command=touch%20${file}`;
    await expect(withDatabase(engine, url, async () => {})).rejects.toThrow(/a URL cannot give it/);
    expect(existsSync(file)).toBe(false);
  });

  const keys = { host: '127.0.0.1', port: 1, user: 'u', password_command: ['touch', 'ran'] };

  it.each([
    ['dbqt', { connection: { type: 'postgresql', ...keys } }, ['dbstats', '--config', 'c.yml']],
    [
      'hdv',
      { source: { postgres: keys }, sink: { postgres: keys } },
      ['hdv', '--profiles', 'c.yml', '-sf', 't', '-jdbc', 't'],
    ],
  ])('a config of %s', async (_, config, args) => {
    const folder = folderWith({ 'c.yml': JSON.stringify(config) });
    expect((await dq(args, folder)).stderr).toContain('only in a suite or a saved connection');
    expect(existsSync(join(folder, 'ran'))).toBe(false);
  });

  const connection = { type: 'postgres', ...keys };
  const contract = {
    apiVersion: 'v3.1.0',
    kind: 'DataContract',
    servers: [
      {
        server: 'prod',
        ...connection,
        database: 'shop',
        customProperties: [{ property: 'password_command', value: keys.password_command }],
      },
    ],
    schema: [{ name: 't', properties: [{ name: 'id', required: true }] }],
  };
  const suiteKeys = { connections: { prod: connection }, history: { connection: 'prod', table: 'h' } };
  const url = 'postgres://u@127.0.0.1:1/shop?password_command=touch%20ran';
  const validations = [
    { type: 'Column', table_name: 't', aggregates: [{ type: 'count', field_alias: 'count' }] },
  ];
  const model = {
    unique_id: 'model.t',
    resource_type: 'model',
    package_name: 'shop',
    name: 't',
    relation_name: 't',
  };
  const test = {
    ...model,
    unique_id: 'test.id',
    resource_type: 'test',
    attached_node: 'model.t',
    test_metadata: { name: 'not_null', kwargs: { column_name: 'id' } },
  };
  const files = {
    'a.odcs.yaml': contract,
    'mixed.odcs.yaml': { ...contract, ...suiteKeys },
    'including.yaml': { include: ['mixed.odcs.yaml'] },
    'dvt-keys.yaml': { source: connection, target: connection, validations },
    'dvt-url.yaml': { source: url, target: url, validations },
    'dbt_project.yml': { profile: 'shop' },
    'profiles.yml': { shop: { target: 'dev', outputs: { dev: { ...connection, dbname: 'shop' } } } },
    'manifest.json': {
      metadata: {
        dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json',
        project_name: 'shop',
      },
      nodes: { 'model.t': model, 'test.id': test },
    },
  };

  it.each([
    ['a contract', 'run a.odcs.yaml', /ECONNREFUSED/],
    ["a contract's history", 'history mixed.odcs.yaml', /no history|no runs/i],
    ['an included contract', 'run including.yaml', /An included file has only/],
    ['the keys of a config of DVT', 'configs run -c dvt-keys.yaml', /source/],
    ['a URL in a config of DVT', 'configs run -c dvt-url.yaml', /a URL cannot give it/],
  ])('%s', async (_, line, said) => {
    const folder = folderWith(files);
    const { stdout, stderr } = await dq(line.split(' '), folder);
    expect(existsSync(join(folder, 'ran'))).toBe(false);
    expect(stdout + stderr).toMatch(said);
  });

  it.each([
    ['a contract', 'odcs mixed.odcs.yaml'],
    ['a dbt profile', 'dbt manifest.json'],
  ])('a suite that was imported from %s', async (_, line) => {
    const { stdout, stderr } = await dq(['import', ...line.split(' '), '--out', '-'], folderWith(files));
    expect(stdout, stderr).toContain('127.0.0.1');
    expect(stdout).not.toContain('touch');
  });
});
