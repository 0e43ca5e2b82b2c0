import type { Table } from '@dq/core';
import { parseTableName } from '@dq/core/support';

/** It only words a report, so a query, or a table that cannot be listed, is no view. A schema is listed once. */
export async function isView({ name, database }: Table): Promise<boolean> {
  try {
    const parts = parseTableName(name);
    const listed = await database.listTables(parts.slice(0, -1));
    return listed.some((entry) => entry.view && entry.name.at(-1) === parts.at(-1));
  } catch {
    return false;
  }
}
