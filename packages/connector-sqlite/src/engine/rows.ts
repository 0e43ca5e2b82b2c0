import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import { spell } from './values.js';

const batchCharacters = 1 << 19;
/** SQLite's functions take at most 1,000 arguments. */
const cellsPerArray = 500;

/** Appending to text keeps `json_array` from taking it for JSON. */
const cellOf = (name: string): string =>
  `CASE WHEN typeof(${name}) IN ('real', 'blob') THEN dq_spell(${name}, 'cell') ELSE ${name} || '' END`;

/** Selects each row as JSON, because the driver would cut text at a NUL. */
function asJson(query: string, width: number): string {
  const names = Array.from({ length: width }, (_, i) => `c${i}`);
  const arrays: string[] = [];
  for (let at = 0; at < width; at += cellsPerArray)
    arrays.push(`json_array(${names.slice(at, at + cellsPerArray).map(cellOf)})`);
  // An OFFSET keeps SQLite from merging the two queries, and then working out each cell several times.
  return `WITH dq_result(${names}) AS (${query.trimEnd().replace(/;+$/, '')}\n)
    SELECT ${arrays} FROM (SELECT * FROM dq_result LIMIT -1 OFFSET 0)`;
}

/** The driver's iterator does not keep its statement alive, and reads freed memory once that has been collected. */
const running = new Set<StatementSyncInstance>();

function* rowsOf(database: DatabaseSyncInstance, statement: string, width: number): Generator<string> {
  const isQuery = width > 0 && !/^\s*(explain|pragma)\b/i.test(statement);
  const prepared = database.prepare(isQuery ? asJson(statement, width) : statement);
  prepared.setReturnArrays(true);
  prepared.setReadBigInts(true);
  running.add(prepared);
  try {
    for (const row of prepared.iterate()) {
      const parts: string[] = row;
      if (!isQuery) yield JSON.stringify(parts.map((value) => spell(value, 'cell')));
      else yield parts.reduce((left, right) => `${left.slice(0, -1)},${right.slice(1)}`);
    }
  } finally {
    running.delete(prepared);
  }
}

/** Runs a statement that has `width` columns. Each batch is a JSON array of arrays of cells. */
export function* readBatches(
  database: DatabaseSyncInstance,
  statement: string,
  width: number,
): Generator<string, undefined> {
  let batch = '';
  for (const row of rowsOf(database, statement, width)) {
    batch += batch ? `,${row}` : row;
    if (batch.length < batchCharacters) continue;
    yield `[${batch}]`;
    batch = '';
  }
  if (batch) yield `[${batch}]`;
}
