import { type Finding, outputOf, type Run } from '@dq/core';
import { mask } from '@dq/core/check';
import { allMarkers } from '../classes/markers.js';
import { withRows } from '../common/show.js';
import type { Survey } from '../profile/survey.js';
import { type MarkerUse, type Proposals, proposalsOutput } from './suggestion.js';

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

export const markersFinding = ({
  markers,
  showsValues,
}: Pick<Proposals, 'markers' | 'showsValues'>): Finding[] =>
  withRows([
    {
      id: 'null_markers',
      title: 'Missing values that are not read as NULL',
      columns: ['column', 'marker'],
      rows: markers
        .filter(({ missing }) => missing)
        .map(({ column, marker }) => [column, showsValues ? marker : mask]),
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
