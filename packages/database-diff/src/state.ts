import { createHash } from 'node:crypto';
import { countRows, countWhere, type Result, type Table, z } from '@dq/core';
import { measureAll } from '@dq/core/check';
import type { OpenSide, SuiteTable } from '@dq/core/host';

const digestLength = 24;
export const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, digestLength);

/** What must still be so of a pair of tables for its results to be kept. */
export const stateSchema = z.object({
  /** A digest of where both tables are, and of their revisions, columns and filters. */
  shape: z.string().optional(),
  /** Of the source and the target, if their rows were read. */
  counts: z.array(z.number()).optional(),
  /** Each table's `writes.mark`, from before it was read. */
  marks: z.array(z.string().nullable()).optional(),
});
type State = z.infer<typeof stateSchema>;

type Stored = Pick<Result, 'check' | 'details'>;

function openPair(table: SuiteTable, open: OpenSide): Promise<Table[]> {
  const [first] = table.checks;
  const target = first?.check.type === 'table_exists' ? undefined : first?.target;
  return Promise.all((target ? [table, target] : [table]).map(open));
}

/** A server that was upgraded in between is still the same database. */
function shapeOf(tables: Table[]): string {
  return digest(
    tables.map(({ database: { origin, dialect }, columns, revision, where }) => [
      { ...origin, version: undefined },
      revision,
      columns.map(({ name, type, nullable }) => [name, type.native, type.zone, nullable]),
      // A filter may hold `{{today}}`.
      where.map((filter) => filter.render(dialect)),
    ]),
  );
}

async function takeCounts(tables: Table[]): Promise<number[]> {
  const measures = tables.map((table) => countRows(table));
  const read = await measureAll(measures);
  return measures.map((measure) => Number(read(measure)));
}

/** Whether the tables have these counts, and no row that was written after its table's mark. One scan tells both. */
async function haveSameRows(tables: Table[], counts: number[], marks: State['marks'] = []): Promise<boolean> {
  const totals = tables.map((table) => countRows(table));
  const written = tables.flatMap((table, i) =>
    table.writes && marks[i] ? countWhere(table, table.writes.since(marks[i])) : [],
  );
  const read = await measureAll([...totals, ...written]);
  return (
    totals.every((total, i) => Number(read(total)) === counts[i]) &&
    written.every((count) => Number(read(count)) === 0)
  );
}

const countsSchema = z.object({ source_rows: z.number(), target_rows: z.number() });

/** Those of the first result that has any, which is `counts_match` if it ran. */
function countsIn(results: Stored[]): number[] | undefined {
  const [found] = results.flatMap(({ details }) => countsSchema.safeParse(details).data ?? []);
  return found && [found.source_rows, found.target_rows];
}

/** The state in which a table was just compared. */
export async function stateOf(table: SuiteTable, results: Stored[], open: OpenSide): Promise<State> {
  const tables = await openPair(table, open);
  const [first] = table.checks;
  const { sample, shard } = Object(first?.options);
  return {
    shape: shapeOf(tables),
    counts: sample || shard ? await takeCounts(tables) : countsIn(results),
    marks: tables.map(({ writes }) => writes?.mark ?? null),
  };
}

/** 0.1.0 kept no state. Its results have the counts, and how many columns the two tables had in all. */
function fitsResults(tables: Table[], results: Stored[]): boolean {
  const { columns, only_source, only_target } =
    results.find(({ check }) => check === 'schema_matches')?.details ?? {};
  if (typeof columns !== 'number' || !Array.isArray(only_source) || !Array.isArray(only_target)) return true;
  const widths = [columns - only_target.length, columns - only_source.length];
  return countsIn(results) !== undefined && tables.every((each, i) => each.columns.length === widths[i]);
}

/** Whether a finished table is still as it was. One that cannot be read now is not. */
export async function isUnchanged(
  table: SuiteTable,
  { state, results }: { state?: State; results: Stored[] },
  open: OpenSide,
): Promise<boolean> {
  try {
    const tables = await openPair(table, open);
    if (state ? state.shape !== shapeOf(tables) : !fitsResults(tables, results)) return false;
    const counts = state ? state.counts : countsIn(results);
    return !counts || (await haveSameRows(tables, counts, state?.marks));
  } catch {
    return false;
  }
}
