import { field, isNode, listOf, type Node } from '@dq/connector-duckdb';
import { argumentsOf, columnOf, isEquality } from './sql-tree.js';

/** What a statement does with a column in one place. */
export type Use =
  /** As in `LIKE` or `length`, or with `cast`, in a cast to text. */
  | { kind: 'text'; cast: boolean }
  /** It is compared with texts in quotes. */
  | { kind: 'literals'; texts: string[]; ordered: boolean }
  | { kind: 'equals'; column: string }
  | { kind: 'null test' | 'float cast' | 'other' };

/** Functions whose first argument is text. `~~` is `LIKE`. */
const textFunctions =
  /^(!?~~[~*]?|regexp_\w+|\w*like_escape|(char_|character_)?length|len|strlen|lower|upper|[lr]?trim|[lr]pad|left|right|substr(ing)?|starts_with|ends_with|prefix|suffix|contains|strpos|instr|position|replace|split_part|string_split|reverse|md5)$/;

const textOf = (node: Node): string[] =>
  field(node.literal, 'kind') === 'STRING' ? [String(field(node.literal, 'text') ?? '')] : [];

function usesInComparison(node: Node): [Node, Use][] {
  const operands = [node.left, node.right, node.input, node.lower, node.upper, ...listOf(node.children)];
  const nodes = operands.filter(isNode);
  return nodes.flatMap((operand): [Node, Use][] => {
    const others = nodes.filter((other) => other !== operand);
    const texts = others.flatMap(textOf);
    const ordered = !isEquality(node) || texts.length < others.length;
    if (texts.length) return [[operand, { kind: 'literals', texts, ordered }]];
    const [column] = others.map(columnOf);
    return column && others.length === 1 && isEquality(node) ? [[operand, { kind: 'equals', column }]] : [];
  });
}

/** The use that a node makes of those right below it. */
function usesBelow(node: Node): [unknown, Use][] {
  const [type, name] = [String(node.type), String(node.function_name)];
  if (type.startsWith('COMPARE_')) return usesInComparison(node);
  if (/^OPERATOR_IS_(NOT_)?NULL$/.test(type)) return [[listOf(node.children)[0], { kind: 'null test' }]];
  if (/^(text|varchar|string)$/i.test(String(field(node.type_expr, 'type_name'))))
    return [[node.child, { kind: 'text', cast: true }]];
  if (/^(double( precision)?|float[48]?|real)$/i.test(String(field(node.type_expr, 'type_name'))))
    return [[node.child, { kind: 'float cast' }]];
  if (name === '||') return argumentsOf(node).map((each) => [each, { kind: 'text', cast: false }]);
  if (name === 'concat') return argumentsOf(node).map((each) => [each, { kind: 'text', cast: true }]);
  return textFunctions.test(name) ? [[argumentsOf(node)[0], { kind: 'text', cast: false }]] : [];
}

/** Every use of each column, by its name in lower case. */
export function findUses(nodes: Node[]): Map<string, Use[]> {
  const known = new Map(nodes.flatMap(usesBelow));
  const uses = new Map<string, Use[]>();
  for (const node of nodes) {
    const name = columnOf(node);
    if (name !== undefined) uses.set(name, [...(uses.get(name) ?? []), known.get(node) ?? { kind: 'other' }]);
  }
  return uses;
}
