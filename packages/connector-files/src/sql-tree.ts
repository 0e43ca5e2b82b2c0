import { field, isNode, listOf, type Node } from '@dq/connector-duckdb';

export const argumentsOf = (node: Node): Node[] =>
  listOf(node.arguments)
    .map((argument) => field(argument, 'expression'))
    .filter(isNode);

/** The column that a node names, in lower case. */
export function columnOf(node: Node): string | undefined {
  const name = listOf(node.column_names).at(-1);
  return name === undefined ? undefined : String(name).toLowerCase();
}

export const isEquality = (node: Node): boolean =>
  /^COMPARE_((NOT_?)?(EQUAL|IN|DISTINCT_FROM))$/.test(String(node.type));
