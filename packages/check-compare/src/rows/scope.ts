import { listNames, namesNote, type ScopeNote } from '@dq/core';
import { plural } from '@dq/core/support';
import { defaultLeniencies } from '@dq/equality';
import { conversionNotes } from '../conversions/scope.js';
import { findPair } from '../pairing.js';
import { leniencyNote, namingNotes, oneTableNote, uncoveredNote } from '../scope.js';
import { thresholdNotes } from '../thresholds.js';
import { describeTolerance, type RowsOptions } from './options.js';
import type { RowsPlan } from './plan.js';

function selectionNotes({ sample, seed, shard }: RowsOptions): ScopeNote[] {
  const notes: ScopeNote[] = [];
  if (shard) notes.push({ kind: 'shard', text: `only shard ${shard.index} of ${shard.count}` });
  if (sample)
    notes.push({ kind: 'sample', text: `only a sample of up to ${plural(sample, 'key')} (seed ${seed})` });
  return notes;
}

function toleranceNotes({ columns, keySize, pairing }: RowsPlan, { tolerance }: RowsOptions): ScopeNote[] {
  if (!tolerance) return [];
  // A key pairs rows exactly, and a time is no number.
  const tolerant = columns
    .slice(keySize)
    .filter(({ equality }) => equality.tolerance && !['timestamp', 'time'].includes(equality.family))
    .map(({ name }) => name);
  if ('all' in tolerance) {
    const text = `tolerance ${describeTolerance(tolerance.all)}`;
    if (tolerant.length > 0) return leniencyNote(true, 'tolerance', `${text} on ${listNames(tolerant)}`);
    return [
      {
        kind: 'unmatched',
        object: 'column',
        names: [],
        text: `${text} matched nothing: no column has fractions`,
      },
    ];
  }
  const applies = (name: string): boolean => tolerant.includes(findPair(pairing, name).name);
  const amounts = Object.entries(tolerance.each).flatMap(([name, amount]) =>
    applies(name) ? `${describeTolerance(amount)} on ${name}` : [],
  );
  const idle = Object.keys(tolerance.each).filter((name) => !applies(name));
  return [
    ...leniencyNote(amounts.length > 0, 'tolerance', `tolerance ${listNames(amounts)}`),
    ...namesNote('unmatched', 'column', idle, 'tolerance matched no compared number outside the key'),
  ];
}

export function scopeOfRows(plan: RowsPlan, options: RowsOptions): ScopeNote[] {
  const { timestamp_precision: digits, trim, ignore_case, empty_is_null } = options;
  const exceptKey = ignore_case === 'values' ? ', except in the key' : '';
  return [
    ...selectionNotes(options),
    ...oneTableNote(plan.tables),
    ...namingNotes(plan.pairing, plan.columns),
    ...uncoveredNote(plan.pairing, plan.columns, plan.only, 'not in columns'),
    ...conversionNotes(options, plan.hasDates),
    ...toleranceNotes(plan, options),
    ...leniencyNote(
      digits !== undefined,
      'timestamp_precision',
      `times compared to ${plural(digits ?? 0, 'fractional digit')}`,
    ),
    ...leniencyNote(trim, 'trim', 'whitespace around text ignored'),
    ...leniencyNote(ignore_case !== false, 'ignore_case', `letter case ignored${exceptKey}`),
    ...leniencyNote(empty_is_null, 'empty_is_null', 'empty text taken as NULL'),
    ...thresholdNotes(options),
    ...leniencyNote(
      options.recheck !== undefined,
      'recheck',
      'lag allowed: a row may match any version that the source held during the run',
    ),
    ...defaultLeniencies(plan.columns),
  ];
}
