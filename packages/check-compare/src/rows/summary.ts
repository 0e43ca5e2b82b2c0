import { Decimal, divide, formatCount, formatShare, type Outcome, plural } from '@dq/core';
import { isFiltered } from '../sides.js';
import type { Comparison } from './compare.js';
import { describeTolerance, type RowsOptions } from './options.js';
import type { Plan } from './plan.js';
import { differingRows } from './recheck.js';

function describeCounts(comparison: Comparison): string {
  const { equal, changed, only } = comparison;
  if (differingRows(comparison) === 0 && !comparison.unverified)
    return equal ? `${plural(equal, 'row')}, all equal.` : 'Both sides have 0 rows.';
  const counts = { equal, changed, 'only in source': only.source, 'only in target': only.target };
  return `${Object.entries(counts)
    .map(([label, count]) => `${formatCount(count)} ${label}`)
    .join(', ')}.`;
}

function describeKey({ keyOrigin }: Plan, names: string[]): string {
  if (keyOrigin === 'none') return 'No key, so whole rows were compared.';
  return `Key: ${names.join(', ')}${{ given: '', 'primary key': ' (primary key)', search: ' (found by search)' }[keyOrigin]}.`;
}

function leniencies(options: RowsOptions): string[] {
  const { tolerance, timestamp_precision: digits, threshold, exclude, columns } = options;
  const tolerances =
    tolerance &&
    ('all' in tolerance
      ? [describeTolerance(tolerance.all)]
      : Object.entries(tolerance.each).map(([name, each]) => `${describeTolerance(each)} on ${name}`));
  return [
    ...(tolerances ?? []).map((text) => `tolerance ${text}`),
    ...(digits === undefined ? [] : [`timestamp_precision ${digits}`]),
    ...(['trim', 'ignore_case', 'empty_is_null'] as const).filter((name) => options[name]),
    ...(threshold === '0' ? [] : [`threshold ${formatShare(threshold)}`]),
    ...(exclude.length ? [`exclude ${exclude.join(', ')}`] : []),
    ...(columns ? ['only the listed columns'] : []),
  ];
}

/** The verdict and its figures. Nothing here is a row's value. */
export function summarise(plan: Plan, comparison: Comparison, options: RowsOptions): Outcome {
  const { counts, equal, changed, only, duplicateKeys, byColumn, strategy, unverified = 0 } = comparison;
  const { sample, seed, shard, threshold } = options;
  const key = plan.columns.slice(0, plan.keySize).map(({ name }) => name);
  const differing = differingRows(comparison) + unverified;
  const total = equal + differing;
  const oneSided = plan.only.source.length + plan.only.target.length;
  const lenient = leniencies(options);
  const message = [
    sample && `A sample of up to ${plural(sample, 'key')} (seed ${seed}), not the whole table:`,
    shard && `Shard ${shard.index} of ${shard.count}:`,
    describeCounts(comparison),
    unverified &&
      `${plural(unverified, 'row')} differed and then left the source, so nothing shows that the target caught up.`,
    duplicateKeys &&
      `The key is not unique: ${plural(duplicateKeys, 'value repeats', 'values repeat')}, and rows with one cannot be paired.`,
    oneSided &&
      `${plural(oneSided, 'column is', 'columns are')} on one side only; rename or exclude to accept that.`,
    describeKey(plan, key),
    lenient.length && `With ${lenient.join('; ')}.`,
  ];
  const fails = Decimal(differing).gt(Decimal(threshold).times(total)) || duplicateKeys > 0 || oneSided > 0;
  const vacuous = total === 0 && !shard && isFiltered(plan.tables);
  return {
    status: fails ? 'fail' : vacuous ? 'warn' : 'pass',
    message: message.filter(Boolean).join(' '),
    measure: total ? divide(differing, total).toFixed() : '0',
    threshold,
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
      ...(shard && { shard: `${shard.index}/${shard.count}` }),
    },
  };
}
