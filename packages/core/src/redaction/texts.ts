import type { Database } from '../contracts/table.js';
import type { Lexicon } from '../sql/lexicon.js';
import { tokenize } from '../sql/tokens.js';
import { DqError, messageOf } from '../support/errors.js';
import { mask } from './mask.js';

/** A statement without its texts and numbers, any of which may be a key that was looked up. */
export function withoutLiterals(statement: string, lexicon: Lexicon): string {
  return tokenize(statement, lexicon)
    .map(({ kind, source }) => (kind === 'text' || /^\d/.test(source) ? '?' : source))
    .join('');
}

const cut = `${mask} (redact hides the rest, which may hold a value).`;

const quotation = /"([^"\n]*)"|(?<!\w)'([^'\n]*)'|`([^`\n]*)`|["`“]|(?<!\w)'/.source;
/** An engine may also give a value bare: as a number, or after a colon, a bracket or a line break. */
const bareValue = /(?<!(?:Binder|Parser|Catalog|Conversion) Error): |[([{\n]|(?<![\p{L}\d_])-?\d/u.source;

/** Cuts a text where it may start to quote a value. A quoted word for which `isKnown` holds is none. */
export function withoutValues(
  text: string,
  isKnown: (word: string) => boolean = () => false,
  quotedOnly = false,
): string {
  const starts = new RegExp(quotedOnly ? quotation : `${quotation}|${bareValue}`, 'gu');
  for (const found of text.matchAll(starts)) {
    const quoted = found[1] ?? found[2] ?? found[3];
    if (quoted && isKnown(quoted)) continue;
    return `${text.slice(0, found.index).trimEnd()} ${cut}`;
  }
  return text;
}

/** Connectors reword an engine's errors, which then look like dq's own. */
const fromEngines = new WeakSet<object>();

function rethrowFromEngine(error: unknown): never {
  fromEngines.add(Object(error));
  throw error;
}

/** Makes `messageWithoutValues` know the errors of this database's statements. */
export function watchErrors(database: Database): Database {
  const { read, query, measure, snapshot, export: stream } = database;
  return Object.assign(database, {
    read: (statement) => read(statement).catch(rethrowFromEngine),
    query: (statement) => query(statement).catch(rethrowFromEngine),
    measure: measure && ((statement) => measure(statement).catch(rethrowFromEngine)),
    snapshot: (...args) => snapshot(...args).catch(rethrowFromEngine),
    async *export(statement, signal) {
      try {
        yield* stream(statement, signal);
      } catch (error) {
        rethrowFromEngine(error);
      }
    },
  } satisfies Partial<Database>);
}

/**
 * An error's message, less any value. dq's own messages put a cell in quotes, and a failed sign-in has read none.
 * `written` is what the user wrote: its words, and these `names`, may be quoted.
 */
export function messageWithoutValues(error: unknown, written = '', names: string[] = []): string {
  const message = messageOf(error);
  if (error instanceof DqError && message.startsWith('Cannot connect to ')) return message;
  const isOwn =
    error instanceof DqError && !error.cause && !fromEngines.has(error) && !/^[\w ]+ Error: /.test(message);
  if (!isOwn && /\b(error|raise\w*)\s*\(/i.test(written)) return `The SQL failed: ${cut}`;
  const known = new Set([...names, ...written.split(/[^\p{L}\p{N}_]+/u)].map((word) => word.toLowerCase()));
  return withoutValues(message, (word) => /\p{L}/u.test(word) && known.has(word.toLowerCase()), isOwn);
}
