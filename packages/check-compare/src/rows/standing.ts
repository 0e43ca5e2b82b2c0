import { defineOutput, type Output, type OutputKind, type ScopeNote } from '@dq/core';
import { type Both, both } from '@dq/equality';
import type { RowComparison } from './compare.js';
import type { Judged } from './summary.js';

/** What `rows_match` tells the `counts_match` of the same rows, once it has let some differences through. */
export interface Standing {
  /** Each side's rows after a recheck. Absent if the counts should be taken as they were measured. */
  rows?: Both<number>;
  /** The differing rows that were accepted, and so count on neither side. */
  excused: Both<number>;
  /** What was let through, and the shard that `rows` are of. */
  notes: ScopeNote[];
}

export const standingOutput: OutputKind<Standing> = defineOutput('compare/standing');

function recheckedRows(
  { recheck, counts, population, emptyShard }: RowComparison,
  scope: ScopeNote[],
): Standing['rows'] {
  if (!recheck || emptyShard) return undefined;
  if (scope.some(({ kind }) => kind === 'sample')) return population;
  return { source: counts.source + recheck.unverified, target: counts.target };
}

/** `scope` is the comparison's own. Its notes say what was let through, and whether only some rows were read. */
export function standingOutputs(comparison: Judged, scope: ScopeNote[]): Output[] {
  const rows = recheckedRows(comparison, scope);
  const shard = rows ? scope.filter(({ kind }) => kind === 'shard') : [];
  const excused =
    comparison.accepted?.[shard.length > 0 ? 'excusedInPopulation' : 'excused'] ?? both(() => 0);
  const applied = [rows && 'recheck', excused.source !== excused.target && 'accept'];
  const leniencies = scope.filter((note) => note.kind === 'leniency' && applied.includes(note.name));
  return applied.some(Boolean)
    ? [standingOutput.of({ rows, excused, notes: [...shard, ...leniencies] })]
    : [];
}
