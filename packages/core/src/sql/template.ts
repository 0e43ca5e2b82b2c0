import { DqError } from '../support/errors.js';
import { suggest } from '../support/nearest.js';
import type { Sql, Syntax } from './tag.js';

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

const braces = /\{\{\s*([A-Za-z_]\w*|'\{\{')\s*\}\}|\{([A-Za-z_]\w*)\}/g;
const openingBraces: Placeholder = { text: '{{', sql: () => ({ render: () => '{{' }) };

function lookUp(template: Template, double?: string, single?: string): Placeholder | undefined {
  if (double === undefined) return template.single?.get(single ?? '');
  if (double === "'{{'") return openingBraces;
  const found = template.values.get(double);
  if (found || template.lenient) return found;
  const nearest = suggest(double, [...template.values.keys()]);
  throw new DqError(`{{${double}}} has no value. Set it under variables, or with --var.${nearest}`);
}

/** Fills in prose, such as a description. */
export function fillText(text: string, template: Template): string {
  return text.replace(braces, (all, double, single) => lookUp(template, double, single)?.text ?? all);
}

/** How an engine reads quotes, going by how it writes them. */
function habitsOf(syntax: Syntax): { backslashes: boolean; backticks: boolean } {
  return { backslashes: syntax.literal('\\') === "'\\\\'", backticks: syntax.quote('a').startsWith('`') };
}

/** Finds names in braces, comments and whatever is quoted. */
function tokensOf(syntax: Syntax): RegExp {
  const { backslashes, backticks } = habitsOf(syntax);
  const quoted = (mark: string, escapes: boolean): string =>
    `${mark}(?:${escapes ? String.raw`\\[^]|[^\\${mark}]` : `[^${mark}]`}|${mark}${mark})*${mark}`;
  const kinds = [
    braces.source,
    String.raw`--.*|/\*[^]*?\*/`,
    // The engines that quote names with backticks also have # comments, and text in double quotes.
    backticks ? '(?<tag>#).*' : String.raw`(?<![\w$])\$(?<tag>\w*)\$[^]*?\$\k<tag>\$`,
    String.raw`(?<=\b[eE])${quoted("'", true)}`,
    quoted("'", backslashes),
    quoted('"', backticks),
    quoted('`', false),
  ];
  return new RegExp(kinds.join('|'), 'g');
}

function fillQuoted(token: string, before: string, template: Template, syntax: Syntax): string {
  const quote = token.charAt(0);
  const names = [...token.matchAll(braces)];
  // The user's own quotes can stay around text that no engine would escape.
  const harmless = names.every(([, double, single]) =>
    /^[\w .,:+%@/{-]*$/.test(lookUp(template, double, single)?.text ?? ''),
  );
  if (harmless) return fillText(token, template);
  if (/\w/.test(before))
    throw new DqError(`Take the prefix ${before} off ${token}, so that its value can be quoted.`);
  const { backslashes, backticks } = habitsOf(syntax);
  if (quote === '$' || (backslashes && token.includes('\\')))
    throw new DqError(
      `Write ${token} in single quotes and without a backslash, so that its value can be quoted.`,
    );
  const text = fillText(token.slice(1, -1).replaceAll(quote + quote, quote), template);
  return quote === "'" || (quote === '"' && backticks) ? syntax.literal(text) : syntax.quote(text);
}

/** Fills in a user's SQL. A value stays one value, inside quotes or outside them. Comments are left alone. */
export function fillSql(text: string, template: Template, syntax: Syntax): string {
  if (!text.includes('{')) return text;
  return text.replace(tokensOf(syntax), (token, double, single, _tag, at: number) => {
    if (/^['"`$]/.test(token)) return fillQuoted(token, text.charAt(at - 1), template, syntax);
    if (!token.startsWith('{')) return token;
    return (
      lookUp(template, double, single)
        ?.sql(text.slice(at + token.length))
        .render(syntax) ?? token
    );
  });
}
