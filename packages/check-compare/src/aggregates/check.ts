import {
  type Cell,
  type CheckContext,
  comparisonOutput,
  Decimal,
  type Figure,
  type Finding,
  type Outcome,
  type Task,
} from '@dq/core';
import { allowsNone, type Thresholds, thresholdText } from '@dq/core/check';
import { formatCount, plural } from '@dq/core/support';
import { both, otherSide, type Side, sides } from '@dq/equality';
import { withConversions } from '../conversions/columns.js';
import { conversionNotes } from '../conversions/scope.js';
import { refuseIdleFilters, refuseSelfComparison } from '../itself.js';
import { type AggregateFigure, type AggregatesOutput, aggregatesOutput } from '../outputs.js';
import { type Pairing, pairColumns } from '../pairing.js';
import { isRedacted, redactFigure } from '../rows/redaction.js';
import { describeOneSided, reportOneSided } from '../schema/check.js';
import { oneTableNote } from '../scope.js';
import { filteredAway, isFiltered, openSides } from '../sides.js';
import { describeAllowance, thresholdNotes } from '../thresholds.js';
import { type ComparedFigure, compareFigures, type Values } from './figures.js';
import { type AggregateGroup, groupedStatement, planGroups, readGroups } from './groups.js';
import type { AggregatesOptions } from './options.js';
import { type Aggregate, planAggregates, usesWildcard } from './plan.js';
import { coverageNotes, coveredPairs } from './scope.js';

/** Rows of the finding for each row that `samples` allows. */
const figuresPerSample = 20;

interface Compared extends ComparedFigure {
  group: AggregateGroup;
  aggregate: Aggregate;
}

/** Deals a group's cells out to the aggregates, in the order in which their parts were listed. */
function valuesOf(aggregates: Aggregate[], side: Side, cells: Cell[]): Values[] {
  let at = 0;
  return aggregates.map(({ parts }) =>
    Object.fromEntries(Object.keys(parts[side]).map((name) => [name, cells[at++] ?? null])),
  );
}

function compareGroup(group: AggregateGroup, aggregates: Aggregate[], thresholds: Thresholds): Compared[] {
  const values = both((side) => valuesOf(aggregates, side, group[side] ?? []));
  return aggregates.map((aggregate, i) => {
    const figure = compareFigures(
      aggregate,
      both((side) => values[side][i] ?? {}),
      thresholds,
    );
    return {
      ...figure,
      group,
      aggregate,
      status: sides.every((side) => group[side]) ? figure.status : 'fail',
    };
  });
}

function toFigure({ group, aggregate, ...figure }: Compared): AggregateFigure {
  const { source, target, difference, share, status } = figure;
  const missing = sides.find((side) => !group[side]);
  return {
    group: group.key,
    aggregate: aggregate.name,
    column: aggregate.column,
    step: aggregate.step,
    source,
    target,
    difference: difference ?? null,
    percentage: share?.times(100).prec(15).toFixed() ?? null,
    status: missing ? `only in ${otherSide(missing)}` : status === 'pass' ? 'matches' : 'differs',
  };
}

const operandOf = (column?: string, step?: string): string | undefined =>
  step ? `${step}(${column})` : column;

const generalFigures = ({ groupBy, figures }: AggregatesOutput): Figure[] =>
  figures.map(({ group, column, step, status, ...figure }) => ({
    ...figure,
    group: groupBy.map((name, i) => [name, group[i] ?? null]),
    of: operandOf(column, step),
    matches: status === 'matches',
  }));

const figuresFinding = ({ groupBy, figures, total }: AggregatesOutput): Finding => ({
  id: 'aggregates',
  title: 'Aggregates',
  columns: [...groupBy, 'aggregate', 'of', 'source', 'target', 'difference', 'percentage', 'status'],
  rows: figures.map(({ group, aggregate, column, step, source, target, difference, percentage, status }) => {
    const of = operandOf(column, step) ?? '*';
    return [...group, aggregate, of, source, target, difference ?? '', percentage ?? '', status];
  }),
  marks: figures.map(({ status }) => (status === 'matches' ? [] : [groupBy.length + 2, groupBy.length + 3])),
  total,
});

interface Criteria {
  aggregates: Aggregate[];
  groupNames: string[];
  only: Pairing['only'];
  thresholds: Thresholds;
  samples: number;
  /** The names of the redacted pairs. */
  redacted: string[];
}

function judgeGroups(
  groups: AggregateGroup[],
  { aggregates, groupNames, only, thresholds, samples, redacted }: Criteria,
): Outcome {
  const room = samples * figuresPerSample;
  const failing: Compared[] = [];
  const passing: Compared[] = [];
  let failed = 0;
  let warned = 0;
  let failedGroups = 0;
  let worst = Decimal(0);
  for (const group of groups) {
    const compared = compareGroup(group, aggregates, thresholds);
    failedGroups += Number(compared.some(({ status }) => status === 'fail'));
    for (const figure of compared) {
      const share = figure.share?.abs() ?? Decimal(Number(figure.status === 'fail'));
      if (share.gt(worst)) worst = share;
      failed += Number(figure.status === 'fail');
      warned += Number(figure.status === 'warn');
      const kept = figure.status === 'pass' ? passing : failing;
      if (kept.length < room) kept.push(figure);
    }
  }
  const total = groups.length * aggregates.length;
  const oneSided = reportOneSided(only);
  const output = {
    groupBy: groupNames,
    figures: [...failing, ...passing]
      .slice(0, room)
      .map((each) => redactFigure(toFigure(each), groupNames, redacted)),
    total,
  };
  const inGroups = groupNames.length
    ? ` in ${failed ? `${formatCount(failedGroups)} of ` : ''}${plural(groups.length, 'group')}`
    : '';
  const { threshold } = thresholds;
  const differing = failed || warned;
  const message = [
    !failed && describeOneSided(only),
    differing
      ? `${formatCount(differing)} of ${plural(total, 'aggregate')} differ${inGroups}.`
      : `${plural(total, 'aggregate matches', 'aggregates match')}${inGroups}.`,
    describeAllowance(thresholds),
    'rows' in threshold &&
      !allowsNone(threshold) &&
      'That is for each count; other aggregates must be equal.',
    failed && describeOneSided(only),
  ];
  return {
    status: failed + only.source.length + only.target.length ? 'fail' : warned ? 'warn' : 'pass',
    message: message.filter(Boolean).join(' '),
    measure: worst.toFixed(),
    threshold: thresholdText(threshold),
    details: {
      aggregates: total,
      failed,
      groups: groups.length,
      failed_groups: failedGroups,
      only_source: groups.filter(({ target }) => !target).length,
      only_target: groups.filter(({ source }) => !source).length,
    },
    outputs: [
      aggregatesOutput.of(output),
      oneSided.output,
      comparisonOutput.of({ level: 'aggregates', figures: generalFigures(output) }),
    ],
    findings: [...oneSided.views, ...(output.figures.length ? [figuresFinding(output)] : [])],
  };
}

export async function planAggregatesTask(options: AggregatesOptions, context: CheckContext): Promise<Task> {
  const tables = await withConversions(await openSides(context), options);
  const pairing = pairColumns(
    both((side) => tables[side].columns),
    options,
  );
  const [aggregates, groupings] = await Promise.all([
    planAggregates(tables, pairing, options),
    planGroups(tables, pairing, options),
  ]);
  const covered = coveredPairs(pairing, aggregates, groupings);
  refuseSelfComparison(tables, covered, options.calculated);
  const parts = both((side) => aggregates.flatMap((aggregate) => Object.values(aggregate.parts[side])));
  const criteria: Criteria = {
    aggregates,
    groupNames: groupings.map(({ name }) => name),
    only: usesWildcard(options) ? pairing.only : both(() => []),
    thresholds: options,
    samples: context.samples,
    redacted: pairing.pairs.filter(isRedacted).map(({ name }) => name),
  };
  const scope = [
    ...oneTableNote(tables),
    ...coverageNotes(pairing, criteria.only, aggregates, groupings),
    ...conversionNotes(options),
    ...thresholdNotes(options),
  ];
  async function conclude(groups: AggregateGroup[]): Promise<Outcome> {
    await refuseIdleFilters(tables, covered, options.calculated);
    const outcome = { ...judgeGroups(groups, criteria), scope };
    // The first aggregate is the row count.
    const noRows = groups.every((group) => sides.every((side) => group[side]?.[0] === '0'));
    return noRows && outcome.status === 'pass' && isFiltered(tables)
      ? { ...outcome, ...filteredAway }
      : outcome;
  }
  if (groupings.length > 0) {
    return {
      explain: async () =>
        sides.map((side) => ({
          database: tables[side].database,
          statement: groupedStatement(tables[side], side, groupings, parts[side]),
        })),
      judge: async () => conclude(await readGroups(tables, groupings, parts, context.signal)),
    };
  }
  const measures = sides.flatMap((side) =>
    parts[side].map((part, i) => [`${side}${i}`, { table: tables[side], ...part }] as const),
  );
  return {
    measures: Object.fromEntries(measures),
    judge: (values) =>
      conclude([{ key: [], ...both((side) => parts[side].map((_, i) => values[`${side}${i}`] ?? null)) }]),
  };
}
