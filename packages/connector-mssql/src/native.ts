import { type Cell, DqError, type Rows } from '@dq/core';
import { closeOnError, fromPages, splitNativeType } from '@dq/core/connector';
import { messageOf } from '@dq/core/support';
import { cellOf, scaled } from './cells.js';
import { nativeConfigOf } from './config.js';
import { dialect } from './dialect.js';
import type { Options } from './options.js';
import { type Driver, openSession, type Session } from './session.js';

const trimZeros = (text: string): string => text.replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');

/** `2024-01-02 03:04:05.1234567 +01:00` in UTC. An offset moves no fraction of a second. */
function inUtc(text: string): string {
  const [day, time = '', offset] = text.split(' ');
  const moment = new Date(`${day}T${time.slice(0, 8)}${offset}`).toISOString();
  return trimZeros(`${moment.slice(0, 10)} ${moment.slice(11, 19)}${time.slice(8)}`);
}

/** The type in which the server sends a value that the driver would round, and how to read that. */
type Carrier = [type: string, read: (sent: string) => string];

const asText: Carrier = ['VARCHAR(50)', trimZeros];
/** As text, money would have two places of its four. */
const asUnits: Carrier = [
  'VARBINARY(8)',
  (hex) => scaled(BigInt.asIntN(4 * hex.length, BigInt(`0x${hex}`)), 4),
];

/** A `varchar` would be converted to the database's code page, which may lack its characters. */
const asUnicode: Carrier = ['NVARCHAR(MAX)', String];

const carriers = new Map<string, Carrier>([
  ['char', asUnicode],
  ['varchar', asUnicode],
  ['text', asUnicode],
  ['bigint', asText],
  ['decimal', asText],
  ['numeric', asText],
  ['money', asUnits],
  ['smallmoney', asUnits],
  ['date', asText],
  ['time', asText],
  ['datetime2', asText],
  ['datetimeoffset', ['VARCHAR(50)', inUtc]],
]);

function nativeCell(value: unknown, type: string): Cell {
  if (value === null) return null;
  if (type === 'sql_variant')
    throw new DqError('The driver cannot read sql_variant values without loss. Cast them to another type.');
  if (type === 'uniqueidentifier') return String(value).toLowerCase();
  // These two have no more than milliseconds.
  if (value instanceof Date && /^(small)?datetime$/.test(type))
    return trimZeros(value.toISOString().slice(0, -1).replace('T', ' '));
  return cellOf(value, type);
}

async function loadDriver(): Promise<Driver> {
  try {
    return (await import('mssql/msnodesqlv8.js')).default;
  } catch (cause) {
    if (!messageOf(cause).includes("Cannot find module 'msnodesqlv8'")) throw cause;
    throw new DqError(
      "Windows sign-in needs Microsoft's ODBC driver and the native driver of mssql. Run: npm install msnodesqlv8. Or give domain, user and password.",
      { cause },
    );
  }
}

/** A session of `mssql` over msnodesqlv8 and ODBC, which signs in as the user who runs dq. */
export async function openNative(options: Options, signal: AbortSignal): Promise<Session> {
  const session = await openSession(await loadDriver(), nativeConfigOf(options), signal);
  const run = (batch: string): AsyncIterable<Rows> => session.run(batch, nativeCell);
  const collect = fromPages(run).query;
  await closeOnError(session.close, async () => {
    // `mssql` turns this on, and the driver then writes a float with too few digits.
    Reflect.get(session.connection, 'setUseNumericString').call(session.connection, false);
    await collect('SET DATEFORMAT ymd; SET ARITHABORT ON');
  });

  /** The driver reads decimals as doubles and times as `Date`s, so the server is asked to convert them. */
  async function* read(query: string): AsyncGenerator<Rows> {
    const text = `N'${query.replaceAll("'", "''")}'`;
    const { rows: described } = await collect(
      `SELECT name, system_type_name FROM sys.dm_exec_describe_first_result_set(${text}, NULL, 0) ORDER BY column_ordinal`,
    );
    const types = described.flatMap(([, type]) => type ?? []);
    const carried = types.map((type) => carriers.get(splitNativeType(type).name));
    // A query that cannot be described fails with its own error.
    if (types.length < described.length || !carried.some(Boolean)) return yield* run(query);
    const definitions = types.map((type, i) => `${dialect.quote(`c${i}`)} ${carried[i]?.[0] ?? type}`);
    const toCell = (value: unknown, type: string, position: number): Cell => {
      const cell = nativeCell(value, type);
      return cell === null ? null : (carried[position]?.[1](cell) ?? cell);
    };
    const columns = described.map(([name]) => name ?? '');
    const converting = `EXEC (${text}) WITH RESULT SETS ((${definitions.join(', ')}))`;
    for await (const { rows } of session.run(converting, toCell)) yield { columns, types, rows };
  }

  return { read, run, close: session.close };
}
