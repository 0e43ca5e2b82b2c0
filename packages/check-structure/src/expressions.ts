import type { Table } from '@dq/core';
import { lexiconOf, tokenize, unquote } from '@dq/core/support';

/** An engine's SQL, without what engines add as they store it. */
export interface Expression {
  /** The table's columns that it names, under the target's names, sorted. */
  columns: string[];
  /** The same for two engines' spellings of one simple expression. */
  text: string;
}

/** PostgreSQL adds a cast to `date` only to a literal. Any other was written, and makes a key one of days. */
const addedCast =
  /(?:(?<=')::|::(?!\s*date\b))\s*(character varying|double precision|timestamp with(out)? time zone|\w+)(\[\])?/gi;
const charsetPrefix = /\b_(utf8\w*|latin1|ascii|binary)(?=')/gi;

export function readExpression(sql: string, table: Table, rename: (column: string) => string): Expression {
  const byName = new Map(table.columns.map(({ name }) => [name.toLowerCase(), name]));
  const lexicon = lexiconOf(table.database.dialect);
  const columns = new Set<string>();
  const words = tokenize(sql.replace(addedCast, '').replace(charsetPrefix, ''), lexicon).map((token) => {
    if (token.quote === "'") return token.source;
    const word = (token.quote ? unquote(token) : token.source).toLowerCase();
    const column = byName.get(word);
    if (column === undefined) return word.replace(/[\s()]/g, '');
    columns.add(rename(column));
    return `"${rename(column)}"`;
  });
  return { columns: [...columns].sort(), text: words.join('') };
}
