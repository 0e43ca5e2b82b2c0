import type { Syntax } from './lexicon.js';

/** A piece of SQL that is not yet tied to an engine's quoting. */
export interface Sql {
  render(syntax: Syntax): string;
}

export type SqlValue = Sql | string | number | bigint | null;

function renderValue(value: SqlValue | undefined, syntax: Syntax): string {
  if (value === null) return 'NULL';
  if (typeof value === 'object') {
    if (!value.render)
      throw new TypeError(
        'An object or a list cannot be written as SQL. Use column.sql for a column, and sql.join for a list.',
      );
    return value.render(syntax);
  }
  if (typeof value === 'string') return syntax.literal(value);
  if (value === undefined || (typeof value === 'number' && !Number.isFinite(value))) {
    throw new TypeError(`${value} cannot be written as SQL`);
  }
  // After a minus sign, a bare negative number would start a comment.
  return value < 0 ? `(${value})` : String(value);
}

/**
 * Builds SQL. An interpolated string or number becomes a literal; a name needs `sql.id`.
 *
 * @example sql`SELECT ${sql.id('order')} FROM ${sql.id('shop', 'items')} WHERE note = ${"it's"}`
 */
export function sql(strings: TemplateStringsArray, ...values: SqlValue[]): Sql {
  return {
    render: (syntax) => strings.reduce((text, part, i) => text + renderValue(values[i - 1], syntax) + part),
  };
}

/** A quoted name of one or more parts. */
sql.id = (...parts: string[]): Sql => ({
  render: (syntax) => parts.map((part) => syntax.quote(part)).join('.'),
});

/** Text that is trusted to be SQL. */
sql.raw = (text: string): Sql => ({ render: () => text });

/** A value of a row, which logs and reports show as `?`. */
sql.unlogged = (value: SqlValue): Sql => ({
  render: (syntax) => syntax.hide?.() ?? renderValue(value, syntax),
});

/** An expression or query that a user wrote, in parentheses that a final comment cannot swallow. */
sql.user = (text: string): Sql => {
  let end = text.length;
  while (end > 0 && /[\s;]/.test(text.charAt(end - 1))) end--;
  const body = text.slice(0, end);
  return sql.raw(/--|#|\/\//.test(body) ? `(${body}\n)` : `(${body})`);
};

sql.join = (values: readonly SqlValue[], separator = ', '): Sql => ({
  render: (syntax) => values.map((value) => renderValue(value, syntax)).join(separator),
});

sql.and = (tests: readonly Sql[]): Sql => (tests.length ? sql`(${sql.join(tests, ' AND ')})` : sql`1 = 1`);

sql.or = (tests: readonly Sql[]): Sql => (tests.length ? sql`(${sql.join(tests, ' OR ')})` : sql`1 = 0`);

/** A select list whose columns are named by `prefix` and their position, and those names. */
sql.numbered = (prefix: string, values: readonly Sql[]): { list: Sql; names: Sql[] } => ({
  list: sql.join(values.map((value, i) => sql`${value} AS ${sql.raw(prefix + i)}`)),
  names: values.map((_, i) => sql.raw(prefix + i)),
});
