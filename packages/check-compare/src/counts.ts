import { comparisonOutput, countRows, Decimal, defineCheck, type Outcome, outputOf, task, z } from '@dq/core';
import { checkWarnThreshold, type Thresholds, thresholdText } from '@dq/core/check';
import { formatCount, formatShare, plural } from '@dq/core/support';
import { type Both, both } from '@dq/equality';
import { refuseIdleFilters, refuseSelfComparison } from './itself.js';
import { countsOutput } from './outputs.js';
import { countsAmong, isCostlyToCount } from './rows/counted.js';
import { type Standing, standingOutput } from './rows/standing.js';
import { oneTableNote } from './scope.js';
import { filteredAway, isFiltered, openSides } from './sides.js';
import {
  describeAllowance,
  differenceOptions,
  judgeDifference,
  relativeDifference,
  thresholdNotes,
} from './thresholds.js';

function judgeCounts(source: number, target: number, thresholds: Thresholds): Outcome {
  const difference = target - source;
  const share = relativeDifference(Decimal(source), Decimal(target));
  const percentage = share.times(100).toFixed();
  const allowed = describeAllowance(thresholds);
  const direction = difference < 0 ? 'fewer' : 'more';
  const gap = `${formatCount(Math.abs(difference))} ${direction} (${formatShare(share.abs())})`;
  return {
    status: judgeDifference(Decimal(source), Decimal(target), thresholds, true),
    message: difference
      ? `The source has ${plural(source, 'row')} and the target ${formatCount(target)}: ${gap}${allowed ? `; ${allowed}` : '.'}`
      : `${plural(source, 'row')} on both sides.`,
    measure: share.abs().toFixed(),
    threshold: thresholdText(thresholds.threshold),
    details: { source_rows: source, target_rows: target, difference, percentage },
    brief: {
      rows: { source, target },
      ...(difference !== 0 && {
        reason: `${plural(Math.abs(difference), 'row')} ${direction} in the target`,
      }),
    },
    findings: [
      {
        id: 'row_counts',
        title: 'Row counts',
        columns: ['source rows', 'target rows', 'difference', 'percentage'],
        kinds: ['count', 'count', 'count', 'share'],
        row_values: false,
        redundant: true,
        rows: [[String(source), String(target), String(difference), formatShare(share)]],
      },
    ],
    outputs: [
      countsOutput.of({ source, target, difference, percentage }),
      comparisonOutput.of({
        level: 'counts',
        rows: { source, target },
        difference: { rows: difference, percentage },
      }),
    ],
  };
}

/** The counts stay as they are. The verdict and the measure leave out the rows that `rows_match` excused. */
function judgeStanding(counted: Both<number>, standing: Standing, thresholds: Thresholds): Outcome {
  const { rows = counted, excused } = standing;
  const whole = judgeCounts(rows.source, rows.target, thresholds);
  const within = standing.notes.some(({ kind }) => kind === 'shard') ? ', and are those of its shard' : '';
  const message = standing.rows ? `${whole.message} The counts follow rows_match${within}.` : whole.message;
  if (excused.source === excused.target) return { ...whole, message };
  const rest = judgeCounts(rows.source - excused.source, rows.target - excused.target, thresholds);
  return {
    ...whole,
    status: rest.status,
    measure: rest.measure,
    message: `${message} Without the accepted rows: ${rest.message.replace(/^The/, 'the')}`,
  };
}

export const countsMatch = defineCheck({
  type: 'counts_match',
  description: 'The target has as many rows as the source',
  compares: true,
  options: z.strictObject(differenceOptions).superRefine(checkWarnThreshold),
  async plan(thresholds, context) {
    const tables = await openSides(context);
    refuseSelfComparison(tables);
    return task({
      measures: both((side) => countRows(tables[side])),
      follows: 'rows_match',
      valuesFrom: isCostlyToCount(tables.source) ? countsAmong : undefined,
      async judge(values, _groups, outputs = []) {
        await refuseIdleFilters(tables);
        const counted = both((side) => Number(values[side]));
        const standing = outputOf({ outputs }, standingOutput);
        const { source, target } = standing?.rows ?? counted;
        return {
          ...(standing
            ? judgeStanding(counted, standing, thresholds)
            : judgeCounts(source, target, thresholds)),
          scope: [...oneTableNote(tables), ...thresholdNotes(thresholds), ...(standing?.notes ?? [])],
          ...(source === 0 && target === 0 && isFiltered(tables) && filteredAway),
        };
      },
    });
  },
});
