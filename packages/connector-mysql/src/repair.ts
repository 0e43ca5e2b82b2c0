import { type ColumnType, Decimal, isExact, type Reader, type Sql, sql, type TableName } from '@dq/core';
import {
  assembleReferrers,
  type RepairDialect,
  type RepairFacts,
  replaceJsonNumbers,
} from '@dq/core/connector';
import { present } from '@dq/core/support';

const escapes: Record<string, string> = {
  '\\': '\\\\',
  "'": "''",
  '\0': '\\0',
  '\n': '\\n',
  '\r': '\\r',
};

/** The client drops a carriage return before a line break, and stops at a NUL. */
const literal = (text: string): string =>
  `'${text.replace(/[\\'\0\n\r]/g, (found) => present(escapes[found]))}'`;

/** JSON keeps a number as a 64-bit integer, or else as a double. */
function keepsNumber(digits: string): boolean {
  if (/^-?\d+$/.test(digits) && BigInt(digits) >= -(2n ** 63n) && BigInt(digits) < 2n ** 64n) return true;
  return Number.isFinite(Number(digits)) && Decimal(digits).eq(String(Number(digits)));
}

function value(text: string | null, type: ColumnType): Sql | undefined {
  if (text === null) return sql`NULL`;
  if (isExact(type) || type.kind === 'boolean') return sql.raw(text);
  if (type.kind === 'binary') return sql`X${text}`;
  if (type.kind === 'float')
    return sql.raw((type.bits === 32 ? Math.fround(Number(text)) : Number(text)).toExponential());
  if (type.kind !== 'json') return sql`${text}`;
  const isKept = replaceJsonNumbers(text, (digits) => (keepsNumber(digits) ? digits : '')) === text;
  return isKept ? sql`CAST(${text} AS JSON)` : undefined;
}

async function describe(name: TableName, target: Reader): Promise<RepairFacts> {
  const schema = name.length > 1 ? sql`${present(name[0])}` : sql`DATABASE()`;
  const table = present(name.at(-1));
  const filter = sql`table_schema = ${schema} AND table_name = ${table}`;
  const [[found], columns, referrers] = await Promise.all([
    target.query(sql`SELECT table_schema, table_name, engine,
      engine IN (SELECT engine FROM information_schema.engines WHERE transactions = 'YES')
      FROM information_schema.tables WHERE ${filter}`),
    target.query(sql`SELECT column_name, extra FROM information_schema.columns WHERE ${filter}`),
    target.query(sql`SELECT table_schema, table_name, constraint_name, column_name, referenced_column_name
      FROM information_schema.key_column_usage WHERE referenced_table_schema = ${schema} AND referenced_table_name = ${table}`),
  ]);
  const [database, own, engine, hasTransactions] = present(found);
  const having = (extra: RegExp): string[] =>
    columns.filter(([, text]) => extra.test(text ?? '')).map(([column]) => present(column));
  const obstacle = engine ? `${engine} has no transactions` : 'it is a view';
  return {
    name: [present(database), present(own)],
    obstacle: hasTransactions === '1' ? undefined : obstacle,
    referrers: assembleReferrers(referrers),
    setOnUpdate: having(/on update/i),
    harmlessTriggers: ['ON UPDATE CURRENT_TIMESTAMP'],
    selfAdvancing: having(/auto_increment/),
  };
}

export const repair: RepairDialect = {
  begin: async () => [
    sql`SET NAMES utf8mb4`,
    // Strictness makes an error of a value that would be cut. The other modes keep a 0 and a date as they are.
    sql`SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES'`,
    sql`START TRANSACTION`,
  ],
  literal,
  value,
  describe,
  deleteCopies: (table, filter, copies) => sql`DELETE FROM ${table} WHERE ${filter} LIMIT ${copies}`,
};
