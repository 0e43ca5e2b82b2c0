import { type Cell, type ColumnType, type Sql, sql, standardSql, type TableName } from '@dq/core';
import {
  type Collation,
  type ColumnLimits,
  charsets,
  type Hazard,
  type LimitsCatalog,
} from '@dq/core/connector';
import { present } from '@dq/core/support';

const encodings: Record<string, ColumnLimits['characters']> = {
  UTF8: undefined,
  SQL_ASCII: undefined,
  LATIN1: charsets.latin1,
  WIN1252: charsets.windows1252,
};

const moneyRange = { min: '-92233720368547758.08', max: '92233720368547758.07' };

function statements(name: TableName): Sql[] {
  const table = sql`to_regclass(${sql.id(...name).render(standardSql)})`;
  const columns = sql`SELECT a.attname,
      CASE WHEN NOT c.collisdeterministic THEN c.oid::regcollation::text END, current_setting('server_encoding')
    FROM pg_attribute a LEFT JOIN pg_collation c ON c.oid = a.attcollation
    WHERE a.attrelid = ${table} AND a.attnum > 0 AND NOT a.attisdropped`;
  // Whether a long value fits depends on how well it compresses. In a row, only a pointer to it must fit.
  const maxWidth = sql`CASE WHEN attlen > 0 THEN attlen WHEN atttypid = 'numeric'::regtype AND atttypmod > 0 THEN 510
    WHEN atttypid IN ('varchar'::regtype, 'bpchar'::regtype) AND atttypmod > 0 THEN atttypmod * 4
    WHEN (SELECT typcategory FROM pg_type WHERE oid = atttypid) IN ('I', 'R') THEN 40 ELSE 8192 END`;
  const rules = sql`SELECT CASE contype WHEN 'c' THEN 'CHECK constraints' WHEN 'x' THEN 'exclusion constraints' ELSE 'MATCH FULL' END
      FROM pg_constraint WHERE conrelid = ${table} AND (contype IN ('c', 'x') OR confmatchtype = 'f')
    UNION SELECT 'the rules of domains' FROM pg_attribute JOIN pg_type t ON t.oid = atttypid WHERE attrelid = ${table} AND typtype = 'd'
    UNION SELECT 'the size of index entries' FROM pg_index JOIN pg_class r ON r.oid = indexrelid
      JOIN pg_am m ON m.oid = r.relam AND amname = 'btree' JOIN pg_attribute ON attrelid = indexrelid
      WHERE indrelid = ${table} GROUP BY indexrelid HAVING sum(${maxWidth}) > 2600
    UNION SELECT 'the size of rows' FROM pg_attribute WHERE attrelid = ${table} AND attnum > 0 AND NOT attisdropped
      HAVING sum(CASE WHEN attlen > 0 THEN greatest(attlen, 8) ELSE 24 END) > 7900
    UNION SELECT 'collations of indexes' FROM pg_index, unnest(indkey::int2[], indcollation::oid[]) k(num, id)
      JOIN pg_collation c ON c.oid = k.id JOIN pg_attribute a ON a.attrelid = ${table} AND a.attnum = k.num
      WHERE indrelid = ${table} AND indisunique AND NOT c.collisdeterministic AND a.attcollation <> k.id
    UNION SELECT 'triggers' FROM pg_trigger WHERE tgrelid = ${table} AND NOT tgisinternal AND tgenabled <> 'D'
    UNION SELECT CASE relkind WHEN 'p' THEN 'the bounds of partitions' ELSE 'the rules of the tables behind it' END
      FROM pg_class WHERE oid = ${table} AND (relkind <> 'r')
    ORDER BY 1`;
  return [columns, rules];
}

/** Characters that are equal as `folded` get the same rank, which serves as their weight. */
const rankedBy =
  (folded: Sql) =>
  (codePoints: Sql[]): Sql =>
    sql`SELECT n, CASE WHEN ${folded} = '' THEN '' ELSE lpad((dense_rank() OVER (ORDER BY ${folded}))::text, 7, '0') END
      FROM unnest(ARRAY[${sql.join(codePoints)}]) n`;

/** `inexact` is the quoted name of a collation that is not deterministic. */
function collationOf({ native, fixed }: ColumnType, inexact: Cell): Collation | undefined {
  if (inexact) {
    const weights = rankedBy(sql`(chr(n) COLLATE ${sql.raw(inexact)})`);
    return { name: inexact, weights, contextual: true, ignoresFinalBlanks: fixed };
  }
  return native === 'citext' ? { name: native, weights: rankedBy(sql`lower(chr(n))`) } : undefined;
}

function hazardsOf({ kind, native, precision }: ColumnType): Hazard[] {
  const always: Hazard[] = ['zero_date', 'zero_in_date', 'zero_year', 'invalid_date', 'beyond_day'];
  if (kind === 'integer' || native === 'money') return ['nan', 'infinity'];
  if (kind === 'decimal') return precision === undefined ? [] : ['infinity'];
  // Unlike jsonb, json keeps its text as it is given.
  return native === 'json' ? always : [...always, 'nul'];
}

const maxNameBytes = 63;

export const limits: LimitsCatalog = {
  statements,
  read([described = [], rules = []], columns) {
    const encoding = present(described[0]?.[2]);
    const facts = new Map(described.map(([name, ...cells]) => [name, cells]));
    const limitsOf = (name: string, type: ColumnType): ColumnLimits => {
      const [collation = null] = present(facts.get(name));
      return {
        cannotHold: hazardsOf(type),
        characters: encodings[encoding],
        collation: collationOf(type, collation),
        ...(type.native === 'money' && { range: moneyRange }),
        ...(type.native === 'name' && { maxBytes: maxNameBytes }),
        ...(type.kind === 'integer' && { unreadable: '[.eE]' }),
      };
    };
    return {
      columns: new Map(columns.map(({ name, type }) => [name, limitsOf(name, type)])),
      otherRules: [
        ...rules.map(([rule]) => present(rule)),
        ...(encoding in encodings ? [] : [`the encoding ${encoding}`]),
        ...(columns.some(({ type }) => type.native === 'jsonb') ? ['repeated names in JSON'] : []),
      ],
    };
  },
};
