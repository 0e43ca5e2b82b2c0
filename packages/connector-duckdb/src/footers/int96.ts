import { type Cell, type Sql, sql } from '@dq/core';
import { type Leaf, leavesOf, mapLeaves, type Shape } from './shape.js';

export interface Int96Reading {
  /** Whether to read every INT96 value as TIMESTAMP_NS. */
  inNanoseconds: boolean;
  shapes: Map<string, Shape>;
}

/** Whether a value is or holds a timestamp that is infinite, and one that has nanoseconds. */
function testsOf(name: string, shape: Shape): { far: Sql; fine: Sql } {
  const value = sql.id(name);
  if ('of' in shape) {
    const matches = (pattern: string): Sql => sql`regexp_matches(CAST(${value} AS VARCHAR), ${pattern})`;
    return { far: matches('infinity'), fine: matches(':\\d\\d\\.\\d{7}') };
  }
  return {
    far: sql`isinf(${value})`,
    fine: sql`CASE WHEN isfinite(${value}) THEN epoch_ns(${value}) % 1000 <> 0 END`,
  };
}

/**
 * INT96 has nanoseconds in any year. DuckDB reads a whole file either to the microsecond, or to the nanosecond
 * with the years outside 1677 to 2262 as infinite. Footers have no statistics for it, so the values decide.
 * `rows` reads them to the nanosecond.
 */
export async function chooseInt96Reading(
  shapes: Map<string, Shape>,
  rows: Sql,
  scan: (statement: Sql) => Promise<Cell[][]>,
): Promise<Int96Reading> {
  const columns = [...shapes].filter(([, shape]) => leavesOf(shape).some(({ isInt96 }) => isInt96));
  if (columns.length === 0) return { inNanoseconds: false, shapes };
  const tests = columns.map(([name, shape]) => testsOf(name, shape));
  const [[anyFar, ...isFine] = []] = await scan(
    sql`SELECT bool_or(${sql.or(tests.map(({ far }) => far))}), ${sql.join(tests.map(({ fine }) => sql`bool_or(${fine})`))} ${rows}`,
  );
  const fineColumns = columns.filter((_, i) => isFine[i] === 'true');
  const inNanoseconds = fineColumns.length > 0 && anyFar !== 'true';
  const change: Partial<Leaf> = inNanoseconds
    ? { native: 'TIMESTAMP_NS' }
    : { unreadable: 'INT96 nanoseconds, in a table that also has very distant timestamps' };
  const changed = new Map(shapes);
  for (const [name, shape] of inNanoseconds ? columns : fineColumns)
    changed.set(
      name,
      mapLeaves(shape, (leaf) => (leaf.isInt96 ? { ...leaf, ...change } : leaf)),
    );
  return { inNanoseconds, shapes: changed };
}
