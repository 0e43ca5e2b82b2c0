import { inMysql, inPostgres, mysql, postgres } from '@dq/fixtures';
import { runOn, useTables } from '@dq/testkit';
import { beforeAll, describe, expect, it } from 'vitest';
import { useClickhouse } from './engine.js';

const { engine, create } = useClickhouse();

/** A type and a value elsewhere; ClickHouse's type, the same value, and one that is nearly the same. */
type Case = [type: string, value: string, own: string, same: string, near: string];

const nines = '9'.repeat(60);
const uuid = "'00aa00aa-00aa-40aa-80aa-00aa00aa00aa'";

const fromPostgres: Case[] = [
  ['text', 'NULL', 'LowCardinality(Nullable(String))', 'NULL', "''"],
  ['int', 'NULL', 'Nullable(Int32)', 'NULL', '0'],
  [
    'text',
    String.raw`E'it''s \\0\b\f\r😀'`,
    'String',
    String.raw`'it''s \\0\b\f\r😀'`,
    String.raw`'it''s \0\b\f\r😀'`,
  ],
  ['text', "'a0'", 'String', "'a0'", String.raw`'a\0'`],
  ['text', "'\uFFFD'", 'String', "'\uFFFD'", "unhex('ff')"],
  ['bytea', String.raw`'\x00fe'`, 'String', "unhex('00fe')", "'00fe'"],
  ['bytea', String.raw`'\xff00'`, 'FixedString(2)', "unhex('ff00')", "unhex('fe00')"],
  ['varchar(4)', "'é'", 'FixedString(4)', "'é'", "'é '"],
  ['char(4)', "'ab'", 'FixedString(4)', "'ab  '", "'aB'"],
  ['text', "'it''s'", "Enum8('it''s' = 1, 'b, c' = 2)", '1', '2'],
  ['boolean', 'true', 'UInt8', '1', '2'],
  ['boolean', 'false', 'Bool', 'false', 'true'],
  ['numeric', '18446744073709551615', 'UInt64', '18446744073709551615', '18446744073709551614'],
  ['numeric', `-${nines}`, 'Int256', `'-${nines}'`, `'-${nines.slice(1)}8'`],
  ['numeric', `${nines}.50`, 'Decimal(76, 10)', `'${nines}.5'`, `'${nines}.5000000001'`],
  ['real', '0.1', 'Float32', '0.1', '0.10000001'],
  ['float8', "'NaN'", 'Nullable(Float64)', 'nan', 'NULL'],
  ['float8', "'-Infinity'", 'Float64', '-inf', 'inf'],
  ['date', "'1969-12-31'", 'Date32', "'1969-12-31'", "'1970-01-01'"],
  ['time', "'08:00:10.5'", 'Time64(3)', "'08:00:10.5'", "'08:00:10.501'"],
  [
    'timestamp',
    "'2024-01-01 00:00:10'",
    "DateTime('Asia/Tokyo')",
    "'2024-01-01 09:00:10'",
    "'2024-01-01 00:00:10'",
  ],
  // Both are 02:30 in Berlin.
  [
    'timestamptz',
    "'2024-10-27 00:30:00Z'",
    "DateTime64(9, 'Europe/Berlin')",
    'toDateTime(1729989000)',
    'toDateTime(1729992600)',
  ],
  [
    'timestamp',
    "'1960-01-01 00:00:00.25'",
    "DateTime64(9, 'UTC')",
    "'1960-01-01 00:00:00.25'",
    "'1960-01-01 00:00:00.250000001'",
  ],
  ['uuid', uuid, 'UUID', uuid, uuid.replace('00', '01')],
  ['uuid', uuid, 'FixedString(16)', `UUIDStringToNum(${uuid})`, "''"],
  ['numeric(9,2)', '1.5', 'Decimal(9, 2)', '1.5', '1.51'],
  ['inet', "'10.0.0.1'", 'IPv4', "'10.0.0.1'", "'10.0.0.2'"],
  ['text[]', "ARRAY['a/\"b', NULL]", 'Array(Nullable(String))', "['a/\"b', NULL]", "['a/\"b', 'null']"],
  ['int[]', "'{{1},{2}}'", 'Array(Array(Int32))', '[[1], [2]]', '[[2], [1]]'],
  ['float8[]', "'{NaN,0.1}'", 'Array(Nullable(Float64))', '[nan, 0.1]', '[NULL, 0.1]'],
  ['boolean[]', "'{t,NULL}'", 'Array(Nullable(Bool))', '[true, NULL]', '[true, false]'],
  [
    'timestamp[]',
    "'{2024-01-01 00:00:00.5}'",
    "Array(DateTime64(3, 'UTC'))",
    "['2024-01-01 00:00:00.5']",
    '[]',
  ],
  [
    'jsonb',
    `'{"a": 9007199254740993, "b": 2}'`,
    'Map(LowCardinality(String), Int64)',
    "map('b', 2, 'a', 9007199254740993)",
    "map('b', 2, 'a', 9007199254740992)",
  ],
  ['jsonb', `'{"a b": 1, "c": ["x"]}'`, 'Tuple(`a b` Int8, c Array(String))', "(1, ['x'])", "(1, ['X'])"],
  ['jsonb', `'{"a": {"b": 1}}'`, 'JSON', `'{"a": {"b": 1}}'`, `'{"a": {"b": "1"}}'`],
  ['jsonb', `'{"a": 1, "b": 2}'`, 'String', `'{"b":2,"a":1}'`, `'{"b":2}'`],
  ['int', '1', 'SimpleAggregateFunction(max, Int32)', '1', '2'],
  ['jsonb', "'1'", 'Dynamic', '1::Int8', "'1'::String"],
];

const fromMysql: Case[] = [
  ['bigint unsigned', '18446744073709551615', 'UInt64', '18446744073709551615', '0'],
  ['decimal(65,5)', `${nines}.5`, 'Decimal(65, 5)', `'${nines}.5'`, `'${nines}.50001'`],
  ['varchar(9)', String.raw`'a\0b'`, 'LowCardinality(String)', String.raw`'a\0b'`, "'a0b'"],
  ["enum('a','b')", "'b'", "Enum16('b' = 1, 'a' = 2)", '1', '2'],
  ['binary(3)', "x'ff'", 'FixedString(3)', "unhex('ff')", "unhex('ff0001')"],
  [
    'datetime(3)',
    "'2024-03-10 02:30:00.120'",
    "DateTime64(3, 'UTC')",
    "'2024-03-10 02:30:00.12'",
    "'2024-03-10 02:30:00'",
  ],
  ['date', "'2149-06-06'", 'Date', "'2149-06-06'", "'2149-06-05'"],
  ['tinyint(1)', '1', 'Bool', 'true', 'false'],
];

/** A table with a column for each case, and two rows. */
function table(name: string, types: string[], first: string[], second: string[], engineClause = '') {
  return [
    `CREATE TABLE ${name} (id int, ${types.map((type, i) => `c${i} ${type}`)}) ${engineClause}`,
    `INSERT INTO ${name} VALUES (1, ${first}), (2, ${second})`,
  ];
}

describe.each([
  ['PostgreSQL', postgres, inPostgres, fromPostgres],
  ['MySQL', mysql, inMysql, fromMysql],
])('a copy from %s', (_, other, execute, cases) => {
  describe.skipIf(engine.skip || other.skip)('in ClickHouse', () => {
    const source = useTables(other, []);
    const [types, values, own, same, near] = [0, 1, 2, 3, 4].map((i) => cases.map((each) => each[i]));
    const runs = {};
    beforeAll(async () => {
      await execute(source(), ...table('t', types, values, values));
      const stored = 'ENGINE = MergeTree ORDER BY id';
      const target = await create(
        ...table('t', own, same, near, stored),
        ...table('u', own, same, same, stored),
      );
      const diff = (connection, name, strategy) => ({
        connection,
        table: name,
        checks: [{ type: 'rows_match', key: ['id'], strategy, target: { connection: 'target', table: 't' } }],
      });
      const tables = [
        diff('source', 't', 'stream'),
        diff('source', 't', 'checksum'),
        diff('target', 'u', 'join'),
      ];
      const { results } = await runOn([engine, other], { connections: { source: source(), target }, tables });
      [runs.stream, runs.checksum, runs.join] = results;
    });

    it.each(cases.map(([type, , ownType], i) => [type, ownType, i]))(
      'tells %s as %s from a near miss',
      (_type, _own, i) => {
        for (const result of Object.values(runs))
          expect(result.details.by_column?.[`c${i}`], result.message).toBe(1);
      },
    );

    it.each(['stream', 'checksum', 'join'])('finds the equal row by %s', (strategy) => {
      expect(runs[strategy].details).toMatchObject({ strategy, equal: 1, changed: 1 });
    });
  });
});
