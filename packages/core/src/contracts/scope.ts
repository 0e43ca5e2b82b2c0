/** Where a connection leads. It holds no secret. */
export interface Origin {
  /** The engine's or the format's own name, such as `PostgreSQL`. */
  engine: string;
  version?: string;
  /** With the port, if there is one. */
  host?: string;
  database?: string;
  path?: string;
}

export interface NamedOrigin extends Origin {
  /** The connection's name in the suite. */
  name: string;
  /** In a run's scope, what its statements cost on an engine that bills by the byte. */
  bytes_billed?: number;
  /** In a dry run's scope, the sum of its statements' estimates. */
  bytes_estimated?: number;
}

/** What a note is about, as data. */
type Topic =
  | { kind: 'filter'; sql: string }
  /** The bounds are in ISO form. */
  | { kind: 'window'; columns: { name: string; since: string; until: string }[] }
  | { kind: 'sample' | 'shard' | 'depth' }
  /** `paired` names differ in their spelling. An `unmatched` one was named by the user, and does not exist. */
  | {
      kind: 'left_out' | 'renamed' | 'paired' | 'calculated' | 'unmatched';
      object: 'table' | 'view' | 'file' | 'column' | 'line' | 'check' | 'structure';
      names: string[];
      reason?: string;
    }
  /** `name` is the option's, if there is one. */
  | { kind: 'leniency'; name: string; default?: boolean }
  /** How a table was read, and what history it was judged by. */
  | { kind: 'reading' | 'history' };

/**
 * One thing that a verdict does not cover, or lets through. It goes into alerts, so it holds no row's value.
 *
 * @example { kind: 'left_out', object: 'column', names: ['email'], text: 'column email left out' }
 */
export type ScopeNote = Topic & {
  /** A short phrase for people, with no capital or full stop of its own. */
  text: string;
  /** Set in a comparison, if it is true of one side only. */
  side?: 'source' | 'target';
};

/** What a verdict is a claim about. */
export interface Scope<Note = ScopeNote> {
  connections: NamedOrigin[];
  /** The time that the run stands for, in ISO form. */
  task_ts: string;
  notes: Note[];
}

/** A note of a run. It has the tables that it is true of, and their checks unless it is true of them all. */
export type RunNote = ScopeNote & { tables: string[]; checks?: string[] };

/** Whether a note means that something went unchecked, or that the user let differences through. */
export function isLimit(note: ScopeNote): boolean {
  if (note.kind === 'leniency') return !note.default;
  return ['filter', 'window', 'sample', 'shard', 'depth', 'left_out', 'calculated'].includes(note.kind);
}

/** `a, b, c and 4 more`. */
export function listNames(names: readonly string[], max = 8): string {
  const more = names.length - max;
  return more > 1 ? `${names.slice(0, max).join(', ')} and ${more} more` : names.join(', ');
}

type NamesTopic = Extract<Topic, { names: string[] }>;

const verbs: Record<NamesTopic['kind'], string> = {
  left_out: 'left out',
  renamed: 'renamed',
  paired: 'paired inexactly',
  calculated: 'calculated',
  unmatched: 'named but not found',
};

/**
 * A note about some names, or no note if there are none.
 *
 * @example namesNote('left_out', 'column', ['pw'], 'hashed anew') // column left out (hashed anew): pw
 */
export function namesNote(
  kind: NamesTopic['kind'],
  object: NamesTopic['object'],
  names: string[],
  reason?: string,
): ScopeNote[] {
  if (names.length === 0) return [];
  const noun = names.length > 1 ? `${names.length} ${object}s` : object;
  const text = `${noun} ${verbs[kind]}${reason ? ` (${reason})` : ''}: ${listNames(names)}`;
  return [{ kind, object, names, ...(reason && { reason }), text }];
}
