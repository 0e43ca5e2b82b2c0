import { type Column, type Sql, sql, type Table, textOf } from '@dq/core';
import { type CountedRows, countCells, maxCharacters, readCounts } from '../common/rows.js';
import { select } from '../common/select.js';

/** Past this size, a sample of blocks is even enough, and much cheaper than a scan. */
const hugeTable = 10_000_000;
const modulus = 1_000_003;
/** Scatters neighbouring numbers, and keeps a product with a residue within 32 bits. */
const scatterFactor = 2039;

export interface Spread extends CountedRows {
  /** Set where the engine could give only the table's first rows, which may be unlike the rest. */
  leading: boolean;
}

type Route = { from?: Sql; filter?: Sql } | undefined;

/** Ways to read about `share` of the rows, spread over the whole table, the best first. */
function routes(table: Table, varied: Column[], rows: number, share: number): Route[] {
  const { dialect } = table.database;
  const residue = (value: Sql): Sql => sql`ABS(${dialect.mod(value, sql`${modulus}`)})`;
  const keep = (value: Sql): Route => ({ filter: sql`${residue(value)} < ${Math.ceil(share * modulus)}` });
  const integer = varied.find(({ type }) => type.kind === 'integer');
  const scatter = (value: Sql): Sql => sql`${residue(value)} * ${scatterFactor}`;
  const byInteger = integer && keep(scatter(scatter(integer.sql)));
  const parts = (varied.length ? varied.slice(0, 1) : table.columns.slice(0, 16)).map(
    (column) => sql`COALESCE(${dialect.substring(textOf(table, column), 1, 100)}, ${'-'})`,
  );
  const text = dialect.concat([sql`':'`, ...parts]);
  const byHash = Object.values(dialect.hashes ?? {}).map((hash) => keep(hash(text)));
  const percent = Number(Math.max(share * 100, 1e-4).toPrecision(2));
  // A sampled relation loses the table's name, which a user's filter may need. Then the next route is taken.
  const byBlock = dialect.sample && { from: dialect.sample(table.from, percent) };
  return rows > hugeTable ? [byBlock, byInteger, ...byHash] : [byInteger, ...byHash, byBlock];
}

export interface SamplePlan {
  /** A table of up to this many rows is read whole. */
  limit: number;
  /** About how many rows to read of a larger one. */
  wanted: number;
  /** Columns that hardly repeat, by which rows can be picked as if at random. */
  varied: Column[];
  signal: AbortSignal;
}

const isEnough = (read: CountedRows, { wanted }: SamplePlan): boolean =>
  read.complete && read.rows >= wanted / 2;

/** Reads all of a small table, and otherwise rows from all over it. */
export async function readSpread(
  table: Table,
  texts: Sql[],
  rows: number,
  plan: SamplePlan,
): Promise<Spread> {
  const { limit, wanted, varied, signal } = plan;
  for (const route of rows > limit ? routes(table, varied, rows, wanted / rows) : []) {
    if (!route) continue;
    const filters = [...table.where, ...table.conditions, ...(route.filter ? [route.filter] : [])];
    const source = { ...table, rows: () => sql`FROM ${route.from ?? table.from} WHERE ${sql.and(filters)}` };
    // A view cannot be sampled, and a server may lack a hash function.
    const read = await readCounts(source, texts, limit).catch(() => signal.throwIfAborted());
    if (read && isEnough(read, plan)) return { ...read, complete: false, leading: false };
  }
  const read = await readCounts(table, texts, limit);
  return { ...read, leading: !read.complete };
}

const charactersOf = ({ counts }: CountedRows): number =>
  counts.flatMap((each) => [...each]).reduce((sum, [value, count]) => sum + value.length * count, 0);

/**
 * Takes the sample of a large text file from the parse for its measures, which must start in the same tick.
 * The rate rests on an estimate of the rows, so there may be too few or too many. There is then no sample.
 */
export async function sampleWithScan(
  table: Table,
  texts: Sql[],
  head: CountedRows,
  plan: SamplePlan,
): Promise<Spread | undefined> {
  const { database, estimatedRows: rows = 0, exactRows } = table;
  const { limit, wanted, varied, signal } = plan;
  // These rows are held all at once.
  const fits = (charactersOf(head) / head.rows) * limit < maxCharacters;
  if (!database.measure || exactRows !== undefined || rows <= limit || !fits) return undefined;
  const filter = routes(table, varied, rows, wanted / rows).find((route) => route?.filter)?.filter;
  if (!filter) return undefined;
  // Rows come in no order. Sorted, they give the same classes on every run.
  const sorted = sql`${select(table, texts, [filter])} ORDER BY ${sql.join(texts.map((_, i) => i + 1))}`;
  const picked = await database
    .measure(database.dialect.limit(sorted, limit + 1))
    .catch(() => signal.throwIfAborted());
  const read = await countCells([picked ?? []], texts.length, limit);
  if (!isEnough(read, plan)) return undefined;
  // Only the first rows tell which values come early.
  const firstRows = read.counts.map((counts, i) =>
    [...counts.keys()]
      .slice(0, read.firstRows[i]?.length)
      .map((value) => (head.counts[i]?.has(value) ? 0 : read.rows)),
  );
  return { ...read, firstRows, complete: false, leading: false };
}
