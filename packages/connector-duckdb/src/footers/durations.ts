import { type Cell, type Sql, sql } from '@dq/core';
import type { Leaf, Shape } from './shape.js';

const microseconds = { s: 1_000_000, ms: 1000, us: 1 };

const roundedInterval = (nanoseconds: Sql): Sql => sql`to_microseconds(${nanoseconds} // 1000)`;

/** An interval ends at the microsecond, so this is text. No engine reads `5001 nanoseconds` and rounds it. */
const inNanoseconds: Leaf = {
  native: 'INTERVAL_NS',
  label: 'duration[ns]',
  convert: (stored) =>
    sql`CASE WHEN ${stored} % 1000 = 0 THEN CAST(${roundedInterval(stored)} AS VARCHAR) ELSE ${stored} || ' nanoseconds' END`,
};

export function durationLeaf(unit: 's' | 'ms' | 'us' | 'ns'): Leaf {
  if (unit === 'ns') return inNanoseconds;
  return {
    native: 'INTERVAL',
    label: `duration[${unit}]`,
    convert: (stored) => sql`to_microseconds(${stored} * ${microseconds[unit]})`,
  };
}

/** pandas stores every duration in nanoseconds. A column that uses none of those digits is a true interval. */
export async function narrowDurations(
  shapes: Map<string, Shape>,
  rows: Sql,
  scan: (statement: Sql) => Promise<Cell[][]>,
): Promise<Map<string, Shape>> {
  const names = [...shapes.keys()].filter((name) => shapes.get(name) === inNanoseconds);
  if (names.length === 0) return shapes;
  const tests = names.map((name) => sql`bool_or(${sql.id(name)} % 1000 <> 0)`);
  const [isFine = []] = await scan(sql`SELECT ${sql.join(tests)} ${rows}`);
  const narrowed = new Map(shapes);
  for (const [i, name] of names.entries())
    if (isFine[i] !== 'true') narrowed.set(name, { native: 'INTERVAL', convert: roundedInterval });
  return narrowed;
}
