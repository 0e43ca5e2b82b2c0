import {
  type Cell,
  type CheckContext,
  Decimal,
  formatCount,
  formatShare,
  type Outcome,
  plural,
  type Task,
} from '@dq/core';
import { both, type Pairing, pairColumns, type Side, sides, withCalculated } from '../pairing.js';
import { type ColumnVerdict, columnFinding } from '../schema/check.js';
import { filteredAway, isFiltered, openSides } from '../sides.js';
import { compareFigures, type Figure, type Values } from './figures.js';
import { type Group, groupedStatement, planGroups, readGroups } from './groups.js';
import type { AggregatesOptions } from './options.js';
import { type Aggregate, planAggregates, usesWildcard } from './plan.js';

/** Rows of the finding for each row that `samples` allows. */
const figuresPerSample = 20;

interface Compared extends Figure {
  group: Group;
  aggregate: Aggregate;
}

/** Deals a group's cells out to the aggregates, in the order in which their parts were listed. */
function valuesOf(aggregates: Aggregate[], side: Side, cells: Cell[]): Values[] {
  let at = 0;
  return aggregates.map(({ parts }) =>
    Object.fromEntries(Object.keys(parts[side]).map((name) => [name, cells[at++] ?? null])),
  );
}

function compareGroup(group: Group, aggregates: Aggregate[], threshold: string): Compared[] {
  const values = both((side) => valuesOf(aggregates, side, group[side] ?? []));
  return aggregates.map((aggregate, i) => {
    const figure = compareFigures(
      aggregate,
      both((side) => values[side][i] ?? {}),
      threshold,
    );
    return { ...figure, group, aggregate, matches: figure.matches && sides.every((side) => group[side]) };
  });
}

function statusOf({ group, matches }: Compared): string {
  const missing = sides.find((side) => !group[side]);
  return missing ? `only in ${missing === 'source' ? 'target' : 'source'}` : matches ? 'matches' : 'differs';
}

interface Scope {
  aggregates: Aggregate[];
  groupNames: string[];
  only: Pairing['only'];
  threshold: string;
  samples: number;
}

function judgeGroups(groups: Group[], { aggregates, groupNames, only, threshold, samples }: Scope): Outcome {
  const room = samples * figuresPerSample;
  const [failing, passing]: [Compared[], Compared[]] = [[], []];
  let [failed, failedGroups, worst] = [0, 0, Decimal(0)];
  for (const group of groups) {
    const compared = compareGroup(group, aggregates, threshold);
    failedGroups += Number(compared.some(({ matches }) => !matches));
    for (const figure of compared) {
      const share = figure.share?.abs() ?? Decimal(Number(!figure.matches));
      if (share.gt(worst)) worst = share;
      failed += Number(!figure.matches);
      const kept = figure.matches ? passing : failing;
      if (kept.length < room) kept.push(figure);
    }
  }
  const total = groups.length * aggregates.length;
  const oneSided = sides.flatMap((side) =>
    only[side].map(
      (column): ColumnVerdict => ({ name: column.name, [side]: column, verdict: `only in ${side}` }),
    ),
  );
  const shown = [...failing, ...passing].slice(0, room);
  const inGroups = groupNames.length
    ? ` in ${failed ? `${formatCount(failedGroups)} of ` : ''}${plural(groups.length, 'group')}`
    : '';
  const message = [
    failed
      ? `${formatCount(failed)} of ${plural(total, 'aggregate')} differ${inGroups}.`
      : `${plural(total, 'aggregate matches', 'aggregates match')}${inGroups}.`,
    threshold !== '0' && `${formatShare(threshold)} allowed.`,
    oneSided.length &&
      `${plural(oneSided.length, 'column is', 'columns are')} on one side only; rename or exclude to accept that.`,
  ];
  const figures = {
    title: 'Aggregates',
    columns: [...groupNames, 'aggregate', 'of', 'source', 'target', 'difference', 'percentage', 'status'],
    rows: shown.map((figure) => {
      const { group, aggregate, source, target, difference = '', share } = figure;
      return [
        ...group.key,
        aggregate.name,
        aggregate.of || '*',
        source,
        target,
        difference,
        share?.times(100).prec(15).toFixed() ?? '',
        statusOf(figure),
      ];
    }),
    marks: shown.map(({ matches }) => (matches ? [] : [groupNames.length + 2, groupNames.length + 3])),
    total,
  };
  return {
    status: failed + oneSided.length ? 'fail' : total ? 'pass' : 'warn',
    message: message.filter(Boolean).join(' '),
    measure: worst.toFixed(),
    threshold,
    details: {
      aggregates: total,
      failed,
      groups: groups.length,
      failed_groups: failedGroups,
      only_source: groups.filter(({ target }) => !target).length,
      only_target: groups.filter(({ source }) => !source).length,
    },
    findings: [...columnFinding('Column differences', oneSided), ...(shown.length ? [figures] : [])],
  };
}

export async function planAggregatesTask(options: AggregatesOptions, context: CheckContext): Promise<Task> {
  const tables = await withCalculated(await openSides(context, options), options.calculated);
  const pairing = pairColumns(
    both((side) => tables[side].columns),
    options,
  );
  const [aggregates, groupings] = await Promise.all([
    planAggregates(tables, pairing, options),
    planGroups(tables, pairing, options),
  ]);
  const parts = both((side) => aggregates.flatMap((aggregate) => Object.values(aggregate.parts[side])));
  const scope: Scope = {
    aggregates,
    groupNames: groupings.map(({ name }) => name),
    only: usesWildcard(options) ? pairing.only : both(() => []),
    threshold: options.threshold,
    samples: context.samples,
  };
  if (groupings.length > 0) {
    return {
      explain: async () =>
        sides.map((side) => ({
          database: tables[side].database,
          statement: groupedStatement(
            tables[side],
            groupings.map(({ texts }) => texts[side]),
            parts[side],
          ),
        })),
      judge: async () => judgeGroups(await readGroups(tables, groupings, parts, context.signal), scope),
    };
  }
  const measures = sides.flatMap((side) =>
    parts[side].map((part, i) => [`${side}${i}`, { table: tables[side], ...part }] as const),
  );
  return {
    measures: Object.fromEntries(measures),
    judge(values) {
      const outcome = judgeGroups(
        [{ key: [], ...both((side) => parts[side].map((_, i) => values[`${side}${i}`] ?? null)) }],
        scope,
      );
      // The first aggregate is the row count.
      const vacuous = values.source0 === '0' && outcome.status === 'pass' && isFiltered(tables);
      return vacuous ? { ...outcome, ...filteredAway } : outcome;
    },
  };
}
