import type { NamedOrigin, Scope, ScopeNote } from '../contracts/scope.js';
import type { Table } from '../contracts/table.js';
import { originOf } from '../data/origin.js';
import { standardSql } from '../sql/standard.js';
import { fillSql } from '../sql/template.js';
import type { Suite, SuiteCheck, SuiteConnection, SuiteSide } from '../suite/types.js';
import { isoInstant } from '../support/instants.js';
import { redact } from '../support/secrets.js';
import { shorten } from '../support/text.js';
import { type Moment, templateOf } from './placeholders.js';
import { windowNote } from './window.js';

const maxFilterLength = 200;

const writtenOrigins = new WeakMap<SuiteConnection, NamedOrigin>();

/** Every result of a connection asks for this. */
function writtenOrigin(connection: SuiteConnection): NamedOrigin {
  const origin = writtenOrigins.get(connection) ?? originOf(connection);
  writtenOrigins.set(connection, origin);
  return origin;
}

/** SQL whose variables cannot be filled in is shown as it was written. Its check reports why. */
function withValues(written: string, moment: Moment): string {
  try {
    return fillSql(written, templateOf(moment), standardSql);
  } catch {
    return written;
  }
}

/** A note that both sides have is the comparison's. Any other says its side. */
function withSides(source: ScopeNote[], target: ScopeNote[] | undefined): ScopeNote[] {
  if (!target) return source;
  const lacks = (notes: ScopeNote[], { text }: ScopeNote): boolean =>
    !notes.some((note) => note.text === text);
  return [
    ...source.map((note): ScopeNote => (lacks(target, note) ? { ...note, side: 'source' } : note)),
    ...target.filter((note) => lacks(source, note)).map((note): ScopeNote => ({ ...note, side: 'target' })),
  ];
}

/** All that the runner knows of a result's scope. `opened` lacks a table that could not be opened. */
export function scopeOfResult(
  entry: SuiteSide,
  check: SuiteCheck,
  opened: { source?: Table; target?: Table },
  context: Moment & { suite: Suite },
): Scope {
  const { suite, taskTs } = context;
  const filter = (lead: string, written: string): ScopeNote => {
    const sql = redact(withValues(written, context), suite.secrets);
    const shown = shorten(sql.replace(/\s+/g, ' '), maxFilterLength);
    return { kind: 'filter', sql, text: `${lead} ${shown}` };
  };
  const notesOf = ({ query, where = [] }: SuiteSide, table: Table | undefined): ScopeNote[] => [
    ...(query === undefined ? [] : [filter('the rows of', query)]),
    ...where.map((test) => filter('only rows where', test)),
    ...(table?.scope ?? table?.notes?.map((text): ScopeNote => ({ kind: 'reading', text })) ?? []),
  ];
  const originIn = ({ connection }: SuiteSide, table: Table | undefined) => {
    const written = suite.connections.get(connection);
    return table?.database.origin ?? (written ? writtenOrigin(written) : []);
  };
  const { target, condition, timeFilter } = check;
  const elsewhere = target && target.connection !== entry.connection;
  return {
    connections: [originIn(entry, opened.source), elsewhere ? originIn(target, opened.target) : []].flat(),
    task_ts: isoInstant(taskTs),
    notes: [
      ...withSides(notesOf(entry, opened.source), target && notesOf(target, opened.target)),
      ...(condition ? [filter('only rows where', condition)] : []),
      ...(timeFilter ? [windowNote(timeFilter, taskTs)] : []),
    ],
  };
}
