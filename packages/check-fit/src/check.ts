import { isQuery, refuseSelfComparison } from '@dq/check-compare';
import { type CheckContext, DqError, type Outcome, sql, type Table, type Task } from '@dq/core';
import { identifyingColumns } from '@dq/core/check';
import { createSampler } from './examples.js';
import { chooseKeys, type Keys } from './keys/choose.js';
import { findCollisions, surplusStatement } from './keys/collisions.js';
import { findOrphans, orphansStatement } from './keys/orphans.js';
import type { FitsOptions } from './options.js';
import type { FitOutput } from './output.js';
import { type Plan, planFit, sourceColumn } from './plan.js';
import { scanStatement, scanValues } from './scan.js';
import { scopeOf } from './scope.js';
import { summarise } from './summary.js';

async function hasRows({ database, from }: Table): Promise<boolean> {
  return (await database.query(database.dialect.limit(sql`SELECT 1 AS dq_row FROM ${from}`, 1))).length > 0;
}

async function findMisfits(plan: Plan, keys: Keys, key: string[], samples: number): Promise<FitOutput> {
  const sampler = createSampler(
    plan.source,
    key.map((name) => sourceColumn(plan, name)),
    samples,
  );
  const [values, ofKeys] = await Promise.all([
    scanValues(plan, sampler),
    Promise.all([
      ...keys.unique.map((each) => findCollisions(plan, each, sampler)),
      ...keys.references.map((each) => findOrphans(plan, each, sampler)),
    ]),
  ]);
  const counts = [values.unfit, ...ofKeys.flat().map(({ rows }) => rows)].filter((count) => count > 0);
  const sum = counts.reduce((total, count) => total + count, 0);
  return {
    rows: values.rows,
    unfit: Math.min(sum, values.rows),
    upperBound: counts.length > 1 && !counts.includes(values.rows),
    key,
    misfits: [...values.misfits, ...ofKeys.flat()],
  };
}

export async function planFitsTask(options: FitsOptions, context: CheckContext): Promise<Task> {
  const target = await context.target();
  // Only a file says whether it is portable. One in a bucket is not.
  if (isQuery(target) || target.portable !== undefined)
    throw new DqError(
      `fits needs a table of a database as its target, and ${target.name} is a file or a query.`,
    );
  const plan = await planFit(context.table, target, options);
  const { source, pairing } = plan;
  refuseSelfComparison({ source, target }, pairing.pairs, options.calculated);
  if (pairing.pairs.length === 0)
    throw new DqError(`No column of ${source.name} has its name in the target. Pair them with rename.`);
  const keys = await chooseKeys(plan, options);
  const shownKey =
    options.key ?? identifyingColumns(source).filter((name) => !pairing.excluded.includes(name));

  return {
    async judge(): Promise<Outcome> {
      const output = await findMisfits(plan, keys, shownKey, context.samples);
      const scope = scopeOf(plan, keys, await hasRows(target), options);
      const isPartial = scope.some((note) => note.kind === 'left_out' && note.object === 'structure');
      const isFiltered = source.where.length + source.conditions.length > 0;
      return { ...summarise(output, options, isPartial), scope, empty: output.rows === 0 && isFiltered };
    },
    async explain() {
      const statements = [
        scanStatement(plan),
        ...keys.unique.map((key) =>
          surplusStatement(
            plan,
            key,
            key.columns.flatMap(({ fit }) => fit.stored),
          ),
        ),
        ...keys.references.map((reference) => orphansStatement(plan, reference)),
      ];
      return statements.map((statement) => ({ database: source.database, statement }));
    },
  };
}
