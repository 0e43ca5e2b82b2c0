import {
  type CheckContext,
  countRows,
  countValues,
  Decimal,
  DqError,
  defineCheck,
  type Outcome,
  type Periods,
  type Task,
  task,
} from '@dq/core';
import { onlyColumn } from '@dq/core/check';
import { type Measured, measured, statistics, statisticTask, tooFew } from '../common/statistic.js';
import { columnsAs } from '../common/typed-values.js';
import { userSqlNeeds } from '../common/user-sql.js';
import { judgeAbsence } from '../stable/absent.js';
import { daysOf, judgeStability } from '../stable/judge.js';
import { type Options, options } from '../stable/options.js';
import { sqlTask } from '../stable/sql-measure.js';
import { countDistinct } from './statistics.js';

const readPast = (given: Options, context: CheckContext): Promise<Periods> =>
  context.periods(daysOf(given), given.period);

/** A statistic of nothing but NULLs only warns. It fails if the column usually has values. */
function failingOnLoss(work: Task, given: Options, context: CheckContext): Task {
  return {
    ...work,
    async judge(values) {
      const outcome = await work.judge(values);
      const { rows, nulls } = outcome.details ?? {};
      const isAllNull = outcome.status === 'warn' && Number(rows) > 0 && nulls === rows;
      const isLost = isAllNull && judgeAbsence(await readPast(given, context), given) !== undefined;
      return isLost ? { ...outcome, status: 'fail' } : outcome;
    },
  };
}

function planStability(given: Options, context: CheckContext): Task | Promise<Task> {
  const { table } = context;
  const { measure } = given;
  const needsRows = measure === 'row_count' && context.condition === undefined;
  const judge = async (found: Measured): Promise<Outcome> =>
    judgeStability(found, await readPast(given, context), given, needsRows);
  if (typeof measure === 'object') return sqlTask({ ...measure, columns: given.columns }, context, judge);
  if (measure === 'row_count' || measure === 'distinct_count') {
    return task({
      measures: {
        count: measure === 'row_count' ? countRows(table) : countDistinct(table, onlyColumn(given)),
      },
      judge: ({ count }) => judge(measured(Decimal(String(count)), measure.replace('_', ' '))),
    });
  }
  const name = onlyColumn(given);
  if (measure !== 'null_share' && table.column(name).redacted)
    throw new DqError(
      `${name} is redacted, so history cannot keep its ${measure}. Follow null_share or distinct_count, or check a fixed range.`,
    );
  if (measure !== 'null_share')
    return failingOnLoss(statisticTask(statistics[measure], name, context, judge), given, context);
  return task({
    measures: { rows: countRows(table), present: countValues(table, table.column(name).sql) },
    judge(values) {
      const [rows, noun] = [Number(values.rows), 'share of NULLs'];
      if (rows === 0) return tooFew(0, { rows }, noun);
      return judge(measured({ sum: Decimal(rows - Number(values.present)), count: rows }, noun));
    },
  });
}

export const stable = defineCheck({
  type: 'stable',
  redacts: true,
  description: 'A measure keeps to its own rhythm, trend and noise',
  options,
  needsHistory: true,
  needsRows: ({ measure }) => measure !== 'row_count',
  limits: ['tolerance', 'margin', 'direction', 'seasonality', 'days', 'min_runs', 'period', 'baseline_from'],
  split: (given) => given.columns?.map((column) => ({ ...given, columns: [column] })) ?? [given],
  needs({ measure, columns }, context) {
    if (typeof measure === 'object') return userSqlNeeds({ ...measure, columns }, context);
    return measure in statistics ? columnsAs({ columns }, 'number') : {};
  },
  judgeAbsent: async (given, context) => judgeAbsence(await readPast(given, context), given),
  plan: planStability,
});
