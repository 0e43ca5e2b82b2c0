import { setTimeout } from 'node:timers/promises';
import type { Workspace } from '@dq/connector-duckdb';
import type { Cell, Finding, ScopeNote } from '@dq/core';
import { displayCell, maskCell } from '@dq/core/check';
import { createScratch, formatCount, plural } from '@dq/core/support';
import { type Both, both, type Side } from '@dq/equality';
import { countDiffering } from '../judge/differences.js';
import { judge } from '../judge/judge.js';
import { firstPending } from '../judge/versions.js';
import { createLineFile } from '../lines/line-file.js';
import { isStoredTable } from '../live/look.js';
import { nextLook, type RecheckContext, type Watch, watch } from '../live/watch.js';
import { leniencyNote } from '../scope.js';
import { countSides } from '../sides.js';
import type { RowComparison } from './compare.js';
import type { RowsOptions } from './options.js';
import { keyColumns, type RowsPlan } from './plan.js';
import { isRedacted } from './redaction.js';
import { selectInEngines } from './selection.js';

const maxRechecked = 1_000_000;

function describeObstacle(plan: RowsPlan, { differences }: RowComparison): string | undefined {
  if (plan.keySize === 0 || differences.duplicateKeys > 0) return 'Not rechecked: that needs a unique key.';
  if (countDiffering(differences) > maxRechecked)
    return `Not rechecked: that takes at most ${formatCount(maxRechecked)} differences.`;
  return undefined;
}

function describeWatch(
  { pending, settled, longestLag, targetIdle, targetStopped }: Watch,
  before: number,
): string {
  const count = before - pending.count;
  const lag = count > 0 ? `, and the longest lag seen was ${(longestLag / 1000).toFixed(1)} s` : '';
  const vanished = settled.vanished
    ? ` Of those, ${plural(settled.vanished, 'row was', 'rows were')} deleted from the source before being seen in the target.`
    : '';
  const idle =
    targetIdle && !targetStopped ? ' No write was seen to reach the target, so it may have stopped.' : '';
  return `Rechecked: ${formatCount(count)} of ${plural(before, 'difference')} settled${lag}.${vanished}${idle}`;
}

export function vanishedNotes({ recheck }: RowComparison): ScopeNote[] {
  const { vanished = 0, targetIdle } = recheck ?? {};
  const idle = targetIdle ? ', which was not seen to change' : '';
  const text = `${plural(vanished, 'row')} deleted from the source, and never seen in the target${idle}`;
  return leniencyNote(vanished > 0, 'recheck', text);
}

export function unsettledFindings(plan: RowsPlan, { recheck }: RowComparison): Finding[] {
  if (!recheck?.unsettled?.rows.length) return [];
  const { rows, total } = recheck.unsettled;
  const key = keyColumns(plan);
  const show = (cell: Cell, i: number): Cell => {
    const column = key[i];
    if (!column) return cell;
    return isRedacted(column) ? maskCell(cell) : displayCell(cell, column.source.type);
  };
  return [
    {
      id: 'unsettled_keys',
      title: 'Keys that did not settle',
      columns: [...key.map(({ name }) => name), 'at the last look'],
      rows: rows.map((row) => row.map(show)),
      total,
    },
  ];
}

/** Watches the rows that differ, and has the judge describe those that never settle, as they last were. */
async function recheckRows(
  plan: RowsPlan,
  first: RowComparison,
  workspace: Workspace,
  duration: number,
  context: RecheckContext,
): Promise<RowComparison> {
  const scratch = createScratch();
  try {
    const pending = await firstPending(plan, workspace, scratch);
    await first.differences.close();
    const rows = first.population ?? first.counts;
    const watched = { plan, context, rows, stored: await isStoredTable(plan), refusing: new Set<Side>() };
    const end = await watch(watched, pending, duration, context, scratch);
    const none = both(() => createLineFile(scratch));
    const { differences } = await judge(
      plan,
      { rows: end.rest?.rows ?? none, repeatedKeys: none },
      context.signal,
    );
    const { arrived, vanished } = end.settled;
    const unsettled = end.pending.count;
    const gained = (side: Side): number =>
      arrived +
      differences.changed +
      differences.only[side] -
      first.differences.changed -
      first.differences.only[side];
    return {
      ...first,
      differences,
      counts: both((side) => first.counts[side] + gained(side)),
      equal: first.equal + arrived,
      recheck: {
        settled: pending.count - unsettled,
        unverified: Math.max(0, unsettled - countDiffering(differences)),
        vanished,
        targetIdle: end.targetIdle,
        targetStopped: end.targetStopped,
        note: describeWatch(end, pending.count),
        details: { unsettled, vanished, longest_lag_ms: Math.round(end.longestLag) },
        unsettled: { rows: end.rest?.keys ?? [], total: unsettled },
      },
    };
  } finally {
    scratch.remove();
  }
}

/** A sample has no keys for the rows that it did not draw, so their counts are taken until they agree. */
async function recount(plan: RowsPlan, deadline: number, context: RecheckContext): Promise<Both<number>> {
  const started = performance.now();
  for (;;) {
    const countedAt = performance.now();
    const counts = await countSides(plan.tables);
    if (counts.source === counts.target || countedAt >= deadline) return counts;
    context.progress('waiting for the counts to agree');
    const now = performance.now();
    const pause = Math.max(0, nextLook(started, deadline, now - countedAt) - now);
    await context.wait(setTimeout(pause, undefined, { signal: context.signal }));
  }
}

/** Keeps looking at what differs, and gives the comparison as it then stands, to close in place of `first`. */
export async function recheck(
  plan: RowsPlan,
  first: RowComparison,
  { recheck: duration = 0, shard, seed }: RowsOptions,
  context: RecheckContext,
): Promise<RowComparison> {
  const deadline = performance.now() + duration;
  const { workspace, duplicateKeys } = first.differences;
  let comparison: RowComparison = { ...first, recheck: { settled: 0, unverified: 0, note: '' } };
  if (workspace && countDiffering(first.differences) + duplicateKeys > 0) {
    const note = describeObstacle(plan, first);
    if (note) return { ...first, recheck: { settled: 0, unverified: 0, note } };
    comparison = await recheckRows(plan, first, workspace, duration, context);
  }
  if (first.population?.source === first.population?.target) return comparison;
  try {
    // A shard can be counted again only where the engines choose its rows.
    const counted = shard ? (await selectInEngines(plan, { shard, seed }))?.plan : plan;
    return counted ? { ...comparison, population: await recount(counted, deadline, context) } : comparison;
  } catch (error) {
    await comparison.differences.close();
    throw error;
  }
}
