import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import connector from '@dq/connector-athena';
import { type Cell, sql } from '@dq/core';
import { dq, folderWith } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import { type AthenaServer, athenaOptions, refuse, startAthena } from '@dq/trino';
import { describe, expect, it, onTestFinished } from 'vitest';

/** The first row equals the header, and so does the first row of the second page. */
const cells: Cell[] = Array.from({ length: 2500 }, (_, i) =>
  i % 999 < 3 ? (['n', null, ''][i % 999] ?? null) : String(i),
);

async function api(intercept?: AthenaServer['intercept']): Promise<AthenaServer> {
  const server = await startAthena(async (statement) => {
    if (statement.includes('broken')) throw new Error("COLUMN_NOT_FOUND: Column 'broken' cannot be resolved");
    if (statement.includes('slow')) await new Promise(() => {});
    const rows = statement.startsWith('SELECT 1') ? [['1']] : cells.map((cell) => [cell]);
    return { columns: [{ name: 'n', type: 'varchar' }], rows };
  });
  onTestFinished(server.stop);
  return Object.assign(server, { intercept });
}

const ask = (
  server: AthenaServer,
  statement: string,
  options = {},
  signal?: AbortSignal,
): Promise<Cell[][]> =>
  withDatabase(
    { plugins: [connector] },
    { ...athenaOptions(server), ...options },
    (database) => database.query(sql.raw(statement)),
    { signal },
  );

describe('results', () => {
  it.each(['SELECT n', 'SHOW TABLES'])(
    'reads every page of %s, without its header, and NULL apart from empty',
    async (statement) => expect((await ask(await api(), statement)).flat()).toEqual(cells),
  );

  it('names the workgroup, the database and the output location', async () => {
    const server = await api();
    await ask(server, 'SELECT 1', {
      workgroup: 'audit',
      database: 'sales',
      output_location: 's3://results/dq/',
    });
    expect(server.calls[0]?.input).toMatchObject({
      WorkGroup: 'audit',
      QueryExecutionContext: { Catalog: 'AwsDataCatalog', Database: 'sales' },
      ResultConfiguration: { OutputLocation: 's3://results/dq/' },
    });
  });

  it("signs with the keys and region of dbqt's aws_profile", async () => {
    const server = await api();
    const folder = folderWith({
      config:
        '[profile audit]\nregion = ap-south-1\naws_access_key_id = audit-id\naws_secret_access_key = audit-key\n',
      credentials: '',
    });
    const files = {
      AWS_CONFIG_FILE: join(folder, 'config'),
      AWS_SHARED_CREDENTIALS_FILE: join(folder, 'credentials'),
    };
    const url = `athena:///sales?aws_profile=audit&endpoint=${server.url}`;
    const env = { ...files, AWS_REGION: undefined, AWS_DEFAULT_REGION: undefined };
    expect(await dq(['query', url, 'SELECT 1', '--format', 'csv'], folder, env)).toMatchObject({
      code: 0,
      stderr: '',
    });
    expect(server.calls[0]?.headers.authorization).toMatch(/Credential=audit-id\/\d+\/ap-south-1\/athena\//);
  });
});

describe('failures', () => {
  it.each<[string, (response: ServerResponse) => unknown, RegExp]>([
    [
      'the credentials expire',
      (response) =>
        refuse(response, 'ExpiredTokenException', 'The security token included in the request is expired'),
      /credentials have expired\. Renew/,
    ],
    [
      'throttling goes on',
      (response) => refuse(response, 'ThrottlingException', 'Rate exceeded'),
      /keeps throttling: Rate exceeded/,
    ],
    ['the service is down', (response) => response.writeHead(503).end(), /keeps failing/],
    ['the connection drops', (response) => response.destroy(), /keeps dropping/],
    ['the service falls silent', () => {}, /did not answer in 2 s/],
  ])('ends, and stops the query, when %s', async (_, fail, message) => {
    const server = await api(({ input }, response) => {
      if (input.NextToken) fail(response);
      return Boolean(input.NextToken);
    });
    await expect(ask(server, 'SELECT n', { retry_timeout: '300ms', request_timeout: '2s' })).rejects.toThrow(
      message,
    );
    expect(server.calls.at(-1)?.action).toBe('StopQueryExecution');
  });

  it('waits out throttling, and repeats one token so that the query runs once', async () => {
    const server: AthenaServer = await api(
      (_, response) =>
        server.calls.length <= 3 && refuse(response, 'TooManyRequestsException', 'Too many queries'),
    );
    expect(await ask(server, 'SELECT 1')).toEqual([['1']]);
    expect(new Set(server.calls.slice(0, 4).map(({ input }) => input.ClientRequestToken)).size).toBe(1);
  });

  it('gives the reason for a failed query', async () =>
    expect(ask(await api(), 'SELECT broken')).rejects.toThrow(
      /'broken' cannot be resolved \(query .*: FAILED\)/,
    ));

  it('stops a query that is aborted while it is being submitted', async () => {
    const controller = new AbortController();
    const server = await api(({ input }) => {
      if (input.QueryString.startsWith('SELECT slow')) controller.abort(new Error('Stop.'));
      return false;
    });
    await expect(ask(server, 'SELECT slow', {}, controller.signal)).rejects.toThrow('Stop.');
    expect(server.calls.slice(-2).map(({ action }) => action)).toEqual([
      'StartQueryExecution',
      'StopQueryExecution',
    ]);
  });

  it.each([
    ['one that is too long', `SELECT '${'é'.repeat(140_000)}'`, /up to 262144 bytes/],
    ['one that writes', '/* SELECT */ -- SELECT\rDROP TABLE t', /only reads/],
    ['a write under EXPLAIN ANALYZE', 'EXPLAIN ANALYZE DELETE FROM t', /only reads/],
  ])('does not submit %s', async (_, statement, message) => {
    const server = await api();
    await expect(ask(server, statement)).rejects.toThrow(message);
    expect(server.calls.flatMap(({ input }) => input.QueryString || [])).toEqual([
      'SELECT 1\n-- application: dq',
    ]);
  });
});

it.each([
  [{ url: 'athena://eu-west-1/sales?workgroup=audit' }],
  [{ url: 'awsathena+rest://@athena.eu-west-1.amazonaws.com:443/sales?work_group=audit' }],
  [{ aws_region: 'eu-west-1', database: 'sales', workgroup: 'audit' }],
])('reads the options %o', (given) =>
  expect(connector.options.parse(given)).toMatchObject({
    region: 'eu-west-1',
    database: 'sales',
    workgroup: 'audit',
  }),
);

it('refuses an endpoint that would get credentials in the clear', () =>
  expect(() => connector.options.parse({ endpoint: 'http://athena.invalid' })).toThrow(/need https/));

it("says that a query's timestamps may be cut, and that its policies are not checked", async () => {
  const server = await startAthena(async (statement) => ({
    columns: [{ name: 'at', type: 'varchar' }],
    rows: statement.includes('typeof') ? [['timestamp(3)']] : [],
  }));
  onTestFinished(server.stop);
  const { scope } = await withDatabase({ plugins: [connector] }, athenaOptions(server), (database) =>
    database.open({ query: 'SELECT at FROM events' }),
  );
  expect(scope).toMatchObject([
    { name: 'timestamp_precision' },
    { text: 'masks and row policies not checked' },
  ]);
});
