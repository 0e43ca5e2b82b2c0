import { type Cell, type Session, type Sql, sql } from '@dq/core';
import { type Policies, queryOn } from '@dq/core/connector';
import { messageOf, present } from '@dq/core/support';
import { dialect } from './dialect.js';

const lacks = (privilege: string): Sql =>
  sql`NOT EXISTS (SELECT 1 FROM session_privs WHERE privilege = ${privilege})`;

/** The redaction and row policies that bind this user. `wanted` has the columns `i`, `owner` and `table_name`. */
export async function readPolicies(
  session: Session,
  wanted: Sql,
  signal: AbortSignal,
): Promise<(position: number) => Policies> {
  // Most users may not read the views of redaction.
  const ask = (statement: Sql): Promise<Cell[][] | undefined> =>
    queryOn(session, dialect)(statement, signal).then(
      ({ rows }) => rows,
      (error: unknown) =>
        /ORA-(00942|01031|41900)/.test(messageOf(error)) ? undefined : Promise.reject(error),
    );
  const redacted = await ask(sql`SELECT w.i, c.column_name FROM ${wanted}
    JOIN redaction_columns c ON c.object_owner = w.owner AND c.object_name = w.table_name
    JOIN redaction_policies p ON p.object_owner = w.owner AND p.object_name = w.table_name
    WHERE p.enable = 'YES' AND c.function_type <> 'NO REDACTION' AND ${lacks('EXEMPT REDACTION POLICY')}`);
  const filtered = await ask(sql`SELECT w.i FROM ${wanted}
    JOIN all_policies p ON p.object_owner = w.owner AND p.object_name = w.table_name
    WHERE p.enable = 'YES' AND p.sel = 'YES' AND ${lacks('EXEMPT ACCESS POLICY')}`);
  return (position) => ({
    masked: (redacted ?? []).filter(([i]) => Number(i) === position).map(([, column]) => present(column)),
    filtersRows: (filtered ?? []).some(([i]) => Number(i) === position),
    unchecked: [...(redacted ? [] : ['masks']), ...(filtered ? [] : ['row policies'])],
  });
}
