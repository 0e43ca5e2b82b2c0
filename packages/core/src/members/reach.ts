import type { Connection, Member, TableInfo } from '../contracts/connector.js';
import type { Table } from '../contracts/table.js';
import { groupBy } from '../support/lists.js';
import { type MemberPath, pathOf } from './names.js';

/** By the name that was asked for. One that was not found fails only the checks that use it. */
export type Reached = Map<string, PromiseSettledResult<Member & { memberOf: string }>>;

/** A table is scanned once for each name, however many entries and targets ask. */
const known = new WeakMap<TableInfo, Map<string, Promise<Member & { memberOf: string }>>>();

interface Reaching {
  info: TableInfo;
  connection: Connection;
  dryRun?: boolean;
}

/** Passes over the names that are columns, or lead into none. */
export async function reachMembers(
  table: Table,
  names: string[],
  { info, connection, dryRun = false }: Reaching,
): Promise<Reached> {
  const paths = [...new Set(names)].flatMap((name): (MemberPath & { name: string })[] => {
    const path = pathOf(table.columns, name);
    return path ? [{ name, ...path }] : [];
  });
  if (paths.length === 0) return new Map();
  const { findMembers } = await import('./find.js');
  const members = known.get(info) ?? new Map();
  known.set(info, members);
  const fresh = paths.filter(({ name }) => !members.has(name));
  for (const [parent, own] of groupBy(fresh, (path) => path.parent)) {
    const found = findMembers(table, own, dryRun).map(async (finding) => {
      const member = await finding;
      return { ...(connection.readMember?.(info, member) ?? member), memberOf: parent.name };
    });
    for (const [i, { name }] of own.entries()) members.set(name, found[i]);
  }
  const reached: Reached = new Map();
  await Promise.all(
    paths.map(async ({ name }) => {
      const [member] = await Promise.allSettled([members.get(name)]);
      reached.set(name, member);
    }),
  );
  return reached;
}
