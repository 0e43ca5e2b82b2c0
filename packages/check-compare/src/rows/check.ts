import { rowFileFormat } from '@dq/connector-duckdb';
import { type CheckContext, comparisonOutput, type Database, type Sql, type Task } from '@dq/core';
import { requireWritable } from '@dq/core/support';
import { sides } from '@dq/equality';
import { openAccepted } from '../accepted/accept.js';
import { acceptedFindings, acceptedNotes } from '../accepted/report.js';
import { explainChanges } from '../explain/causes.js';
import { findClusters } from '../explain/clusters.js';
import { sampleDifferences } from '../explain/sample.js';
import { refuseIdleFilters } from '../itself.js';
import { countDiffering } from '../judge/differences.js';
import { compareListed } from '../keys/compare.js';
import { listedNotes, requireFound } from '../keys/report.js';
import { differencesOutput, type RowsOutput, rowsOutput } from '../outputs.js';
import { columnInfo, reportOneSided } from '../schema/check.js';
import { openSides } from '../sides.js';
import { hashBuckets } from '../strategies/buckets.js';
import { checksumStatement } from '../strategies/checksum.js';
import { chooseStrategy } from '../strategies/choose.js';
import { groupedJoin, joinsByKey, keyedJoin } from '../strategies/join.js';
import { compareRows, type RowComparison } from './compare.js';
import { countedOutputs } from './counted.js';
import { rowFindings } from './findings.js';
import { openMending } from './mendable.js';
import type { RowsOptions } from './options.js';
import { planRows, type RowsPlan, selectCells } from './plan.js';
import { recheck, unsettledFindings, vanishedNotes } from './recheck.js';
import { differenceRecords } from './records.js';
import { redactOutput, redactRecords } from './redaction.js';
import { scopeOfRows } from './scope.js';
import { standingOutputs } from './standing.js';
import { type Judged, summarise } from './summary.js';

/** The real number depends on a count of the rows. */
const bucketsInDryRun = 1024;

async function mainStatements(
  plan: RowsPlan,
  options: RowsOptions,
): Promise<{ database: Database; statement: Sql }[]> {
  const choice = await chooseStrategy(plan, options.strategy, { probe: false });
  const { database, estimatedRows = 0 } = plan.tables.source;
  if (choice.strategy === 'join')
    return [{ database, statement: joinsByKey(plan) ? keyedJoin(plan, estimatedRows) : groupedJoin(plan) }];
  return sides.map((side) => ({
    database: plan.tables[side].database,
    statement:
      choice.strategy === 'checksum'
        ? checksumStatement(plan, side, hashBuckets(plan, choice.hash, bucketsInDryRun), choice.hash)
        : selectCells(plan, side),
  }));
}

/** Says which rows differ, why and where. It reads only the differences. */
async function explain(plan: RowsPlan, comparison: RowComparison, samples: number): Promise<RowsOutput> {
  const { differences, counts, equal } = comparison;
  const { changed, only, duplicateKeys, byColumn } = differences;
  const evidence = async (): Promise<Pick<RowsOutput, 'clusters' | 'repeatedKeys' | 'sampled'>> => ({
    clusters: samples > 0 ? await findClusters(plan, comparison) : [],
    repeatedKeys: await differences.repeatedKeys(samples),
    sampled: await sampleDifferences(plan, differences, samples),
  });
  const [causes, shown] = await Promise.all([explainChanges(plan, differences, samples > 0), evidence()]);
  const columns = plan.columns.map(({ name, source, target, equality }) => ({
    name,
    source: columnInfo({ ...source, type: equality.source }),
    target: columnInfo({ ...target, type: equality.target }),
  }));
  const key = columns.slice(0, plan.keySize).map(({ name }) => name);
  return { columns, key, rows: counts, equal, changed, only, duplicateKeys, byColumn, causes, ...shown };
}

export async function planRowsTask(options: RowsOptions, context: CheckContext): Promise<Task> {
  const out = options.out && (await context.outputPath(options.out));
  if (out) rowFileFormat(out);
  const tables = await openSides(context);
  return {
    explain: async () => mainStatements(await planRows(tables, options), options),
    async judge() {
      if (out) await requireWritable(out);
      const mend = await openMending(tables, options, context);
      const accepted = await openAccepted(options, context);
      const plan = await planRows(tables, options, context.signal);
      await refuseIdleFilters(plan.tables, plan.columns, options.calculated);
      let comparison: Judged = options.keys_from
        ? await compareListed(plan, options.keys_from, context)
        : await compareRows(plan, options, context);
      try {
        comparison = await accepted.apply(plan, comparison);
        if (options.recheck !== undefined) comparison = await recheck(plan, comparison, options, context);
        comparison = await accepted.save(plan, comparison);
        await mend?.(plan, comparison);
        const { differences } = comparison;
        const records = requireFound(comparison, differenceRecords(plan, comparison));
        await context.emit?.(differencesOutput.of(redactRecords(plan, records)));
        const output = redactOutput(plan, await explain(plan, comparison, context.samples));
        if (out) await differences.writeFile(out);
        if (context.failedRowsFile && countDiffering(differences) > 0)
          await differences.writeFile(context.failedRowsFile);
        const oneSided = reportOneSided(plan.only);
        const { rows, key } = output;
        const general = comparisonOutput.of({ level: 'rows', rows, key, sample: options.sample });
        const scope = [
          ...listedNotes(comparison, options),
          ...scopeOfRows(plan, options),
          ...(comparison.notes ?? []),
          ...vanishedNotes(comparison),
          ...acceptedNotes(plan, comparison, options),
        ];
        return {
          ...summarise(plan, comparison, output, options),
          scope,
          outputs: [
            rowsOutput.of(output),
            oneSided.output,
            general,
            ...countedOutputs(rows, options),
            ...standingOutputs(comparison, scope),
          ],
          findings: [
            ...oneSided.views,
            ...rowFindings(output),
            ...unsettledFindings(plan, comparison),
            ...acceptedFindings(plan, comparison, context.samples),
          ],
        };
      } finally {
        await comparison.differences.close();
      }
    },
  };
}
