import { compareSchemas, schemaOptions } from '@dq/check-compare';
import duckdb from '@dq/connector-duckdb';
import mysql from '@dq/connector-mysql';
import postgres from '@dq/connector-postgres';
import { describe, expect, it } from 'vitest';

const dialects = { duckdb, mysql, postgres };

function column(spec, name = 'v') {
  const [engine, native] = spec.split(/ (.*)/);
  return {
    name,
    type: dialects[engine].dialect.columnType(native.replace(' NOT NULL', '')),
    nullable: !native.endsWith('NOT NULL'),
  };
}

const verdicts = (source, target, options = {}) =>
  compareSchemas({ source, target }, schemaOptions.parse(options)).map(
    ({ name, verdict }) => `${name}: ${verdict}`,
  );

describe('schemas', () => {
  it.each([
    ['mysql int', 'postgres integer', 'matching'],
    ['mysql int', 'postgres bigint', 'wider'],
    ['mysql int', 'postgres bigint', 'matching', { sizes: 'ignore' }],
    ['mysql int unsigned', 'postgres integer', 'too narrow'],
    ['mysql bigint unsigned', 'postgres numeric(20,0)', 'wider'],
    ['postgres bigint', 'mysql decimal(18,0)', 'too narrow'],
    ['mysql decimal(12,2)', 'postgres numeric(12,1)', 'too narrow'],
    ['mysql decimal(12,2)', 'postgres numeric(12,3)', 'too narrow'],
    ['postgres numeric', 'duckdb DECIMAL(38,9)', 'too narrow'],
    ['mysql double', 'postgres real', 'too narrow'],
    ['mysql decimal(12,2)', 'postgres double precision', 'different types'],
    ['mysql varchar(80)', 'postgres character varying(40)', 'too narrow'],
    ['mysql varchar(80)', 'postgres text', 'wider'],
    ['postgres text', 'mysql text', 'too narrow'],
    ["mysql enum('lo','high')", 'postgres character varying(3)', 'too narrow'],
    ['mysql varchar(2)', "mysql enum('lo','high')", 'too narrow'],
    ["mysql enum('lo','it''s')", "duckdb ENUM('it''s', 'lo')", 'matching'],
    ["mysql enum('lo','high')", "duckdb ENUM('lo', 'hi')", 'too narrow'],
    ["mysql enum('lo')", "mysql enum('lo','high')", 'wider'],
    ['postgres bit(8)', 'postgres bit(4)', 'different types'],
    ['postgres bit varying(8)', 'postgres bit varying', 'wider'],
    ['postgres numeric(12,4)', 'postgres money', 'too narrow'],
    ['postgres jsonb', 'postgres integer[]', 'too narrow'],
    ['postgres integer[]', 'mysql json', 'matching'],
    ['postgres timestamp(0) with time zone', 'mysql timestamp', 'too narrow'],
    ['mysql timestamp', 'postgres timestamp(0) with time zone', 'matching'],
    ['mysql timestamp', 'mysql timestamp', 'matching'],
    ['mysql datetime(6)', 'postgres timestamp(3) without time zone', 'too narrow'],
    ['mysql datetime', 'postgres date', 'too narrow'],
    ['mysql tinyint(1)', 'postgres boolean', 'matching'],
    ['mysql char(36)', 'postgres uuid', 'matching'],
    ['mysql int', 'postgres text', 'different types'],
    ['mysql int', 'postgres text', 'matching', { type_groups: { any: ['INT', 'TEXT'] } }],
    ['mysql int NOT NULL', 'postgres integer', 'nullability differs'],
    ['mysql int NOT NULL', 'postgres integer', 'matching', { nullability: 'ignore' }],
  ])('finds %s to %s %s', (source, target, verdict, options) => {
    expect(verdicts([column(source)], [column(target)], options)).toEqual([`v: ${verdict}`]);
  });

  it('compares the members of nested types', () => {
    const source = column('duckdb STRUCT(a BIGINT, "b, c" MAP(VARCHAR, DOUBLE), d INTEGER)[]');
    const target = column('duckdb STRUCT(a INTEGER, "b, c" MAP(VARCHAR, DOUBLE))[]');
    expect(verdicts([source], [target]).filter((line) => !line.endsWith('matching'))).toEqual([
      'v.element.a: too narrow',
      'v.element.d: only in source',
    ]);
  });

  it('pairs names that differ in case and underscores, unless that is ambiguous', () => {
    const named = (...names) => names.map((name) => column('mysql int', name));
    expect(
      verdicts(named('order_id', 'a_b', 'ab_', 'old', 'tmp'), named('OrderID', 'AB', 'new'), {
        rename: { old: 'new' },
        exclude: 'TMP',
      }),
    ).toEqual([
      'order_id: matching',
      'old: matching',
      'a_b: only in source',
      'ab_: only in source',
      'AB: only in target',
    ]);
  });
});
