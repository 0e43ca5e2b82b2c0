import { isLimit, type NamedOrigin, type Result } from '@dq/core';
import { formatCount, plural, present } from '@dq/core/support';
import type { Draft, Part } from './draft.js';
import type { Schedule } from './schedule.js';
import type { Action } from './target.js';

/** The rows that a script changes, and those that it lists. */
export type Tally = Record<Action | 'listed', number>;

/** Nothing in it can end the comment, or reach a terminal as a command. */
export const comment = (text: string): string =>
  `-- ${text.replace(/[\p{Cc}\u2028\u2029]/gu, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;

export function tallyParts({ parts, groupOf }: Draft, { reasons }: Schedule): Map<Part, Tally> {
  const tallies = new Map(parts.map((part) => [part, { insert: 0, update: 0, delete: 0, listed: 0 }]));
  for (let change = 0; change < reasons.length; change++) {
    const { part, action, copies } = groupOf(change);
    present(tallies.get(part))[reasons[change] ? 'listed' : action] += copies;
  }
  return tallies;
}

export const describeTally = (tally: Tally): string =>
  `${plural(tally.insert, 'insert')}, ${plural(tally.update, 'update')}, ${plural(tally.delete, 'delete')}` +
  (tally.listed > 0 ? `; ${formatCount(tally.listed)} not mended, and listed with the reason` : '');

function describeEnd({ engine, version, host, database, path }: NamedOrigin): string {
  const place = path ?? [host, database].filter(Boolean).join('/');
  return [engine, version, place && `at ${place}`].filter(Boolean).join(' ');
}

/** `unmended` are the results of tables that gave no differences to mend. */
export function header(tallies: Map<Part, Tally>, results: Map<string, Result>, unmended: Result[]): string {
  const parts = [...tallies.keys()];
  const sum = (name: keyof Tally): number =>
    [...tallies.values()].reduce((total, tally) => total + tally[name], 0);
  const total = {
    insert: sum('insert'),
    update: sum('update'),
    delete: sum('delete'),
    listed: sum('listed'),
  };
  const tables = [...tallies].flatMap(([{ id, source, target }, tally]) => {
    const name =
      source.name === target.table.name ? source.name : `${target.table.name} (from ${source.name})`;
    const limits = (results.get(id)?.scope.notes ?? []).filter(isLimit).map(({ text }) => text);
    return [`${name}: ${describeTally(tally)}.`, ...[...limits, ...target.notes].map((note) => `  ${note}`)];
  });
  return [
    'Written by dq, to make the target equal the source. Read it before you apply it.',
    ...new Set(parts.map(({ source }) => `Source: ${describeEnd(source.database.origin)}`)),
    ...new Set(parts.map(({ target }) => `Target: ${describeEnd(target.table.database.origin)}`)),
    `In all: ${describeTally(total)}.`,
    ...tables,
    ...unmended.map(({ table, message }) => `${table}: not mended. ${message}`),
  ]
    .map(comment)
    .join('');
}
