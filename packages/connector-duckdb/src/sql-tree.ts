import type { Session, Sql } from '@dq/core';
import { dialect } from './dialect.js';

/** A part of the JSON in which DuckDB describes a statement or its plan. */
export type Node = Record<string, unknown>;

export const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null;

export const field = (value: unknown, key: string): unknown => (isNode(value) ? value[key] : undefined);

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Every node of the tree that `serialize` selects. The root comes last. */
export async function nodesOf(
  engine: Pick<Session, 'query'>,
  serialize: Sql,
  signal: AbortSignal,
): Promise<Node[]> {
  const { rows } = await engine.query(serialize.render(dialect), signal);
  const nodes: Node[] = [];
  JSON.parse(String(rows[0]?.[0]), (_, value: unknown) => {
    if (isNode(value)) nodes.push(value);
    return value;
  });
  return nodes;
}
