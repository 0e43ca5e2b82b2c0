import {
  isLimit,
  listNames,
  type NamedOrigin,
  type Result,
  type Run,
  type RunNote,
  type ScopeNote,
} from '@dq/core';
import { formatBytes, groupBy, plural } from '@dq/core/support';

const maxTablesNamed = 3;

/** `shop: PostgreSQL 18.1, db.example.com:5432/shop`. */
export function describeOrigin(origin: NamedOrigin): string {
  const { name, engine, version, host, database, path, bytes_billed } = origin;
  const bill = bytes_billed !== undefined && `${formatBytes(bytes_billed)} billed`;
  const place = path ?? [host, database].filter(Boolean).join('/');
  return `${name}: ${[[engine, version].filter(Boolean).join(' '), place, bill].filter(Boolean).join(', ')}`;
}

export const describeNote = ({ side, text }: ScopeNote): string => (side ? `in the ${side}, ${text}` : text);

/** What limits a verdict comes before how its tables were read. */
const limitsFirst = <Note extends ScopeNote>(notes: Note[]): Note[] =>
  notes.toSorted((a, b) => Number(isLimit(b)) - Number(isLimit(a)));

const topicOf = (note: ScopeNote): string =>
  [note.kind, 'object' in note && note.object, 'name' in note && note.name].join();

/** A result's notes in one line, which is empty if it has none. */
export const describeScope = ({ scope }: Pick<Result, 'scope'>): string =>
  limitsFirst(scope.notes).map(describeNote).join('; ');

/** The scope of a run, a line for each note. Past `max` lines, notes are counted and not shown. */
export function scopeLines({ scope, results }: Run, max = Infinity): string[] {
  const tableCount = new Set(results.map(({ table }) => table)).size;
  const subjectOf = ({ tables, checks = [] }: RunNote): string => {
    const everyTable = tables.length === tableCount && tableCount > maxTablesNamed;
    const named = everyTable ? 'every table' : listNames(tables, maxTablesNamed);
    return [tableCount > 1 && named, listNames(checks, maxTablesNamed)].filter(Boolean).join(', in ');
  };
  const lineOf = (note: RunNote): string => [subjectOf(note), describeNote(note)].filter(Boolean).join(': ');
  // A table's own checks have said what a check against a target says of its source.
  const unsided = new Set(scope.notes.filter(({ side }) => !side).map(lineOf));
  const isSaid = (note: RunNote): boolean =>
    note.side === 'source' && unsided.has(lineOf({ ...note, side: undefined }));
  const notes = limitsFirst(scope.notes.filter((note) => !isSaid(note)));
  if (notes.length <= max) return notes.map(lineOf);
  // One topic must not push the others out, so each gets one line.
  const lines = [...groupBy(notes, topicOf).values()].flatMap(([first, ...alike]) => {
    if (!first) return [];
    return lineOf(first) + (alike.length ? ` (and ${plural(alike.length, 'such note')})` : '');
  });
  return lines.length > max
    ? [...lines.slice(0, max - 1), `and ${plural(lines.length - max + 1, 'more note')}`]
    : lines;
}
