import { DqError, type Session, type Sql, sql } from '@dq/core';
import { memoize, messageOf, standardLexicon, type Token, tokenize } from '@dq/core/support';
import { dialect } from './dialect.js';
import { readsParquetByPath, withoutOwnReading } from './parquet.js';
import { field, listOf, type Node, nodesOf } from './sql-tree.js';

/** Rejects a statement that reads a Parquet file by its path, if DuckDB would misread one of its columns. */
export type PathGuard = (statement: string) => Promise<void>;

interface GuardOptions {
  /** Tells the user what to do instead. */
  fix: string;
  /** Set where the database may have views and macros of its user's. */
  hasDefinitions?: boolean;
  /** Set where a scalar macro may read Parquet. Nearly every statement calls a function, and listing them is slow. */
  followsCalls?: boolean;
}

const isParquet = (path: string): boolean => /\.parquet\b/i.test(path);

const depthChange = ({ kind, source }: Token): number =>
  kind === 'symbol' ? Number('([{'.includes(source)) - Number(')]}'.includes(source)) : 0;

/** The first argument of each call of these functions, as written. */
function firstArguments(statement: string, functions: string[]): Sql[] {
  const tokens = tokenize(statement, dialect.lexicon ?? standardLexicon).filter(
    ({ kind }) => kind !== 'space' && kind !== 'comment',
  );
  return tokens.flatMap(({ source }, at) => {
    if (!functions.includes(source.replaceAll('"', '').toLowerCase()) || tokens[at + 1]?.source !== '(')
      return [];
    const rest = tokens.slice(at + 2);
    let depth = 0;
    const end = rest.find((token) => {
      depth += depthChange(token);
      return depth < 0 || (depth === 0 && token.source === ',');
    });
    return sql.raw(`${statement.slice(rest[0]?.start, end?.start)}\n`);
  });
}

const views = sql`SELECT lower(view_name), regexp_replace(sql, '^CREATE .*? AS ', '') FROM duckdb_views() WHERE NOT internal`;
const macros = sql`SELECT lower(function_name), if(function_type = 'macro', 'SELECT ', '') || macro_definition
  FROM duckdb_functions() WHERE NOT internal AND function_type IN ('macro', 'table_macro')`;

export function createPathGuard(
  session: Pick<Session, 'query'>,
  { fix, hasDefinitions, followsCalls }: GuardOptions,
  signal: AbortSignal,
): PathGuard {
  const select = memoize(async (statement) => (await session.query(statement, signal)).rows);
  const rowsOf = (statement: Sql): ReturnType<typeof select> => select(statement.render(dialect));
  const column = async (statement: Sql): Promise<string[]> => (await rowsOf(statement)).flat().map(String);
  const checkFile = memoize(async (path) =>
    (await import('./footers/direct.js')).refuseMisreadFile(path, fix),
  );

  /** What stands where a table does, by DuckDB's own parser. A name's parts are joined, as `t.parquet` is a path too. */
  async function sourcesOf(statement: string): Promise<{ tables: string[]; functions: string[] }> {
    const nodes = await nodesOf(
      session,
      sql`SELECT json_serialize_sql(${statement}, skip_null := true, skip_empty := true)`,
      signal,
    );
    const ofType = (type: string): Node[] => nodes.filter((node) => node.type === type);
    const calls = followsCalls ? ofType('FUNCTION') : ofType('TABLE_FUNCTION').map((node) => node.function);
    return {
      tables: ofType('BASE_TABLE').map((node) => listOf(field(node.qualified_name, 'path')).join('.')),
      functions: calls.map((call) => String(field(call, 'function_name'))),
    };
  }

  /** The engine works each path out, since it may be an expression, a list or a pattern. */
  async function filesReadBy(statement: string, tables: string[]): Promise<string[]> {
    const matches = (path: Sql | string): Promise<string[]> => column(sql`FROM glob(${path})`);
    const found = await Promise.all([
      ...tables.filter(isParquet).map(matches),
      ...firstArguments(statement, ['read_parquet', 'parquet_scan']).map(matches),
      ...firstArguments(statement, ['query_table']).map(async (path) =>
        (await matches(path)).filter(isParquet),
      ),
    ]).catch((cause: unknown) => {
      signal.throwIfAborted();
      throw new DqError(`dq cannot tell which Parquet files the SQL reads: ${messageOf(cause)} ${fix}`, {
        cause,
      });
    });
    return found.flat();
  }

  async function definitionsOf(names: string[], catalog: Sql): Promise<string[]> {
    if (!hasDefinitions || names.length === 0) return [];
    const wanted = names.map((name) => `.${name.toLowerCase()}`);
    const rows = (await rowsOf(catalog)).filter(([name]) => wanted.some((each) => each.endsWith(`.${name}`)));
    return rows.map(([, definition]) => String(definition));
  }

  async function check(written: string, seen: Set<string>): Promise<void> {
    if (seen.has(written) || !(hasDefinitions || readsParquetByPath(written))) return;
    seen.add(written);
    const statement = withoutOwnReading(written);
    const { tables, functions } = await sourcesOf(statement);
    if (readsParquetByPath(statement))
      for (const path of await filesReadBy(statement, tables)) await checkFile(path);
    const nested = await Promise.all([
      definitionsOf(tables, views),
      definitionsOf(
        functions.filter((name) => !name.startsWith('duckdb_')),
        macros,
      ),
      ...(functions.includes('query') ? firstArguments(statement, ['query']) : []).map((text) =>
        column(sql`SELECT ${text}`),
      ),
    ]);
    for (const each of nested.flat()) await check(each, seen);
  }

  return (statement) => check(statement, new Set());
}
