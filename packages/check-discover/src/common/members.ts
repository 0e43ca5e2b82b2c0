import type { Column, ScopeNote, Table } from '@dq/core';
import { listedRows, listMembers, reachedMember } from '@dq/core/check';
import { formatCount } from '@dq/core/support';

const maxMembers = 200;

interface Inside {
  table: Table;
  /** Each column, followed by its members. */
  columns: Column[];
  scope: ScopeNote[];
}

function canLookInside({ type }: Column, { database }: Table): boolean {
  const { members } = database.dialect;
  if (type.kind === 'nested') return Boolean(members);
  return (
    Boolean(members?.json) && (type.kind === 'json' || type.native.toLowerCase() === members?.json?.storedAs)
  );
}

/** Adds the members of JSON and struct columns. */
export async function lookInside(table: Table, columns: Column[]): Promise<Inside> {
  const parents = columns.filter((column) => !column.memberOf && canLookInside(column, table));
  const all = (await Promise.all(parents.map((column) => listMembers(table, column)))).flat();
  if (all.length === 0) return { table, columns, scope: [] };
  const names = all.slice(0, maxMembers);
  const deep = await table.reach(names);
  const members = names
    .flatMap((name) => reachedMember(deep, name) ?? [])
    .filter(({ name }) => !columns.some((column) => column.name === name));
  const some = all.length > maxMembers ? `${maxMembers} of ` : '';
  return {
    table: deep,
    columns: columns.flatMap(({ name }) => [
      deep.column(name),
      ...members.filter(({ memberOf }) => memberOf === name),
    ]),
    scope: [
      { kind: 'reading', text: `${some}the members that the first ${formatCount(listedRows)} values have` },
    ],
  };
}
