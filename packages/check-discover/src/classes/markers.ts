import { isCountry } from './patterns.js';

/** What R, pandas, spreadsheets and database exports write for a missing value. */
const plainMarkers = new Set(['NA', 'N/A', 'n/a', '#N/A', '<NA>', 'NULL', 'null', '(null)', '\\N']);
/** Among words, these may be answers. */
const markersAmongNumbers = new Set(['None', 'none', 'na', 'N.A.', 'nil', '-', '--', '?', '.', '..']);

export const allMarkers: string[] = [...plainMarkers, ...markersAmongNumbers];

export const mayBeMarker = (value: string): boolean =>
  plainMarkers.has(value) || markersAmongNumbers.has(value);

/** Whether `NA`, among these values, is Namibia or North America. */
function arePlaces(values: string[]): boolean {
  const regions = values.filter((value) => /^(EU|EMEA|APAC|LATAM|AF|AS|OC|SA)$/.test(value));
  const countries = values.filter((value) => /^[A-Z]{2}$/.test(value) && isCountry(value));
  return (
    values.length > 0 && (regions.length >= values.length / 3 || countries.length >= values.length * 0.9)
  );
}

/** The values of a column that stand for a missing one. `typed` says that the others are numbers or times. */
export function markersIn(counts: Map<string, number>, typed: boolean): string[] {
  const candidates = typed ? allMarkers : [...plainMarkers];
  const others = (): string[] => [...counts.keys()].filter((value) => !mayBeMarker(value));
  return candidates.filter((marker) => counts.has(marker) && !(marker === 'NA' && arePlaces(others())));
}
