import { type Engine, field, isNode, listOf, type Node, nodesOf } from '@dq/connector-duckdb';
import { sql, type TableName } from '@dq/core';
import { findUses, type Use } from './column-uses.js';
import { argumentsOf, columnOf } from './sql-tree.js';

/** What DuckDB's parser finds in a statement. Columns are matched in any letter case. */
export interface ParsedSql {
  /** The tables that it reads, which may include its own `WITH` queries. */
  tables: TableName[];
  /** The names of its `WITH` queries, in lower case. */
  withNames: Set<string>;
  /** Whether it may read the column. */
  names(column: string): boolean;
  /** Whether the column is compared with a number, or used in arithmetic with one. */
  meetsNumber(column: string): boolean;
  uses(column: string): Use[];
  /** The columns in the expression at a place in the text. `undefined` if it is a cast, or there is none. */
  operandAt(start: number, length: number): string[] | undefined;
}

/** The keys under which the tree lists names. `path` holds the column of `amount.abs()`. */
const nameKeys = ['column_names', 'using_columns', 'unpivot_names', 'groups', 'path'];

const isArithmetic = (node: Node): boolean => /^[-+*/%]+$/.test(String(node.function_name));

/** The operands of a comparison or of arithmetic. Any other node has none. */
function operandsOf(node: Node): Node[] {
  const operands = isArithmetic(node)
    ? argumentsOf(node)
    : [node.left, node.right, node.input, node.lower, node.upper, ...listOf(node.children)];
  return isArithmetic(node) || String(node.type).startsWith('COMPARE_') ? operands.filter(isNode) : [];
}

function isNumber(node: Node): boolean {
  if (node.class === 'CAST') return isNode(node.child) && isNumber(node.child);
  if (isArithmetic(node)) return operandsOf(node).some(isNumber);
  return ['INTEGER', 'NUMERIC'].includes(String(field(node.literal, 'kind')));
}

function columnsIn(node: Node): string[] {
  const own = columnOf(node);
  return own === undefined ? Object.values(node).filter(isNode).flatMap(columnsIn) : [own];
}

export async function parseSql(engine: Engine, statement: string, signal: AbortSignal): Promise<ParsedSql> {
  const serialize = sql`SELECT json_serialize_sql(${statement}, skip_null := true, skip_empty := true)`;
  const nodes = await nodesOf(engine, serialize, signal);
  const lowerCase = (names: unknown[]): Set<string> => new Set(names.map((name) => `${name}`.toLowerCase()));
  const named = lowerCase(nodes.flatMap((node) => nameKeys.flatMap((key) => listOf(node[key]))));
  const besideNumbers = nodes.map(operandsOf).filter((operands) => operands.some(isNumber));
  const numeric = lowerCase(besideNumbers.flat().flatMap((node) => listOf(node.column_names).slice(-1)));
  // `COLUMNS(…)` may read any column, and so may a statement that has no tree.
  const namesAll = field(nodes.at(-1), 'error') === true || nodes.some((node) => node.columns === true);
  const uses = findUses(nodes);
  const withQueries = nodes.flatMap((node) => listOf(field(node.cte_map, 'map')));
  return {
    tables: nodes
      .filter((node) => node.type === 'BASE_TABLE')
      .map((node) => listOf(field(node.qualified_name, 'path')).map(String)),
    withNames: lowerCase(withQueries.map((entry) => field(entry, 'key'))),
    names: (column) => namesAll || named.has(column.toLowerCase()),
    meetsNumber: (column) => numeric.has(column.toLowerCase()),
    uses: (column) => (namesAll ? undefined : uses.get(column.toLowerCase())) ?? [{ kind: 'other' }],
    operandAt(start, length) {
      // What has no place was not written, like the comparison of `USING`.
      if (!length) return [];
      const here = nodes.filter(
        (node) => node.query_location === start && node.query_location_length === length,
      );
      return here.length && here.every((node) => node.class !== 'CAST') ? here.flatMap(columnsIn) : undefined;
    },
  };
}
