import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import tls from 'node:tls';
import { inspect } from 'node:util';
import connector from '@dq/connector-mssql';
import { sql } from '@dq/core';
import { certificateFor, lacksOpenssl } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { configOf } from '../src/config.js';
import { password } from './emulator/server.js';
import { startTlsFront } from './emulator/tls.js';
import { engine, serve } from './serve.js';

const ask = (connection) => withDatabase(engine, connection, (database) => database.query(sql`SELECT 1`));

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.skipIf(lacksOpenssl())('TLS to an IP address', () => {
  async function serveAs(name: string) {
    const { folder, key, cert } = certificateFor(name);
    const { port, logins } = await serve();
    const front = await startTlsFront(port, { key, cert });
    onTestFinished(() => void front.close());
    const connection = { type: 'mssql', host: '127.0.0.1', port: front.address().port, user: 'dq', password };
    return { connection, logins, ca_file: join(folder, 'cert') };
  }

  it('sends no address as the server name', async () => {
    const { connection, ca_file } = await serveAs('IP:127.0.0.1');
    const connect = vi.spyOn(tls, 'connect');
    expect(await ask({ ...connection, ca_file })).toEqual([['1']]);
    expect(connect.mock.calls.map(([{ servername }]) => servername)).toEqual(['']);
  });

  it.each(['IP:127.0.0.2', 'DNS:localhost'])('sends no login to a server that is %s', async (name) => {
    const { connection, ca_file, logins } = await serveAs(name);
    await expect(ask({ ...connection, ca_file })).rejects.toThrow(/Set host_name_in_certificate/);
    expect(logins).toEqual([]);
  });

  it('sends no login to an unknown authority, unless told to trust it', async () => {
    const { connection, logins } = await serveAs('IP:127.0.0.1');
    await expect(ask(connection)).rejects.toThrow(/Name its certificate in ca_file/);
    expect(logins).toEqual([]);
    expect(await ask({ ...connection, trust_server_certificate: true })).toEqual([['1']]);
  });

  it('takes the name that the certificate has', async () => {
    const { connection, ca_file } = await serveAs('DNS:db.invalid');
    expect(await ask({ ...connection, ca_file, host_name_in_certificate: 'db.invalid' })).toEqual([['1']]);
  });
});

describe('Microsoft Entra', () => {
  /** App Service's token endpoint. With these variables, Azure's library asks no other address and runs no program. */
  async function serveTokens(): Promise<string[]> {
    const asked: string[] = [];
    const server = createServer((request, response) => {
      asked.push(request.url);
      const expires_on = Math.round(Date.now() / 1000) + 3600;
      response.setHeader('connection', 'close');
      response.end(
        JSON.stringify({ access_token: 'a-token', expires_on, resource: 'https://database.invalid' }),
      );
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const address = `http://127.0.0.1:${server.address().port}`;
    const variables = {
      IDENTITY_ENDPOINT: address,
      IDENTITY_HEADER: 'header',
      AZURE_POD_IDENTITY_AUTHORITY_HOST: address,
      AZURE_TOKEN_CREDENTIALS: 'ManagedIdentityCredential',
      AZURE_FEDERATED_TOKEN_FILE: undefined,
      IDENTITY_SERVER_THUMBPRINT: undefined,
      NO_PROXY: '127.0.0.1',
    };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    return asked;
  }

  // One test, because the library keeps the first endpoint for the life of the process.
  it('asks for a token only when that sign-in is chosen', async () => {
    const asked = await serveTokens();
    const { url, port, tokens } = await serve();
    await ask(url);
    expect(asked).toEqual([]);
    for (const authentication of ['managed_identity', 'entra_default']) {
      await ask({
        type: 'mssql',
        host: '127.0.0.1',
        port,
        encrypt: false,
        authentication,
        client_id: authentication,
      });
      expect(asked.at(-1)).toContain(`client_id=${authentication}`);
    }
    expect(tokens).toEqual(['a-token', 'a-token']);
  });

  it.each([
    ['managed_identity', 'azure-active-directory-msi-vm'],
    ['entra_default', 'azure-active-directory-default'],
  ])('hands the driver %s', (authentication, type) => {
    expect(configOf(connector.options.parse({ authentication }), '.').authentication.type).toBe(type);
  });

  it('takes no password beside it', () => {
    const given = { authentication: 'managed_identity', user: 'u', password: 'p' };
    expect(() => connector.options.parse(given)).toThrow(/takes no user/);
  });
});

describe('a connection string', () => {
  const parse = (connection_string: string, beside = {}) =>
    connector.options.parse({ connection_string, ...beside });

  it.each([
    [
      'Server=tcp:db.example.com,1444;Initial Catalog=erp;Persist Security Info=False;User ID=u;Password="a;""b";MultipleActiveResultSets=False;Encrypt=True;TrustServerCertificate=False;Connection Timeout=30;',
      {
        host: 'db.example.com',
        port: 1444,
        database: 'erp',
        user: 'u',
        password: 'a;"b',
        connect_timeout: 30_000,
      },
    ],
    [
      'Data Source=.\\SALES; Integrated Security=SSPI; Encrypt=Optional; ApplicationIntent=ReadOnly',
      {
        host: 'localhost',
        instance: 'SALES',
        authentication: 'windows',
        encrypt: false,
        read_only_intent: true,
      },
    ],
    [
      'Server=db;Authentication="Active Directory Managed Identity";User Id=abc',
      { authentication: 'managed_identity', client_id: 'abc', encrypt: true },
    ],
    [
      'Server=db;Authentication=ActiveDirectoryDefault;Encrypt=Strict',
      { authentication: 'entra_default', encrypt: 'strict' },
    ],
    ['Driver={ODBC Driver 17 for SQL Server};Server=db;UID=u;PWD={a;}}b}', { user: 'u', password: 'a;}b' }],
  ])('is read: %s', (text, options) => {
    expect(parse(text)).toMatchObject(options);
  });

  it('gives way to keys beside it', () => {
    expect(parse('Server=db;Database=a;User=u', { database: 'b', password: 'p' })).toMatchObject({
      database: 'b',
      password: 'p',
    });
  });

  it.each([
    ['Server=db;User=u;Password=a;canary=b', /setting number 4/],
    ['Server=db;User=u;Password="canary', /double quotes/],
    ['Server=db;User=u;Password=a;canary', /double quotes/],
    ['Server=np:db;User=u;Password=canary', /TCP only/],
    ['Server=db;Authentication=Active Directory Interactive;Password=canary', /Authentication is/],
  ])('is refused unquoted: %s', (connection_string, message) => {
    const { error } = connector.options.safeParse({ connection_string });
    expect(error.message).toMatch(message);
    expect(inspect(error)).not.toContain('canary');
  });
});
