import { type Finding, outputOf, type Run } from '@dq/core';
import { allMarkers } from '../classes/markers.js';
import { withRows } from '../common/show.js';
import type { Survey } from '../profile/survey.js';
import { type MarkerUse, proposalsOutput } from './suggestion.js';

export const markerUseOf = ({ columns }: Survey): MarkerUse[] =>
  columns.flatMap(({ stored, counts, markers }) =>
    allMarkers
      .filter((marker) => counts.has(marker))
      .map((marker) => ({
        marker,
        column: stored.name,
        missing: markers.includes(marker),
        untyped: Boolean(stored.type.untyped),
      })),
  );

export const markersFinding = (uses: MarkerUse[]): Finding[] =>
  withRows([
    {
      id: 'null_markers',
      title: 'Missing values that are not read as NULL',
      columns: ['column', 'marker'],
      rows: uses.filter(({ missing }) => missing).map(({ column, marker }) => [column, marker]),
    },
  ]);

/** The markers to read as NULL. The option covers a whole connection, so none may be a real value in any table. */
export function nullValuesOf({ results }: Run): string[] {
  const uses = results
    .flatMap((result) => outputOf(result, proposalsOutput)?.markers ?? [])
    .filter(({ untyped }) => untyped);
  return [...new Set(uses.map(({ marker }) => marker))].filter((marker) =>
    uses.every((use) => use.marker !== marker || use.missing),
  );
}
