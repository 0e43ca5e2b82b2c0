import { type Cell, type Column, type Sql, sql, type Table, textOf } from '@dq/core';
import { unlessFinal } from '../common/fallback.js';
import { type CountedRows, countCells, maxCharacters, readCounts } from '../common/rows.js';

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

/** Values below `modulus` that place each row as if at random: by an integer, which is cheapest, and by each hash. */
function lotsOf(table: Table, varied: Column[]): Sql[] {
  const { dialect } = table.database;
  const residue = (value: Sql): Sql => sql`ABS(${dialect.mod(value, sql`${modulus}`)})`;
  const scatter = (value: Sql): Sql => sql`${residue(value)} * ${scatterFactor}`;
  const integer = varied.find(({ type }) => type.kind === 'integer');
  const parts = (varied.length ? varied.slice(0, 1) : table.columns.slice(0, 16)).map(
    (column) => sql`COALESCE(${dialect.substring(textOf(table, column), 1, 100)}, ${'-'})`,
  );
  const text = dialect.concat([sql`':'`, ...parts]);
  const byHash = Object.values(dialect.hashes ?? {}).map((hash) => residue(hash(text)));
  return integer ? [residue(scatter(scatter(integer.sql))), ...byHash] : byHash;
}

/** Ways to read about `share` of the rows, spread over the whole table, the best first. */
function routes(table: Table, varied: Column[], rows: number, share: number): Route[] {
  const { dialect } = table.database;
  const byLot = lotsOf(table, varied).map((lot) => ({ filter: sql`${lot} < ${Math.ceil(share * modulus)}` }));
  const percent = Number(Math.max(share * 100, 1e-4).toPrecision(2));
  // A sampled relation loses the table's name, which a user's filter may need. Then the next route is taken.
  const byBlock = dialect.sample && { from: dialect.sample(table.from, percent) };
  return rows > hugeTable ? [byBlock, ...byLot] : [...byLot, byBlock];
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
    const read = await readCounts(source, texts, limit).catch(unlessFinal(signal));
    if (read?.complete && read.rows >= wanted / 2) return { ...read, complete: false, leading: false };
  }
  const read = await readCounts(table, texts, limit);
  return { ...read, leading: !read.complete };
}

const charactersOf = ({ counts }: CountedRows): number =>
  counts.flatMap((each) => [...each]).reduce((sum, [value, count]) => sum + value.length * count, 0);

/** Picks the rows with the lowest lots from a text file. Called in the same tick as its measures, it shares their parse. */
export async function pickRows(
  table: Table,
  texts: Sql[],
  head: CountedRows,
  plan: SamplePlan,
): Promise<Cell[][]> {
  const { database } = table;
  const { dialect } = database;
  const { limit, wanted, varied, signal } = plan;
  const [lot] = lotsOf(table, varied);
  const [first] = varied;
  // These rows are held all at once.
  const fits = (charactersOf(head) / head.rows) * wanted < maxCharacters / 4;
  if (!database.measure || !dialect.rowsAsJson || !lot || !first || head.complete || !fits) return [];
  // A table that needs a sample has enough rows below this lot, so the engine need not rank the others.
  const low = sql`${lot} < ${Math.ceil((modulus * wanted) / limit)}`;
  const lowest = dialect.limit(
    sql`SELECT * ${table.rows(low)} ORDER BY ${lot}, ${first.sql}`,
    Math.ceil(wanted),
  );
  const statement = sql`SELECT ${dialect.rowsAsJson(texts)} AS dq_rows FROM (${lowest}) dq_picked`;
  // If this fails, the sample can still be read by itself.
  const answer = await database.measure(statement).catch(() => signal.throwIfAborted());
  return JSON.parse(answer?.[0]?.[0] ?? '[]');
}

/** The rows of `pickRows` as a sample, unless the columns that they were picked by repeat later in the table. */
export async function spreadOf(
  picked: Cell[][],
  head: CountedRows,
  byPositions: number[],
  { wanted }: SamplePlan,
): Promise<Spread | undefined> {
  const read = await countCells([picked], head.counts.length, picked.length);
  if (read.rows < wanted / 2 || byPositions.some((i) => (read.counts[i]?.size ?? 0) < read.rows / 20))
    return undefined;
  // These rows are in no order, so only the first rows tell which values come early.
  const firstRows = read.firstRows.map((known, i) =>
    [...(read.counts[i]?.keys() ?? [])]
      .slice(0, known.length)
      .map((value) => (head.counts[i]?.has(value) ? 0 : read.rows)),
  );
  return { ...read, firstRows, complete: false, leading: false };
}
