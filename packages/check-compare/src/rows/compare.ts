import { createScratch, DqError, duplicatesOf, linkedController, type Reader, type Sql, sql } from '@dq/core';
import { judge, type Verdict } from '../judge/judge.js';
import { openWorkbench, type Workbench } from '../judge/workbench.js';
import { eachCountedLine } from '../lines/cursor.js';
import { createLineFile, type LineFile } from '../lines/line-file.js';
import { createWitnesses } from '../lines/witnesses.js';
import { type Both, both, type Side, sides } from '../pairing.js';
import { checksum } from '../strategies/checksum.js';
import { type Choice, chooseStrategy } from '../strategies/choose.js';
import type { Pass, Sifted } from '../strategies/contract.js';
import { join } from '../strategies/join.js';
import { stream, streamAll } from '../strategies/stream.js';
import type { RowsOptions, Strategy } from './options.js';
import { keyColumns, type Plan } from './plan.js';
import { selectInEngines, selectInJudge } from './selection.js';

export interface Setting {
  signal: AbortSignal;
  progress(text: string): void;
  /** Has the judge's tables made even when nothing differs. */
  alwaysJudge?: boolean;
}

export interface Comparison extends Verdict {
  strategy: Strategy;
  counts: Both<number>;
  equal: number;
  /** Differing rows that a recheck no longer found in the source. */
  unverified?: number;
  /** Holds the judge's tables. Absent when every row was proved equal without it. */
  bench: Workbench | undefined;
  /** A sample of the equal rows. */
  witnesses: LineFile;
  close(): Promise<void>;
}

/** An engine may refuse a join or a checksum, as for a type that it cannot compare. That still leaves streaming. */
class Refused extends DqError {}

async function sift(pass: Pass, choice: Choice, unique: boolean): Promise<Sifted> {
  if (choice.strategy === 'stream') return stream(pass);
  const sifting =
    choice.strategy === 'checksum'
      ? checksum(pass, choice.hash, choice.onlyIfCheap ?? false)
      : join(pass, unique);
  return sifting.catch((error: unknown) => {
    throw pass.signal.aborted ? error : new Refused(`The ${choice.strategy} failed.`, { cause: error });
  });
}

function inSnapshots<T>(
  { tables }: Plan,
  choice: Choice,
  work: (readers: Both<Reader>) => Promise<T>,
): Promise<T> {
  return tables.source.database.snapshot((source) =>
    choice.strategy === 'join'
      ? work({ source, target: source })
      : tables.target.database.snapshot((target) => work({ source, target })),
  );
}

async function findRepeatedKeys(
  { plan, readers, signal, progress }: Pass,
  side: Side,
  into: LineFile,
): Promise<void> {
  progress(`looking for repeated keys in the ${side}`);
  const { rows, texts } = duplicatesOf(
    plan.tables[side],
    keyColumns(plan).map((column) => column[side]),
  );
  const statement = sql`SELECT copies, ${sql.numbered('dq_', texts).list} ${rows}`;
  await eachCountedLine(readers[side].export(statement, signal), into.add);
}

async function attempt(
  plan: Plan,
  choice: Choice,
  selection: RowsOptions | undefined,
  setting: Setting,
): Promise<Comparison> {
  const controller = linkedController(setting.signal);
  const scratch = createScratch();
  let bench: Workbench | undefined;
  const close = async (): Promise<void> => {
    await bench?.engine.close();
    scratch.remove();
  };

  async function compareIn(readers: Both<Reader>): Promise<Comparison> {
    const pass: Pass = {
      plan,
      readers,
      scratch,
      witnesses: createWitnesses(),
      signal: controller.signal,
      progress: setting.progress,
    };
    const repeatedKeys = both(() => createLineFile(scratch));
    const known = both((side) => plan.unique[side] || plan.keySize === 0 || selection !== undefined);
    const measure = async (side: Side): Promise<boolean> => {
      await findRepeatedKeys(pass, side, repeatedKeys[side]);
      known[side] = true;
      return !repeatedKeys[side].isEmpty();
    };
    if (!known.source && !known.target && (await measure('source'))) await measure('target');
    const unique = sides.some((side) => known[side] && repeatedKeys[side].isEmpty());
    const { strategy, counts, rest } = selection ? await streamAll(pass) : await sift(pass, choice, unique);

    const decide = async (): Promise<Verdict> => {
      const settled = sides.every((side) => rest[side].isEmpty() && repeatedKeys[side].isEmpty());
      if (settled && !setting.alwaysJudge)
        return { changed: 0, only: both(() => 0), duplicateKeys: 0, byColumn: [] };
      setting.progress('judging the rows that are not identical');
      const ready = bench ?? (await openWorkbench(setting.signal));
      bench = ready;
      const rules = plan.columns.map(({ rule }) => rule);
      const select = selection && ((key: Sql) => selectInJudge(key, selection, ready));
      return judge({ rules, keySize: plan.keySize, rows: rest, repeatedKeys, select }, ready);
    };
    let verdict = await decide();
    // Where the other side's keys are unique, a repeated key always leaves a row without a partner.
    const suspect = sides.find((side) => !known[side] && verdict.only[side] > 0);
    if (suspect && (await measure(suspect))) verdict = await decide();
    for (const side of selection ? sides : []) {
      counts[side] = Number(
        (await bench?.ask(sql`SELECT sum(copies) FROM ${sql.raw(side)}_rows`))?.[0]?.[0] ?? 0,
      );
    }

    const [equal = -1, check] = sides.map((side) => counts[side] - verdict.changed - verdict.only[side]);
    if (equal !== check || equal < 0) {
      throw new DqError(
        'The row counts do not add up, so a table changed while it was read. Run again when it is at rest.',
      );
    }
    const witnesses = createLineFile(scratch);
    if (bench) pass.witnesses.writeTo(witnesses);
    return { ...verdict, strategy, counts, equal, bench, witnesses, close };
  }

  try {
    // One side's failure must stop the other's export before its snapshot can end.
    return await inSnapshots(plan, choice, (readers) => compareIn(readers).finally(() => controller.abort()));
  } catch (error) {
    await close();
    throw error;
  } finally {
    controller.release();
  }
}

/** Compares the rows of a plan. Close the comparison when done with it. */
export async function compareRows(whole: Plan, options: RowsOptions, setting: Setting): Promise<Comparison> {
  const partial = options.sample !== undefined || options.shard !== undefined;
  const plan = partial ? await selectInEngines(whole, options) : whole;
  if (!plan) return attempt(whole, { strategy: 'stream' }, options, setting);
  return attempt(plan, await chooseStrategy(plan, options.strategy), undefined, setting).catch(
    (error: unknown) => {
      if (!(error instanceof Refused)) throw error;
      if (options.strategy !== 'auto') throw error.cause;
      return attempt(plan, { strategy: 'stream' }, undefined, setting);
    },
  );
}
