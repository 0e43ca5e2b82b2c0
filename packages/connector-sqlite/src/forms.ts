// How dates, times and UUIDs look inside a statement. SQLite stores them as text, in any spelling.

/** Starts a value that is not of its column's type. It is the last character, so it sorts above every real value. */
export const strayMark = '\u{10ffff}';

/** Without its midnight, a timestamp compares rightly with a date too. */
export const sortableInstant = (canonical: string): string => canonical.replace(/ 00:00:00$/, '');
