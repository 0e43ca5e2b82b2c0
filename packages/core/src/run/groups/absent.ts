import type { Outcome } from '../../contracts/check.js';
import type { Table } from '../../contracts/table.js';
import type { SuiteCheck } from '../../suite/types.js';
import type { Judged } from './combine.js';
import type { Group, GroupHost } from './task.js';

/** A group that leaves the filters as days pass has not gone missing. */
const leavesInTime = ({ groupBy = [], timeFilter }: SuiteCheck, { where, conditions }: Table): boolean =>
  groupBy.some((entry) => typeof entry !== 'string') &&
  Boolean(timeFilter || where.length || conditions.length);

/** The verdicts on groups that history knows, and that have no rows now. */
export async function judgeAbsent(own: SuiteCheck, gone: Group[], host: GroupHost): Promise<Judged[]> {
  const { check, options } = own;
  if (!check.judgeAbsent || leavesInTime(own, host.contextFor().table)) return [];
  const absent: Judged[] = [];
  for (const group of gone) {
    const outcome = await check.judgeAbsent(options, host.contextFor(group));
    if (outcome) absent.push({ id: group.id, name: group.name, key: [], outcome: host.redact(outcome) });
  }
  return absent;
}

/** Fewer groups may all be replaced by chance. */
const minReplaced = 3;

/** A check whose groups are new in every run, as days are, would wait for their history for ever. */
export function unlessAlwaysNew(outcome: Outcome, earlier: Group[], gone: Group[]): Outcome {
  if (outcome.status !== 'skipped' || gone.length < Math.max(minReplaced, earlier.length)) return outcome;
  const message =
    'Nothing was judged, since no earlier day had any of these groups. If each run has a new day, take the day out of group_by.';
  return { ...outcome, status: 'fail', message };
}
