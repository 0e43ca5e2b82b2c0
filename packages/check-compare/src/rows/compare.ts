import { type Cell, type Database, DqError, type Json, type Reader, type ScopeNote, sql } from '@dq/core';
import { duplicatesOf } from '@dq/core/check';
import { snapshotBoth } from '@dq/core/connector';
import { createScratch, linkedController } from '@dq/core/support';
import { type Both, both, type Side, sides } from '@dq/equality';
import type { Differences } from '../judge/differences.js';
import { judge, type Undecided } from '../judge/judge.js';
import { startJudge } from '../judge/start.js';
import { eachCountedLine } from '../lines/cursor.js';
import { createEqualRowSample, type EqualRowSample } from '../lines/equal-rows.js';
import { createLineFile, type LineFile } from '../lines/line-file.js';
import { rangeNotes } from '../ranges/passes.js';
import { splitTables } from '../ranges/split.js';
import { countSides } from '../sides.js';
import { type Choice, chooseStrategy, needsJudge } from '../strategies/choose.js';
import type { DiffContext, Proof, Reading } from '../strategies/contract.js';
import { proveInFiles } from '../strategies/files.js';
import { proveEqual, Refusal } from '../strategies/prove.js';
import { streamAll } from '../strategies/stream.js';
import type { RowsOptions, Strategy } from './options.js';
import { keyColumns, type RowsPlan } from './plan.js';
import { selectInEngines, selectInJudge } from './selection.js';

/** Two tables, compared. Close its `differences` when done with it. */
export interface RowComparison {
  strategy: Strategy;
  counts: Both<number>;
  equal: number;
  /** The rows of the tables, or of their shard, that a sample was drawn from. */
  population?: Both<number>;
  /** Set if a shard holds none of the tables' rows. */
  emptyShard?: boolean;
  /** Set if a recheck was wanted. `unverified` are the differing rows that it could not find again. */
  recheck?: {
    settled: number;
    unverified: number;
    /** The rows that settled by leaving the source, and whether the target never changed meanwhile. */
    vanished?: number;
    targetIdle?: boolean;
    /** Set if the source also had new rows all that time. */
    targetStopped?: boolean;
    note: string;
    details?: Record<string, Json>;
    /** The first rows that did not settle: a key's cells, then what is wrong with its row. */
    unsettled?: { rows: Cell[][]; total: number };
  };
  /** What the scope must say of how the rows were read. */
  notes?: ScopeNote[];
  differences: Differences;
  equalRows: EqualRowSample;
}

const streaming: Choice = { strategy: 'stream' };

/** A file is taken to be at rest. */
const isServerWithoutSnapshots = ({ hasSnapshots, origin }: Database): boolean =>
  !hasSnapshots && origin.path === undefined;

function snapshotNotes({ tables }: RowsPlan, readers: Both<Reader>): ScopeNote[] {
  const text = 'read without a snapshot, so writes during the read may be seen in part';
  return sides
    .filter((side) => readers[side].lacksSnapshot?.() || isServerWithoutSnapshots(tables[side].database))
    .map((side) => ({ kind: 'reading', side, text }));
}

/** Opens a snapshot of each side for `work`. A join reads both tables through the source's. */
async function read(
  plan: RowsPlan,
  choice: Choice,
  context: DiffContext,
  work: (reading: Reading) => Promise<RowComparison>,
): Promise<RowComparison> {
  const controller = linkedController(context.signal);
  const scratch = createScratch();
  const trace = { connections: 1, ranges: 1, keptAt: [] };
  const shared = {
    plan,
    scratch,
    context,
    trace,
    equalRows: createEqualRowSample(),
    signal: controller.signal,
  };
  // One side's failure must stop the other's export before its snapshot can end.
  async function start(readers: Both<Reader>): Promise<RowComparison> {
    const comparison = await work({ ...shared, readers }).finally(() => controller.abort());
    return { ...comparison, notes: [...(comparison.notes ?? []), ...snapshotNotes(plan, readers)] };
  }
  try {
    if (choice.strategy !== 'join') return await snapshotBoth(plan.tables, start);
    const { source, target } = plan.tables;
    return await source.database.snapshot((reader) => start(both(() => reader)), [source, target]);
  } finally {
    controller.release();
    scratch.remove();
  }
}

/** Asks a side's engine for its repeated keys, and says whether it has any. */
async function findRepeatedKeys(reading: Reading, side: Side, into: LineFile): Promise<boolean> {
  const { plan, readers, signal, context } = reading;
  context.progress(`looking for repeated keys in the ${side}`);
  const key = keyColumns(plan).map((column) => column[side]);
  const { rows, texts } = duplicatesOf(plan.tables[side], key);
  const statement = sql`SELECT copies, ${sql.numbered('dq_', texts).list} ${rows}`;
  await eachCountedLine(readers[side].export(statement, signal), into.add);
  return !into.isEmpty();
}

/** Has the judge decide what is left of a proof. */
async function judgeRest(
  reading: Reading,
  proof: Proof,
  more: Omit<Undecided, 'rows'>,
): Promise<RowComparison> {
  const { plan, context, equalRows } = reading;
  context.progress('judging the rows that are not identical');
  const { differences, counts = proof.counts } = await judge(
    plan,
    { ...more, rows: proof.rest, pairs: proof.pairs },
    context.signal,
  );
  const equal = both((side) => counts[side] - differences.changed - differences.only[side]);
  if (equal.source === equal.target && equal.source >= 0)
    return { strategy: proof.strategy, counts, equal: equal.source, differences, equalRows };
  await differences.close();
  throw new DqError(
    'The row counts do not add up, so a table changed while it was read. Run again when it is at rest.',
  );
}

/** Proves what rows it can equal, and has the judge decide the rest. */
async function proveAndJudge(reading: Reading, choice: Choice): Promise<RowComparison> {
  const { plan, scratch } = reading;
  const repeatedKeys = both(() => createLineFile(scratch));
  const inFiles = await proveInFiles(reading, choice);
  const hasRepeats = async (side: Side): Promise<boolean> =>
    !(await inFiles?.provesUnique(side)) && findRepeatedKeys(reading, side, repeatedKeys[side]);
  // Equal rows cancel unseen, even if their key repeats. So one side must be known to be unique, or both be searched.
  let unsearched = sides.filter((side) => plan.keySize > 0 && !plan.unique[side]);
  let unique = true;
  if (unsearched.length === sides.length) {
    const inSource = await hasRepeats('source');
    unique = !inSource || !(await hasRepeats('target'));
    unsearched = inSource ? [] : ['target'];
  }

  const proof = inFiles ?? (await proveEqual(reading, choice, unique));
  const first = await judgeRest(reading, proof, { repeatedKeys });

  // Where the other side's keys are unique, a repeated key always leaves a row without a partner.
  const suspect = unsearched.find((side) => first.differences.only[side] > 0);
  let stands = false;
  try {
    stands = !suspect || !(await hasRepeats(suspect));
  } finally {
    if (!stands) await first.differences.close();
  }
  return stands ? first : judgeRest(reading, proof, { repeatedKeys });
}

/** Reads every row, for a sample or a shard that only the judge can choose. */
async function selectAndJudge(reading: Reading, options: RowsOptions): Promise<RowComparison> {
  const repeatedKeys = both(() => createLineFile(reading.scratch));
  const proof = await streamAll(reading);
  const judgeSome = (selection: RowsOptions): Promise<RowComparison> =>
    judgeRest(reading, proof, { repeatedKeys, select: selectInJudge(selection) });
  if (!options.sample) return judgeSome(options);
  if (!options.shard) return { ...(await judgeSome(options)), population: proof.counts };
  // Only the judge knows how many rows are in the shard.
  const shard = await judgeSome({ ...options, sample: undefined });
  await shard.differences.close();
  return { ...(await judgeSome(options)), population: shard.counts };
}

/** Reads every row of the plan's tables, and compares those that `selectAmong` keeps. */
export function compareSelected(
  plan: RowsPlan,
  selectAmong: (rows: Both<LineFile>) => Undecided['select'],
  context: DiffContext,
): Promise<RowComparison> {
  return read(plan, streaming, context, async (reading) => {
    const repeatedKeys = both(() => createLineFile(reading.scratch));
    const proof = await streamAll(reading);
    return judgeRest(reading, proof, { repeatedKeys, select: selectAmong(proof.rest) });
  });
}

/** Only an export can be slowed down evenly, and a join not at all. */
function pacedStrategy({ tables }: RowsPlan, wanted: RowsOptions['strategy']): RowsOptions['strategy'] {
  if (!sides.some((side) => tables[side].database.server?.maxRowsPerSecond)) return wanted;
  if (wanted === 'join')
    throw new DqError(
      'A join runs in one statement, which max_rows_per_second cannot slow. Leave strategy out.',
    );
  return wanted === 'auto' ? 'stream' : wanted;
}

async function compareAll(
  plan: RowsPlan,
  options: RowsOptions,
  context: DiffContext,
): Promise<RowComparison> {
  async function compareBy(choice: Choice): Promise<RowComparison> {
    const isWhole = choice.strategy === 'join' || options.sample || needsJudge(plan);
    const split = isWhole ? undefined : await splitTables(plan, context);
    const checkpoints = split && (await context.checkpoints?.());
    const comparison = await read(plan, choice, context, async (reading) => ({
      ...(await proveAndJudge({ ...reading, split, checkpoints }, choice)),
      notes: rangeNotes(reading),
    }));
    checkpoints?.clear();
    return comparison;
  }
  const choice = await chooseStrategy(plan, pacedStrategy(plan, options.strategy));
  try {
    return await compareBy(choice);
  } catch (error) {
    if (!(error instanceof Refusal) || options.strategy !== 'auto') throw error;
    context.log(`The engine refused the ${choice.strategy}, so the rows are streamed: ${error.message}`);
    return compareBy(streaming);
  }
}

async function compareSome(
  plan: RowsPlan,
  options: RowsOptions,
  context: DiffContext,
): Promise<RowComparison> {
  const selected = await selectInEngines(plan, options);
  if (!selected) return read(plan, streaming, context, (reading) => selectAndJudge(reading, options));
  const population = selected.sampledFrom && (await countSides(selected.sampledFrom));
  return { ...(await compareAll(selected.plan, options, context)), population };
}

/** Compares the rows of a plan: read, prove equal, judge. */
export async function compareRows(
  plan: RowsPlan,
  options: RowsOptions,
  context: DiffContext,
): Promise<RowComparison> {
  if (!options.sample && !options.shard) {
    const closeUnusedJudge = startJudge();
    return compareAll(plan, options, context).finally(closeUnusedJudge);
  }
  const comparison = await compareSome(plan, options, context);
  if (!options.shard || comparison.counts.source + comparison.counts.target > 0) return comparison;
  try {
    const { source, target } = await countSides(plan.tables);
    return { ...comparison, emptyShard: source + target > 0 };
  } catch (error) {
    await comparison.differences.close();
    throw error;
  }
}
