const quotedOrComment = /'(?:[^']|'')*'|"[^"]*"|--[^\r\n]*|\/\*.*?\*\//gs;

/** Empties literals and drops comments, in one pass, since either may hold the other's marks. */
const withoutLiterals = (expression: string): string =>
  expression
    .replace(quotedOrComment, (found) => ({ '"': found, "'": "''" })[found.charAt(0)] ?? ' ')
    .toLowerCase();

function wordPattern(name: string): string {
  const word = name
    .toLowerCase()
    .replaceAll('"', '""')
    .replace(/[^\p{L}\p{N}_]/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`);
  return `(?<![\\p{L}\\p{N}_])${word}(?![\\p{L}\\p{N}_])`;
}

/** Whether a user's SQL may name the column. */
export function mentions(expression: string, name: string): boolean {
  return new RegExp(wordPattern(name), 'u').test(withoutLiterals(expression));
}

/** Whether the column is compared with a number, or used in arithmetic with one. */
export function meetsNumber(expression: string, name: string): boolean {
  const operator = '(?:[-+*/%<>=!]+|(?:not )?between|(?:not )?in\\s*\\()';
  const column = `"?${wordPattern(name)}"?`;
  const pattern = `${column}\\s*${operator}\\s*[-+]?\\.?\\d|(?<![\\p{L}\\p{N}_])[\\d.]+\\s*[-+*/%<>=!]+\\s*${column}`;
  return new RegExp(pattern, 'u').test(withoutLiterals(expression));
}
