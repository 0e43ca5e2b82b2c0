import { EventEmitter } from 'node:events';
import Module from 'node:module';
import { sql } from '@dq/core';
import { withDatabase } from '@dq/testkit';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { explain } from '../src/errors.js';
import { engine } from './serve.js';

type Column = [sqlType: string, value: unknown];

const opened: string[] = [];
const heard: string[] = [];
/** The declared type of the one column of `SELECT x`, and how it arrives. */
let declared = '';
let sent: Column = ['int', 1];
let numericStrings = false;

function answer(batch: string): Column[] {
  const text = (...values: string[]): Column[] => values.map((value) => ['nvarchar', value]);
  if (batch.includes('describe_first_result_set'))
    return text('x', batch.includes('SELECT x') ? declared : 'nvarchar(9)');
  if (batch.includes('SERVERPROPERTY')) return text('16', '3', '160', '0', 'dbo');
  if (batch.endsWith('@@SPID')) return [['smallint', 51]];
  return batch.includes('SELECT x') ? [sent] : [];
}

/** The part of msnodesqlv8 that `mssql` calls. */
const connection = {
  setUseNumericString: (on: boolean) => {
    numericStrings = on;
  },
  setUseUTC() {},
  close: (done: () => void) => done(),
  queryRaw({ query_str }) {
    heard.push(query_str);
    const ignore = () => {};
    const query = Object.assign(new EventEmitter(), {
      pauseQuery: ignore,
      resumeQuery: ignore,
      cancelQuery: ignore,
    });
    const columns = answer(query_str);
    setImmediate(() => {
      if (columns.length > 0) {
        query.emit(
          'meta',
          columns.map(([sqlType]) => ({ name: 'x', sqlType, size: 8 })),
        );
        query.emit('row', 0);
        for (const [i, [, value]] of columns.entries()) query.emit('column', i, value, false);
      }
      query.emit('done');
      query.emit('free');
    });
    return query;
  },
};

const windows = { type: 'mssql', host: 'db.invalid\\SALES', database: 'a;b', authentication: 'windows' };
const read = () => withDatabase(engine, windows, (database) => database.query(sql`SELECT x`));

it('names the driver that Windows sign-in needs', async () => {
  const { dq } = await import('@dq/fixtures');
  const { stderr } = await dq(['connections', 'test', 'mssql://127.0.0.1:1/shop?authentication=windows']);
  expect(stderr).toContain('Run: npm install msnodesqlv8.');
});

it.each([
  ['The certificate chain was issued by an authority that is not trusted.', /system's certificates/],
  [
    '[error:0A000086:SSL routines::certificate verify failed:self-signed certificate]',
    /system's certificates/,
  ],
  ['The target principal name is incorrect.', /host_name_in_certificate/],
])("gives the fix for ODBC's error: %s", (said, fix) => {
  const error = new Error(`[Microsoft][ODBC Driver 18 for SQL Server]SSL Provider: ${said}`);
  expect(explain(error).message).toMatch(fix);
});

describe('Windows sign-in, through mssql and a stand-in for its native driver', () => {
  beforeAll(() => {
    const load = Module._load;
    const open = ({ conn_str }, done) => {
      opened.push(conn_str);
      done(null, connection);
    };
    const spy = vi
      .spyOn(Module, '_load')
      .mockImplementation((name, ...rest) => (name === 'msnodesqlv8' ? { open } : load(name, ...rest)));
    return () => spy.mockRestore();
  });

  it('asks ODBC for a trusted, encrypted connection', async () => {
    declared = 'int';
    expect(await read()).toEqual([['1']]);
    expect(opened).toEqual([
      'Driver=ODBC Driver 18 for SQL Server;Server=db.invalid\\SALES;Database={a;b};Trusted_Connection=Yes;Encrypt=Yes;TrustServerCertificate=No;APP=dq',
    ]);
    expect(numericStrings).toBe(false);
  });

  it.each([
    [
      'decimal(38,10)',
      'varchar',
      '-1234567890123456789012345678.1234567800',
      '-1234567890123456789012345678.12345678',
    ],
    ['varchar(9)', 'nvarchar', 'Жук 1.0', 'Жук 1.0'],
    ['bigint', 'varchar', '9007199254740993000', '9007199254740993000'],
    ['money', 'varbinary', Buffer.from('8000000000000001', 'hex'), '-922337203685477.5807'],
    ['time(7)', 'varchar', '10:00:00.0000000', '10:00:00'],
    ['datetimeoffset(7)', 'varchar', '2024-01-01 00:30:00.1234567 +01:00', '2023-12-31 23:30:00.1234567'],
  ])('has the server convert %s', async (type, carrier, value, expected) => {
    [declared, sent] = [type, [carrier, value]];
    expect(await read()).toEqual([[expected]]);
    expect(heard.findLast((batch) => batch.includes('SELECT x'))).toMatch(/^EXEC .* WITH RESULT SETS/);
  });

  it.each([
    ['float', 0.1 + 0.2, '0.30000000000000004'],
    ['datetime', new Date('1753-01-01T00:00:00.007Z'), '1753-01-01 00:00:00.007'],
    ['uniqueidentifier', '6F9619FF-8B86-D011-B42D-00C04FC964FF', '6f9619ff-8b86-d011-b42d-00c04fc964ff'],
  ])('reads %s as it is', async (type, value, expected) => {
    [declared, sent] = [type, [type, value]];
    expect(await read()).toEqual([[expected]]);
  });

  it.each(['decimal', 'sql_variant'])('refuses a %s that arrives as a double', async (type) => {
    [declared, sent] = ['int', [type, 0.1]];
    await expect(read()).rejects.toThrow(/without loss/);
  });
});
