import type { Cell } from '../contracts/connector.js';
import type { Referrer } from '../contracts/repair.js';
import { groupBy } from '../support/lists.js';
import { present } from './catalog.js';

/** Each row is a schema, a table, a foreign key's name, one of its columns, and the column that it points at. */
export function assembleReferrers(rows: Cell[][]): Referrer[] {
  const keys = groupBy(rows, (row) => JSON.stringify(row.slice(0, 3)));
  return [...keys.values()].map((parts) => ({
    table: present(parts[0]).slice(0, 2).map(present),
    columns: parts.map((part) => present(part[3])),
    references: parts.map((part) => present(part[4])),
  }));
}

const jsonScalar = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Rewrites the numbers in JSON text, none of which passes through a float. */
export const replaceJsonNumbers = (json: string, replace: (digits: string) => string): string =>
  json.replace(jsonScalar, (token) => (token.startsWith('"') ? token : replace(token)));
