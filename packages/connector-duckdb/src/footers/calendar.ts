import { sql } from '@dq/core';
import type { FileMetaData } from 'hyparquet';
import { type Leaf, mapLeaves, type Shape } from './shape.js';

/** Spark wrote the Julian calendar until 3.0, in INT96 until 3.1, and since then marks the files that have it. */
export function legacyCalendarOf(footer: FileMetaData): { dates: boolean; int96: boolean } {
  const entryOf = (key: string) =>
    footer.key_value_metadata?.find((entry) => entry.key === `org.apache.spark.${key}`);
  const version = entryOf('version')?.value ?? '';
  return {
    dates: /^[12]\./.test(version) || entryOf('legacyDateTime') !== undefined,
    int96: /^([12]|3\.0)\./.test(version) || entryOf('legacyINT96') !== undefined,
  };
}

export type LegacyCalendar = ReturnType<typeof legacyCalendarOf>;

/** The day from which both calendars agree, if this value was written in the old one. */
function firstSafeDay({ native, isInt96 }: Leaf, calendars: LegacyCalendar[]): string | undefined {
  if (!calendars.some(({ dates, int96 }) => (isInt96 ? int96 : dates))) return undefined;
  if (native === 'DATE') return '1582-10-15';
  return isInt96 || /^TIMESTAMP(TZ| WITH)/.test(native) ? '1900-01-01' : undefined;
}

/** An earlier value would be read days or minutes away from what Spark shows, so it is an error. */
export function refuseAncientValues(name: string, shape: Shape, calendars: LegacyCalendar[]): Shape {
  return mapLeaves(shape, (leaf) => {
    const day = firstSafeDay(leaf, calendars);
    if (!day) return leaf;
    const message = `The column ${name} has a value before ${day} in Spark's legacy calendar, which dq cannot read exactly. Exclude it, or write the file with the rebase mode CORRECTED.`;
    return {
      ...leaf,
      convert(stored) {
        const value = leaf.convert?.(stored) ?? stored;
        return sql`CASE WHEN ${value} < ${day} THEN error(${message}) ELSE ${value} END`;
      },
    };
  });
}
