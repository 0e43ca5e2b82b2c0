/** At most `max` characters, and then `…` if there were more. No character is cut in half. */
export function shorten(text: string, max: number): string {
  if (text.length <= max) return text;
  // A character takes at most two places in a string.
  const head = [...text.slice(0, 2 * max)].slice(0, max).join('');
  return head === text ? text : `${head}…`;
}

/** `JSON.stringify`, which writes a bigint as text where that would throw. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value ?? null, (_, member) => (typeof member === 'bigint' ? String(member) : member));
