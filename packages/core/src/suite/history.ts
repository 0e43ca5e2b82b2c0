import { basename, resolve } from 'node:path';
import { z } from 'zod';
import { suggest } from '../support/nearest.js';
import { fields } from './fields.js';
import type { Problems } from './problems.js';

export const maxSuiteName = 200;

export const historySchema = z.union(
  [
    fields.flag,
    z.string().min(1),
    z.strictObject({
      connection: fields.name.optional(),
      table: fields.table,
      suite: z.string().min(1).max(maxSuiteName).optional(),
    }),
  ],
  { error: 'Expected true, false, a folder or {connection: x, table: y}.' },
);

/** `suite` tells the rows of one suite from those of the others that share the table. */
export interface HistoryTable {
  connection: string;
  table: string;
  suite: string;
}

export type HistoryPlace = { folder: string } | HistoryTable;

/** A suite that has a file keeps history unless it says otherwise. */
export function historyPlace(
  suite: { history?: z.output<typeof historySchema>; connections: object },
  { folder, file }: { folder: string; file?: string },
  problems: Problems,
): HistoryPlace | undefined {
  const { history = Boolean(file) } = suite;
  const name = basename(file ?? 'suite');
  if (history === false) return undefined;
  if (typeof history !== 'object')
    return { folder: resolve(folder, history === true ? '.dq' : history, 'history', name) };
  const names = Object.keys(suite.connections);
  const connection = history.connection ?? (names.length === 1 ? names[0] : undefined);
  if (connection !== undefined && names.includes(connection))
    return { connection, table: history.table, suite: history.suite ?? name };
  const message = connection
    ? `There is no connection ${connection}.${suggest(connection, names)}`
    : `Say which connection keeps history, with connection: ${names.join(' or ')}.`;
  problems.add(['history', 'connection'], message);
  return undefined;
}
