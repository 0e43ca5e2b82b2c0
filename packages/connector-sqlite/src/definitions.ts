// SQLite's catalogue tells checks, index expressions and triggers' events only in the text that created them.

import {
  bareSql,
  type Lexicon,
  present,
  splitList,
  standardLexicon,
  type Token,
  tokenize,
  unquote,
  withoutComments,
} from '@dq/core/support';

export const lexicon: Lexicon = { ...standardLexicon, nameQuotes: '"`[', lineEnds: '\n' };

const tokensOf = (text: string): Token[] => tokenize(text, lexicon).filter(({ kind }) => kind !== 'space');

const isWord = (token: Token | undefined, word: string): boolean => token?.source.toUpperCase() === word;

/** Splits text at the first pair of parentheses. */
function firstGroup(text: string): { inside: string; after: string } {
  let depth = 0;
  let opening = 0;
  for (const { source, start } of tokensOf(text)) {
    if (source === '(' && depth++ === 0) opening = start;
    if (source === ')' && --depth === 0)
      return { inside: text.slice(opening + 1, start).trim(), after: text.slice(start + 1).trim() };
  }
  return { inside: '', after: '' };
}

/** Each `CHECK` of a `CREATE TABLE`. One without a name is numbered. */
export function checksOf(create: string): { name: string; expression: string }[] {
  const text = withoutComments(create, lexicon);
  const tokens = tokensOf(text);
  const places = tokens.flatMap((token, i) => (isWord(token, 'CHECK') ? i : []));
  return places.map((at, i) => ({
    name: isWord(tokens[at - 2], 'CONSTRAINT') ? unquote(present(tokens[at - 1])) : `check ${i + 1}`,
    expression: firstGroup(text.slice(present(tokens[at]).start)).inside,
  }));
}

/** The parts of a `CREATE INDEX` without their order and collation, and its condition. */
export function indexOf(create: string): { parts: string[]; where: string | null } {
  const { inside, after } = firstGroup(withoutComments(create, lexicon));
  return {
    parts: splitList(inside, lexicon).map((part) =>
      part.replace(/(\s+COLLATE\s+\w+)?(\s+(ASC|DESC))?$/i, ''),
    ),
    where: after.replace(/^WHERE\s*/i, '') || null,
  };
}

/** When a `CREATE TRIGGER` fires. */
export function eventOf(create: string): [timing: string, event: string] {
  const found = /\b(?:(BEFORE|AFTER|INSTEAD\s+OF)\s+)?(INSERT|UPDATE|DELETE)\b/i.exec(
    bareSql(create, lexicon),
  );
  return [found?.[1]?.replace(/\s+/, ' ') ?? 'before', present(found?.[2])];
}

export const hasAutoincrement = (create: string): boolean =>
  /\bAUTOINCREMENT\b/i.test(bareSql(create, lexicon));
