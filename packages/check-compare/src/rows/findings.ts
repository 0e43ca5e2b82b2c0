import type { Finding } from '@dq/core';
import { formatCount } from '@dq/core/support';
import { sides } from '@dq/equality';
import type { RowsOutput } from '../outputs.js';

function causesFinding({ causes }: RowsOutput): Finding {
  const hasExamples = causes.some(({ example }) => example);
  return {
    id: 'changes_by_column',
    title: causes.some((cause) => 'sampled' in cause)
      ? 'Changes by column (causes estimated from a sample)'
      : 'Changes by column',
    columns: ['column', 'rows', 'cause', ...(hasExamples ? ['source example', 'target example'] : [])],
    kinds: [null, 'count'],
    rows: causes.map(({ column, rows, cause, option, example }) => [
      column,
      String(rows),
      option ? `${cause} (accept with ${option})` : cause,
      ...(example ? [example.source, example.target] : []),
    ]),
    row_values: hasExamples,
  };
}

const adjectives = { only_source: 'missing', only_target: 'extra', changed: 'changed' };

const clustersFinding = ({ clusters }: RowsOutput): Finding => ({
  id: 'where',
  title: 'Where',
  columns: ['rows', 'have'],
  rows: clusters.map(({ kind, rows, have }) => [`all ${formatCount(rows)} ${adjectives[kind]} rows`, have]),
});

const duplicatesFinding = ({ key, repeatedKeys, duplicateKeys }: RowsOutput): Finding => ({
  id: 'duplicate_keys',
  title: 'Duplicate keys',
  columns: [...key, 'copies in source', 'copies in target'],
  rows: repeatedKeys.map(({ key: cells, copies }) => [
    ...cells,
    ...sides.map((side) => String(copies[side] ?? 'at most 1')),
  ]),
  total: duplicateKeys,
});

/** A changed row takes two lines, with its changed cells marked. */
function sampleFinding({ sampled, changed, only }: RowsOutput): Finding {
  const lines = sampled.rows.flatMap((row) =>
    sides.flatMap((side) => {
      const cells = row[side];
      const label =
        row.kind === 'changed' ? side : `only in ${side}${row.copies === 1 ? '' : ` ×${row.copies}`}`;
      return cells ? { cells: [label, ...cells], marks: row.changed.map((i) => i + 1) } : [];
    }),
  );
  return {
    id: 'differing_rows',
    title: 'Differing rows',
    columns: ['side', ...sampled.columns],
    kinds: ['side'],
    total: changed * 2 + only.source + only.target,
    rows: lines.map(({ cells }) => cells),
    marks: lines.map(({ marks }) => marks),
  };
}

export const rowFindings = (output: RowsOutput): Finding[] =>
  [causesFinding, clustersFinding, duplicatesFinding, sampleFinding]
    .map((view) => view(output))
    .filter(({ rows }) => rows.length > 0);
