import { DqError } from '../support/errors.js';
import { suggest } from '../support/nearest.js';
import { lexiconOf, type Syntax } from './lexicon.js';
import type { Sql } from './tag.js';
import { type Token, tokenize, unquote } from './tokens.js';

/** What a name in braces stands for. */
export interface Placeholder {
  /** Outside quotes. `rest` is the SQL that follows. */
  sql(rest: string): Sql;
  /** Inside quotes, and in prose. */
  text: string;
}

export type Placeholders = ReadonlyMap<string, Placeholder>;

export interface Template {
  /** Written as `{{name}}`. */
  values: Placeholders;
  /** Written as `{name}`. Other single braces are left alone. */
  single?: Placeholders;
  /** Leaves an unknown `{{name}}` as it is, where it would be an error. */
  lenient?: boolean;
}

const braces = /\{\{\s*([A-Za-z_]\w*|'\{\{'|"\{\{")\s*\}\}|\{([A-Za-z_]\w*)\}/g;
const bracesHere = new RegExp(braces.source, 'y');
const openingBraces: Placeholder = { text: '{{', sql: () => ({ render: () => '{{' }) };

function lookUp(template: Template, double?: string, single?: string): Placeholder | undefined {
  if (double === undefined) return single ? template.single?.get(single) : undefined;
  if (double.includes('{{')) return openingBraces;
  const found = template.values.get(double);
  if (found || template.lenient) return found;
  const nearest = suggest(double, [...template.values.keys()]);
  throw new DqError(`{{${double}}} has no value. Set it under variables, or with --var.${nearest}`);
}

/** Fills in prose, such as a description. */
export function fillText(text: string, template: Template): string {
  return text.replace(braces, (all, double, single) => lookUp(template, double, single)?.text ?? all);
}

/** Text that no engine would escape, so that the user's own quotes can stay around it. */
const harmless = /^[\w .,:+%@/{-]*$/;

/** `before` is the character before the token. */
function fillQuoted(token: Token, before: string, template: Template, syntax: Syntax): string {
  const { source } = token;
  const values = [...source.matchAll(braces)].map(([, double, single]) => lookUp(template, double, single));
  if (values.every((value) => !value || harmless.test(value.text))) return fillText(source, template);
  if (/\w/.test(before))
    throw new DqError(`Take the prefix ${before} off ${source}, so that its value can be quoted.`);
  if (source.startsWith('$') || (lexiconOf(syntax).backslashQuotes && source.includes('\\')))
    throw new DqError(
      `Write ${source} in single quotes and without a backslash, so that its value can be quoted.`,
    );
  const text = fillText(unquote(token), template);
  return token.kind === 'text' ? syntax.literal(text) : syntax.quote(text);
}

/**
 * Fills in a user's SQL. A value stays one value, inside quotes or outside them. Comments are left alone.
 *
 * @example fillSql("note = 'by {{who}}'", context.template, table.database.dialect)
 */
export function fillSql(text: string, template: Template, syntax: Syntax): string {
  if (!text.includes('{')) return text;
  let filled = '';
  // A name in braces spans several tokens.
  let nameEnd = 0;
  for (const token of tokenize(text, lexiconOf(syntax))) {
    if (token.start < nameEnd) continue;
    bracesHere.lastIndex = token.start;
    const name = bracesHere.exec(text);
    if (name) {
      const [written, double, single] = name;
      nameEnd = token.start + written.length;
      filled += lookUp(template, double, single)?.sql(text.slice(nameEnd)).render(syntax) ?? written;
    } else if (token.quote) filled += fillQuoted(token, text.charAt(token.start - 1), template, syntax);
    else filled += token.source;
  }
  return filled;
}
