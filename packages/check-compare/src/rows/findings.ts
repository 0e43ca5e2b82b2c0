import type { Cell, Finding } from '@dq/core';
import { formatCount } from '@dq/core/support';
import { sides } from '@dq/equality';
import type { RowsOutput } from '../outputs.js';

/** `id=7`, or `order_id=7, line=2`. */
const keyText = (names: string[], cells: Cell[]): string =>
  names.map((name, i) => `${name}=${cells[i] ?? 'NULL'}`).join(', ');

function causesFinding({ causes, key }: RowsOutput): Finding {
  const hasExamples = causes.some(({ example }) => example);
  return {
    id: 'changes_by_column',
    title: causes.some(({ sampled }) => sampled)
      ? 'Changes by column (causes estimated from a sample)'
      : 'Changes by column',
    columns: [
      'column',
      'rows',
      'cause',
      ...(hasExamples ? ['source example', 'target example', 'example key'] : []),
    ],
    kinds: hasExamples ? [null, 'count', null, 'source', 'target'] : [null, 'count'],
    rows: causes.map(({ column, rows, cause, option, example }) => [
      column,
      String(rows),
      option ? `${cause} (accept with ${option})` : cause,
      ...(example ? [example.source, example.target, keyText(key, example.key)] : []),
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
  kinds: key.map(() => 'key'),
  rows: repeatedKeys.map(({ key: cells, copies }) => [
    ...cells,
    ...sides.map((side) => String(copies[side] ?? 'at most 1')),
  ]),
  total: duplicateKeys,
});

/** A changed row takes two lines, with its changed cells marked. */
function sampleFinding({ sampled, key, changed, only }: RowsOutput): Finding {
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
    kinds: ['side', ...key.map(() => 'key' as const)],
    total: changed * 2 + only.source + only.target,
    total_pairs: changed,
    rest: 'To get them all, run again with --out FILE, or with out on the check.',
    rows: lines.map(({ cells }) => cells),
    marks: lines.map(({ marks }) => marks),
  };
}

export const rowFindings = (output: RowsOutput): Finding[] =>
  [causesFinding, clustersFinding, duplicatesFinding, sampleFinding]
    .map((view) => view(output))
    .filter(({ rows }) => rows.length > 0);
