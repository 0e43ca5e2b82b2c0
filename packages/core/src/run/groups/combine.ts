import type { Outcome } from '../../contracts/check.js';
import type { Finding, GroupResult, Result } from '../../contracts/result.js';
import type { ScopeNote } from '../../contracts/scope.js';
import { looksLikeNumber } from '../../suite/fields.js';
import { divide, formatCount, plural } from '../../support/numbers.js';

export interface Judged extends Pick<GroupResult, 'id' | 'name' | 'key'> {
  outcome: Outcome;
}

const maxListed = 100;
/** How many groups a message spells out. */
const maxTold = 3;

const gravity = { fail: 3, warn: 2, skipped: 1, pass: 0 };

const positionOf = (text: string): number => (looksLikeNumber(text) ? Number(text) : Date.parse(text));

/** The share of rows that fail, or else how far the measure is from its nearest bound. It only sorts groups. */
function badness({ status, tally, measure, threshold }: Outcome): number {
  if (tally) return tally.failed / tally.total || 0;
  if (status === 'pass') return 0;
  const bounds = (threshold ?? '').split('..').map(positionOf);
  const distances = bounds.map(
    (bound) => Math.abs(positionOf(measure ?? '') - bound) / (Math.abs(bound) || 1),
  );
  const nearest = Math.min(...distances);
  return Number.isNaN(nearest) ? Number.MAX_VALUE : nearest;
}

export function worstFirst<Group extends Judged>(groups: Group[]): Group[] {
  return groups
    .map((group) => ({ group, gravity: gravity[group.outcome.status], badness: badness(group.outcome) }))
    .sort((a, b) => b.gravity - a.gravity || b.badness - a.badness || (a.group.name < b.group.name ? -1 : 1))
    .map(({ group }) => group);
}

export const isFlagged = ({ outcome }: Judged): boolean => ['fail', 'warn'].includes(outcome.status);

function totalOf(outcomes: Outcome[]): Result['tally'] {
  const sum = { total: 0, passed: 0, failed: 0 };
  for (const { tally } of outcomes) {
    if (!tally) return undefined;
    sum.total += tally.total;
    sum.passed += tally.passed;
    sum.failed += tally.failed;
  }
  return sum;
}

function tell(groups: Judged[]): string {
  const told = groups.slice(0, maxTold).map(({ name, outcome }) => `${name}: ${outcome.message}`);
  const more = groups.length - told.length;
  return [...told, ...(more ? [`And ${formatCount(more)} more.`] : [])].join(' ');
}

function verdictOf(groups: Judged[]): Pick<Outcome, 'status' | 'message'> {
  const withStatus = (status: string): Judged[] => groups.filter(({ outcome }) => outcome.status === status);
  const all = plural(groups.length, 'group');
  const verbs = { fail: 'Fails', warn: 'Warns' };
  for (const status of ['fail', 'warn'] as const) {
    const some = withStatus(status);
    if (some.length)
      return { status, message: `${verbs[status]} in ${formatCount(some.length)} of ${all}. ${tell(some)}` };
  }
  const skipped = withStatus('skipped');
  if (skipped.length === 0) return { status: 'pass', message: `Passes in ${all}.` };
  const passed = groups.length - skipped.length;
  const lead = passed
    ? `Passes in ${formatCount(passed)} of ${all}; the rest were not`
    : `None of ${all} was`;
  return { status: passed ? 'pass' : 'skipped', message: `${lead} judged. ${tell(skipped.slice(0, 1))}` };
}

function listOf(flagged: Judged[], headings: string[]): Finding {
  return {
    id: 'failed_groups',
    title: 'Groups that did not pass',
    columns: [...headings, 'status', 'result'],
    rows: flagged.slice(0, maxListed).map(({ name, key, outcome }) => {
      // History knows only the name of a group that has gone.
      const cells = headings.map((_, i) => (key.length ? (key[i] ?? null) : i ? '' : name));
      return [...cells, outcome.status, outcome.message];
    }),
    total: flagged.length,
    row_values: false,
  };
}

function scopeOf(outcomes: Outcome[], headings: string[]): ScopeNote[] {
  const skipped = outcomes.filter(({ status }) => status === 'skipped').length;
  const notes: ScopeNote[] = [
    { kind: 'reading', text: `judged for each ${headings.join(', ')} that has rows` },
    ...outcomes.flatMap(({ scope = [] }) => scope),
  ];
  if (skipped) notes.push({ kind: 'depth', text: `${plural(skipped, 'group')} not judged` });
  return [...new Map(notes.map((note) => [note.text, note])).values()];
}

/** One outcome for all the groups, which come worst first. */
export function combineGroups(groups: Judged[], headings: string[]): Outcome {
  const outcomes = groups.map(({ outcome }) => outcome);
  const flagged = groups.filter(isFlagged);
  const tally = totalOf(outcomes);
  const [threshold, another] = new Set(outcomes.map((outcome) => outcome.threshold ?? null));
  return {
    ...verdictOf(groups),
    measure: tally?.total ? divide(tally.failed, tally.total).toFixed() : null,
    threshold: another === undefined ? threshold : null,
    details: {
      ...(tally && { rows: tally.total, failed: tally.failed }),
      groups: groups.length,
      failed_groups: outcomes.filter(({ status }) => status === 'fail').length,
    },
    tally,
    scope: scopeOf(outcomes, headings),
    findings: flagged.length ? [listOf(flagged, headings)] : [],
    empty: false,
    groups: groups.map(({ id, name, key, outcome }) => {
      const { status, message, measure = null, threshold = null, details = {} } = outcome;
      return { id, name, key, status, measure, threshold, message, details };
    }),
  };
}
