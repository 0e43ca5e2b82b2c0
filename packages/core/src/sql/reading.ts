import { DqError } from '../support/errors.js';
import { type Sql, sql } from './tag.js';

// MySQL runs what is inside `/*! … */`.
const comment = /--[^\r\n]*|\/\*(?!M?!).*?(?:\*\/|$)/gs;
const start =
  /^(?:[\s(]|#.*[\r\n])*(select|with|values|table|from|show|desc|describe|explain|summarize|(un)?pivot)\b/i;
const intoFile = /\binto\s+(outfile|dumpfile)\s*['"]/i;

/**
 * A user's whole statement. A read-only session still lets `COPY … TO`, `INTO OUTFILE` or `SET GLOBAL` through, so
 * anything that is not plainly a query is refused. This guards against mistakes, and does not replace a role's limits.
 */
export function readingStatement(text: string): Sql {
  const bare = text.replace(comment, ' ');
  if (start.test(bare) && !intoFile.test(bare) && !intoFile.test(text)) return sql.raw(text);
  throw new DqError('dq only reads. Give a query, or SHOW, DESCRIBE or EXPLAIN, that writes no file.');
}
