import { setTimeout } from 'node:timers/promises';
import { type Cell, isAmong, type Sql, sql, textOf } from '@dq/core';
import { cell } from '../judge/workbench.js';
import { both, onBoth, type Side } from '../pairing.js';
import { type Comparison, compareRows, type Setting } from './compare.js';
import type { RowsOptions } from './options.js';
import { keyColumns, type Plan } from './plan.js';

export const mostRechecked = 10_000;

export const differingRows = ({ changed, only }: Comparison): number => changed + only.source + only.target;

/** Finds rows by their key's canonical text, or by its value where that is exact and can use an index. */
function keyFilter(plan: Plan, side: Side, keys: Cell[][]): Sql {
  const table = plan.tables[side];
  const columns = keyColumns(plan).map((column) => {
    const { source, target } = column.rule;
    const native = source.kind === target.kind && ['integer', 'uuid'].includes(source.kind);
    const literal = (text: string): Sql =>
      native ? table.database.dialect.typed(text, column[side].type) : sql`${text}`;
    return { value: native ? column[side].sql : textOf(table, column[side]), literal };
  });
  const [only, second] = columns;
  const listed = only && !second ? keys.flatMap(([text]) => (text == null ? [] : only.literal(text))) : [];
  const lists = only && listed.length > 0 ? [isAmong(only.value, listed)] : [];
  const spelledOut = keys
    .filter((key) => second || key[0] == null)
    .map((key) =>
      sql.and(
        columns.map(({ value, literal }, i) =>
          key[i] == null ? sql`${value} IS NULL` : sql`${value} = ${literal(key[i])}`,
        ),
      ),
    );
  return sql.or([...lists, ...spelledOut]);
}

export const canRecheck = (plan: Plan, first: Comparison): boolean =>
  plan.keySize > 0 && first.duplicateKeys === 0 && differingRows(first) <= mostRechecked;

async function countInSource(plan: Plan, keys: Cell[][]): Promise<number> {
  if (keys.length === 0) return 0;
  const { database, rows } = plan.tables.source;
  const count = database.dialect.count(sql`*`);
  const [row] = await database.query(
    sql`SELECT ${count} AS dq_rows ${rows(keyFilter(plan, 'source', keys))}`,
  );
  return Number(row?.[0]);
}

/** Waits, reads only the differing keys again, and returns the whole table's comparison as it now stands. */
export async function recheck(
  plan: Plan,
  first: Comparison,
  options: RowsOptions,
  setting: Setting,
): Promise<Comparison> {
  const texts = (prefix: string, absent: string): Sql =>
    sql`SELECT ${sql.join(keyColumns(plan).map((_, i) => cell(i, prefix)))} FROM differences WHERE kind <> ${absent}`;
  const inSource = (await first.bench?.ask(texts('s', 'only_target'))) ?? [];
  const keys =
    (await first.bench?.ask(sql`${texts('s', 'only_target')} UNION ${texts('t', 'only_source')}`)) ?? [];
  setting.progress('waiting to read the differing keys again');
  await setTimeout(options.recheck, undefined, { signal: setting.signal });
  const tables = await onBoth((side) => plan.tables[side].narrow(keyFilter(plan, side, keys)));
  const again = { ...options, sample: undefined, shard: undefined, strategy: 'stream' as const };
  const second = await compareRows({ ...plan, tables }, again, setting);
  // A row that has left the source, as one does when a filter on time moves on, may never have arrived.
  const remaining = await countInSource(plan, inSource).catch(async (error: unknown) => {
    await second.close();
    throw error;
  });
  return {
    ...second,
    strategy: first.strategy,
    counts: both((side) => first.equal + second.counts[side]),
    equal: first.equal + second.equal,
    unverified: Math.max(0, inSource.length - remaining),
    witnesses: first.witnesses,
  };
}
