import { rowFileFormat } from '@dq/connector-duckdb';
import {
  type CheckContext,
  type Database,
  type Finding,
  formatCount,
  type Outcome,
  plural,
  requireWritable,
  type Sql,
  type Task,
} from '@dq/core';
import { explainChanges } from '../explain/causes.js';
import { findClusters } from '../explain/clusters.js';
import { sides } from '../pairing.js';
import { type ColumnVerdict, columnFinding } from '../schema/check.js';
import { openSides } from '../sides.js';
import { hashBuckets } from '../strategies/buckets.js';
import { checksumStatement } from '../strategies/checksum.js';
import { chooseStrategy } from '../strategies/choose.js';
import { groupedJoin, joinsByKey, keyedJoin } from '../strategies/join.js';
import { type Comparison, compareRows } from './compare.js';
import { duplicatesFinding, sampleFinding, writeDifferences } from './evidence.js';
import type { RowsOptions } from './options.js';
import { type Plan, planRows, selectCells } from './plan.js';
import { canRecheck, differingRows, mostRechecked, recheck } from './recheck.js';
import { summarise } from './summary.js';

async function mainStatements(
  plan: Plan,
  options: RowsOptions,
): Promise<{ database: Database; statement: Sql }[]> {
  const choice = await chooseStrategy(plan, options.strategy);
  if (choice.strategy === 'join') {
    return [
      {
        database: plan.tables.source.database,
        statement: joinsByKey(plan)
          ? keyedJoin(plan, plan.tables.source.estimatedRows ?? 0)
          : groupedJoin(plan),
      },
    ];
  }
  return sides.map((side) => ({
    database: plan.tables[side].database,
    statement:
      choice.strategy === 'checksum'
        ? checksumStatement(plan, side, hashBuckets(plan, choice.hash, 1024), choice.hash)
        : selectCells(plan, side),
  }));
}

async function report(
  plan: Plan,
  comparison: Comparison,
  options: RowsOptions,
  samples: number,
): Promise<Outcome> {
  const outcome = summarise(plan, comparison, options);
  const oneSided = sides.flatMap((side) =>
    plan.only[side].map(
      (column): ColumnVerdict => ({ name: column.name, [side]: column, verdict: `only in ${side}` }),
    ),
  );
  const findings: Finding[] = columnFinding('Column differences', oneSided);
  const { bench } = comparison;
  if (!bench) return { ...outcome, findings };
  const evidence = async (): Promise<Finding[]> => [
    ...(await findClusters(plan, comparison, bench)),
    ...(await duplicatesFinding(plan, comparison.duplicateKeys, bench, samples)),
    ...(await sampleFinding(plan, comparison, bench, samples)),
  ];
  const [{ causes, finding }, shown] = await Promise.all([
    explainChanges(plan, comparison, bench, samples > 0),
    samples > 0 ? evidence() : [],
  ]);
  findings.push(...finding, ...shown);
  return { ...outcome, details: { ...outcome.details, ...(causes.length > 0 && { causes }) }, findings };
}

export async function planRowsTask(options: RowsOptions, context: CheckContext): Promise<Task> {
  const { signal, progress, samples } = context;
  const out = options.out && (await context.outputPath(options.out));
  if (out) rowFileFormat(out);
  const tables = await openSides(context, options);
  const setting = { signal, progress, alwaysJudge: Boolean(out) };
  return {
    explain: async () => mainStatements(await planRows(tables, options), options),
    async judge() {
      if (out) await requireWritable(out);
      const plan = await planRows(tables, options, signal);
      const first = await compareRows(plan, options, setting);
      let last = first;
      try {
        const wanted = options.recheck !== undefined && differingRows(first) > 0;
        if (wanted && canRecheck(plan, first)) last = await recheck(plan, first, options, setting);
        const outcome = await report(plan, last, options, samples);
        if (out && last.bench) await writeDifferences(plan, last, last.bench, out);
        if (context.failedRowsFile && last.bench && differingRows(last) > 0) {
          await writeDifferences(plan, last, last.bench, context.failedRowsFile);
        }
        if (!wanted) return outcome;
        const settled = Math.max(0, differingRows(first) - differingRows(last) - (last.unverified ?? 0));
        const note =
          last === first
            ? `Not rechecked: that needs a unique key and at most ${formatCount(mostRechecked)} differences.`
            : `Rechecked: ${formatCount(settled)} of ${plural(differingRows(first), 'difference')} had gone, as with replication lag.`;
        return {
          ...outcome,
          message: `${outcome.message} ${note}`,
          details: { ...outcome.details, settled, unverified: last.unverified ?? 0 },
        };
      } finally {
        await Promise.all([...new Set([first, last])].map((comparison) => comparison.close()));
      }
    },
  };
}
