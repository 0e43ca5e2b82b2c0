import { type Engine, field, isNode, listOf, type Node, nodesOf } from '@dq/connector-duckdb';
import { sql } from '@dq/core';
import type { ParsedSql } from './parse-sql.js';
import { isEquality } from './sql-tree.js';

/** A place where DuckDB would turn text into a number unasked, and so read `100.4` as 100 or `001` as 1. */
export interface TextCast {
  /** The columns that the text is made of, in lower case, as far as the statement shows. */
  columns: string[];
  /** Set where the text is tested for equality with something other than a constant. */
  equatesColumns: boolean;
}

const typeOf = (node: unknown): string => String(field(field(node, 'return_type'), 'id'));

const operandsOf = (node: Node): Node[] => [node.left, node.right, ...listOf(node.children)].filter(isNode);

const isConstant = (node: Node): boolean =>
  node.type === 'VALUE_CONSTANT' || (node.type === 'OPERATOR_CAST' && operandsOf(node).every(isConstant));

const castsText = (node: Node): boolean =>
  node.type === 'OPERATOR_CAST' &&
  /INT(EGER)?$|DECIMAL|FLOAT|DOUBLE/.test(typeOf(node)) &&
  typeOf(operandsOf(node)[0]) === 'VARCHAR' &&
  field(node.function_data, 'try_cast') !== true &&
  !isConstant(node);

/** The parser knows no types, so this reads the plan. Without a plan, any column may be cast. */
export async function findTextCasts(
  engine: Engine,
  statement: string,
  parsed: ParsedSql,
  signal: AbortSignal,
): Promise<TextCast[]> {
  const serialize = sql`SELECT json_serialize_plan(${statement}, skip_null := true, skip_empty := true, optimize := false)`;
  const nodes = await nodesOf(engine, serialize, signal);
  if (nodes.at(-1)?.error === true) return [{ columns: [], equatesColumns: false }];
  return nodes.filter(castsText).flatMap((cast) => {
    const columns = parsed.operandAt(Number(cast.query_location), Number(cast.query_location_length));
    if (!columns) return [];
    const parent = nodes.find((node) => operandsOf(node).includes(cast)) ?? {};
    const others = operandsOf(parent).filter((operand) => operand !== cast);
    // A join's condition has no type of its own.
    const equates = isEquality({ type: parent.comparison ?? parent.type }) || others.length === 0;
    return [{ columns, equatesColumns: equates && !(others.length && others.every(isConstant)) }];
  });
}
