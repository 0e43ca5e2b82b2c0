import { type CheckContext, DqError, sql, type Table, textOf } from '@dq/core';
import { requireWritable } from '@dq/core/support';
import { type Both, both, onBoth, otherSide, type Side } from '@dq/equality';
import { isQuery } from '../itself.js';
import type { Differences } from '../judge/differences.js';
import { rowsToMend } from '../judge/mending.js';
import { keyFilter } from '../keys/filter.js';
import { mendableOutput } from '../outputs.js';
import { calculatedOn, named } from '../pairing.js';
import type { RowComparison } from './compare.js';
import type { RowsOptions } from './options.js';
import { keyColumns, type RowsPlan } from './plan.js';
import { isRedacted } from './redaction.js';

/** More keys than this are not worth holding in memory for a filter. */
const maxLookedUp = 50_000;

/** The keys that this side's filters leave out. A row that seems to be on the other side only may be among them. */
async function hiddenKeys(
  plan: RowsPlan,
  differences: Differences,
  side: Side,
): Promise<AsyncIterable<Buffer> | undefined> {
  const table = plan.tables[side];
  const filters = [...table.where, ...table.conditions];
  const other = otherSide(side);
  if (filters.length === 0 || differences.only[other] === 0) return undefined;
  const isFew = differences.changed + differences.only[other] <= maxLookedUp;
  const among = isFew ? keyFilter(plan, side, await differences.keys(other)) : undefined;
  const { list } = sql.numbered(
    'dq_',
    keyColumns(plan).map((column) => textOf(table, column[side])),
  );
  return table.database.export(sql`SELECT 1 AS dq_filler, ${list} FROM ${table.from}
    WHERE CASE WHEN ${sql.and(filters)} THEN 0 ELSE 1 END = 1 AND ${among ? sql.unlogged(among) : sql`1 = 1`}`);
}

/** Refuses a `fix_sql` that cannot work, before any row is read. Gives the step that hands the differences to the host. */
export async function openMending(
  stored: Both<Table>,
  options: RowsOptions,
  context: CheckContext,
): Promise<((plan: RowsPlan, comparison: RowComparison) => Promise<void>) | undefined> {
  if (!options.fix_sql) return undefined;
  const { database } = stored.target;
  if (!database.dialect.repair || !database.structure)
    throw new DqError(
      `fix_sql cannot write SQL for the target, which is of the type ${database.type}. Use out for a file of the differing rows.`,
    );
  if (isQuery(stored.target)) throw new DqError('fix_sql needs a table as the target, and not a query.');
  const { emit } = context;
  if (!emit) throw new DqError('fix_sql works in dq diff, dq run, compare() and run().');
  const path = await context.outputPath(options.fix_sql);
  await requireWritable(path);

  return async (plan, { differences, recheck }) => {
    const calculated = calculatedOn(options.calculated, 'target').map(([name]) => name);
    const columns = plan.columns.map((column) => ({
      ...column,
      redacted: isRedacted(column),
      calculated: calculated.includes(column.target.name),
      stored: named(stored.target.columns, column.target.name, ({ name }) => [name])[0],
    }));
    const uncompared = both((side) =>
      stored[side].columns.filter(({ name }) => !plan.columns.some((column) => column[side].name === name)),
    );
    async function* rows() {
      yield* rowsToMend(plan, differences, await onBoth((side) => hiddenKeys(plan, differences, side)));
    }
    const { tables, keySize } = plan;
    const oneSided = plan.only.source.length + plan.only.target.length > 0;
    const unverified = recheck?.unverified ?? 0;
    await emit(
      mendableOutput.of({
        path,
        tables,
        columns,
        keySize,
        uncompared,
        oneSided,
        sampled: options.sample !== undefined,
        counts: differences,
        unverified,
        rows,
      }),
    );
  };
}
