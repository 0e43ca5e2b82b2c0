import { randomBytes } from 'node:crypto';
import connector from '@dq/connector-clickhouse';
import { hasClickhouse, type Server, startClickhouse } from '@dq/servers';
import { createStatements, type TestEngine } from '@dq/testkit';
import { afterAll, beforeAll } from 'vitest';

/** Starts a server for the file's tests. */
export function useClickhouse() {
  const skip =
    hasClickhouse() || process.env.DQ_REQUIRE_ENGINES ? undefined : 'bash .ci/install/clickhouse.sh';
  let server: Server;
  beforeAll(async () => {
    if (!skip) server = await startClickhouse();
  }, 60_000);
  afterAll(() => server?.stop());

  /** Runs statements outside dq. */
  async function execute(url, ...statements) {
    const { port, pathname, username, password } = new URL(url);
    const headers = { authorization: `Basic ${btoa(`${username}:${password}`)}` };
    let answer = '';
    for (const body of statements) {
      const address = `http://127.0.0.1:${port}/?database=${pathname.slice(1)}`;
      const response = await fetch(address, { method: 'POST', headers, body });
      answer = await response.text();
      if (!response.ok) throw new Error(answer);
    }
    return answer;
  }

  /** Makes a database, runs the statements in it, and gives its URL. */
  async function create(...statements) {
    const name = `test_${randomBytes(6).toString('hex')}`;
    const url = server.url.replace(/[^/]*$/, name);
    await execute(server.url, `CREATE DATABASE ${name}`);
    await execute(url, ...statements);
    return url;
  }

  const { dialect } = connector;
  function statementsOf(table) {
    const [definition, ...inserts] = createStatements({ ...table, key: undefined }, dialect);
    const engine = 'ENGINE = MergeTree ORDER BY ()';
    return [`${definition.render(dialect)} ${engine}`, ...inserts.map((insert) => insert.render(dialect))];
  }

  const engine: TestEngine = {
    name: 'clickhouse',
    plugins: [connector],
    skip,
    // Bytes are stored as `String`, and are read as bytes only against a binary column.
    lacks: ['binary'],
    slowQuery: 'SELECT sum(sleepEachRow(0.1)) FROM numbers(1000) SETTINGS max_block_size = 1',
    // The data goes with the server.
    load: async (tables) => ({
      connection: await create(...tables.flatMap(statementsOf)),
      drop: async () => {},
    }),
  };
  return { engine, create, execute };
}
