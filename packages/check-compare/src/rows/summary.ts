import type { Outcome } from '@dq/core';
import { judgeThresholds, thresholdText } from '@dq/core/check';
import { divide, formatCount, plural } from '@dq/core/support';
import { type Both, both } from '@dq/equality';
import type { Accepted } from '../accepted/accept.js';
import { acceptedDetails, countAccepted, describeAccepted } from '../accepted/report.js';
import { countDiffering } from '../judge/differences.js';
import { describeListed, describeUnfound, type Listed } from '../keys/report.js';
import type { RowsOutput } from '../outputs.js';
import { describeOneSided } from '../schema/check.js';
import { filteredAway, isFiltered } from '../sides.js';
import { describeAllowance } from '../thresholds.js';
import type { RowComparison } from './compare.js';
import type { RowsOptions } from './options.js';
import type { RowsPlan } from './plan.js';

/** A comparison, with what `accept`, `save_accepted` and `keys_from` did to it. */
export type Judged = RowComparison & Accepted & Listed;

function describeCounts({ equal, changed, only }: RowsOutput, differing: number, comparison: Judged): string {
  const accepted = countAccepted(comparison.accepted);
  if (differing === 0 && accepted > 0)
    return `${formatCount(equal)} equal, ${formatCount(accepted)} accepted, no other differences.`;
  if (differing === 0 && equal === 0 && comparison.listed) return 'no rows found.';
  if (differing === 0) return equal ? `${plural(equal, 'row')}, all equal.` : 'Both sides have 0 rows.';
  const counts = {
    equal,
    changed,
    'only in source': only.source,
    'only in target': only.target,
    ...(accepted > 0 && { accepted }),
  };
  return `${Object.entries(counts)
    .map(([label, count]) => `${formatCount(count)} ${label}`)
    .join(', ')}.`;
}

function describeKey({ keyOrigin }: RowsPlan, names: string[]): string {
  if (keyOrigin === 'none') return 'No key, so whole rows were compared.';
  return `Key: ${names.join(', ')}${{ given: '', 'primary key': ' (primary key)', search: ' (found by search)' }[keyOrigin]}.`;
}

/** Why no row was compared, unless it is that the tables have none. */
export function describeEmpty(
  plan: RowsPlan,
  { counts, recheck, emptyShard }: RowComparison,
): string | undefined {
  if (counts.source + counts.target > 0 || recheck?.unverified) return undefined;
  if (emptyShard) return 'The shard holds none of the rows, so nothing was compared. Use fewer shards.';
  return isFiltered(plan.tables) ? filteredAway.message : undefined;
}

export function describeUnverified({ recheck }: RowComparison): string | undefined {
  if (!recheck?.unverified) return undefined;
  return `${plural(recheck.unverified, 'row')} differed and could not be found again, so nothing shows that the target caught up.`;
}

/** The rows that a sample was drawn from, without the accepted ones that only one side has. */
const unexcused = ({ population, accepted }: Judged): Both<number> | undefined =>
  population && both((side) => population[side] - (accepted?.excusedInPopulation[side] ?? 0));

export function describeGap(comparison: Judged): string | undefined {
  const population = unexcused(comparison);
  if (!population || population.source === population.target) return undefined;
  return `The counts differ${comparison.accepted ? ' without the accepted rows' : ''}: the source has ${plural(population.source, 'row')} and the target ${formatCount(population.target)}.`;
}

/**
 * How many rows differ, of how many. A sample speaks for the rows that it was drawn from: the gap between their
 * counts is certain, and each difference that the gap does not explain stands for those that were not drawn.
 */
function extent(comparison: Judged, differing: number): { bad: number; total: number } {
  const { equal, differences, accepted } = comparison;
  const population = unexcused(comparison);
  const compared = equal + differing + countAccepted(accepted);
  if (!population) return { bad: differing, total: compared };
  const gap = Math.abs(population.source - population.target);
  const explained = Math.min(
    gap,
    differences.only[population.source > population.target ? 'source' : 'target'],
  );
  const total = Math.max(compared, population.source, population.target);
  const others = compared ? ((differing - explained) * total) / compared : 0;
  return { bad: Math.min(total, gap + others), total };
}

/** What explains the most rows. */
function mainCause({ rows, only, causes, key }: RowsOutput): string | undefined {
  if (rows.target === 0 && only.source > 0) return 'no rows in the target';
  if (rows.source === 0 && only.target > 0) return 'no rows in the source';
  if (key.length === 0 && only.source > 0 && only.target > 0) return 'rows differ, and no key pairs them';
  const candidates = [
    ...causes.map(({ column, cause, rows }) => ({
      rows,
      text: `${column}: ${cause === 'other' ? 'values changed' : cause}`,
    })),
    { rows: only.source, text: 'rows missing from the target' },
    { rows: only.target, text: 'extra rows in the target' },
  ];
  const [main, ...others] = candidates.filter(({ rows }) => rows > 0).sort((a, b) => b.rows - a.rows);
  return main && main.text + (others.length ? `, and ${plural(others.length, 'more cause')}` : '');
}

/** The verdict and its figures. Nothing here is a row's value. */
export function summarise(
  plan: RowsPlan,
  comparison: Judged,
  output: RowsOutput,
  options: RowsOptions,
): Outcome {
  const { counts, strategy, recheck, population, listed } = comparison;
  const { key, equal, changed, only, duplicateKeys, byColumn, causes } = output;
  const { sample, seed, shard, threshold } = options;
  const unverified = recheck?.unverified ?? 0;
  const differing = countDiffering(output) + unverified;
  const accepted = countAccepted(comparison.accepted);
  const { bad, total } = extent(comparison, differing);
  const estimated =
    'rows' in threshold &&
    threshold.rows > 0 &&
    differing > 0 &&
    population !== undefined &&
    total > equal + differing;
  const oneSided = describeOneSided(plan.only);
  const unfound = describeUnfound(comparison);
  const verdict = judgeThresholds(bad, total, options);
  const faults = [
    unfound,
    describeGap(comparison),
    describeUnverified(comparison),
    recheck?.targetStopped &&
      'The target has stopped: no write reached it, while the source had new rows all the time.',
    duplicateKeys &&
      `The key is not unique: ${plural(duplicateKeys, 'value repeats', 'values repeat')}, and rows with one cannot be paired.`,
    oneSided,
  ].filter((fault) => typeof fault === 'string');
  // A failure starts with its reason, which the counts are only if too many rows differ.
  const countsFail = verdict === 'fail' && countDiffering(output) > 0;
  const message = [
    ...(countsFail ? [] : faults),
    listed && `Only ${describeListed(comparison, options)}, not the whole table:`,
    sample && `A sample of up to ${plural(sample, 'key')} (seed ${seed}), not the whole table:`,
    shard && `Shard ${shard.index} of ${shard.count}:`,
    describeCounts(output, differing, comparison),
    listed?.deleted &&
      `Neither side has the ${plural(listed.deleted, 'key')} that the file lists as extra${isFiltered(plan.tables) ? ', among the rows that were chosen' : ''}.`,
    ...(countsFail ? faults : []),
    estimated && `That suggests about ${plural(Math.ceil(bad), 'differing row')} in all.`,
    bad && describeAllowance(options),
    describeKey(plan, key),
    recheck?.note,
    ...describeAccepted(plan, comparison, options),
  ];
  const status = duplicateKeys > 0 || oneSided || unfound || recheck?.targetStopped ? 'fail' : verdict;
  const empty = status === 'pass' && describeEmpty(plan, comparison);
  return {
    status: status === 'pass' && !empty && recheck?.targetIdle ? 'warn' : status,
    message: empty || message.filter(Boolean).join(' '),
    ...(empty && { empty: true }),
    brief: {
      rows: population ?? counts,
      differences: {
        compared: equal + differing + accepted,
        changed,
        missing: only.source,
        extra: only.target,
        accepted,
      },
      reason: (countsFail ? undefined : faults[0]) ?? mainCause(output),
    },
    measure: total ? divide(bad, total).toFixed() : '0',
    threshold: thresholdText(threshold),
    details: {
      source_rows: counts.source,
      target_rows: counts.target,
      equal,
      changed,
      only_source: only.source,
      only_target: only.target,
      duplicate_keys: duplicateKeys,
      by_column: Object.fromEntries(
        plan.columns.flatMap(({ name }, i) => (byColumn[i] ? [[name, byColumn[i]]] : [])),
      ),
      key,
      strategy,
      ...(sample && { sample, seed }),
      ...(population && { source_total: population.source, target_total: population.target }),
      ...(shard && { shard: `${shard.index}/${shard.count}` }),
      ...(causes.length > 0 && { causes: causes.map(({ example: _, ...cause }) => cause) }),
      ...(recheck && { settled: recheck.settled, unverified, ...recheck.details }),
      ...(listed && {
        listed_keys: listed.keys,
        keys_deleted: listed.deleted,
        keys_not_found: listed.unfound,
      }),
      ...acceptedDetails(comparison),
    },
  };
}
