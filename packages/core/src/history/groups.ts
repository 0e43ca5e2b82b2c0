import { z } from 'zod';
import type { GroupResult, Status } from '../contracts/result.js';
import { looksLikeNumber } from '../suite/fields.js';
import { isoInstant, parseInstant } from '../support/instants.js';

export const statusSchema = z.enum(['pass', 'warn', 'fail', 'error', 'skipped']);

/**
 * A result's groups, as lists with one line for each, in the order of their ids. Lists pack well, since checks and
 * runs repeat them, and cost little until they are split.
 */
export const groupsSchema = z.object({
  ids: z.string(),
  names: z.string(),
  statuses: z.string(),
  measures: z.string(),
  thresholds: z.string(),
});

export type StoredGroups = z.output<typeof groupsSchema>;

export interface GroupPoint {
  status: Status;
  measure: string | null;
  threshold?: string;
}

/** With more groups than this, only those that did not pass keep their bounds. */
const maxWithBounds = 200;

export const hasFailed = ({ status }: { status: Status }): boolean => status === 'fail' || status === 'warn';

/** History keeps numbers, so a date or a timestamp is kept as its whole seconds since 1970. */
export function numberOf({ measure }: { measure: string | null }): string | null {
  if (measure === null || looksLikeNumber(measure)) return measure;
  const instant = parseInstant(measure);
  return instant ? String(Math.floor(Date.parse(isoInstant(instant)) / 1000)) : null;
}

/** Starts the id of a group that no later run can know again. */
export const untrackedPrefix = 'untracked:';

export function storeGroups(groups: GroupResult[] = []): StoredGroups | undefined {
  const sorted = groups
    .filter(({ id }) => !id.startsWith(untrackedPrefix))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  if (sorted.length === 0) return undefined;
  const lines = (read: (group: GroupResult) => string | null): string =>
    sorted.map((group) => (read(group) ?? '').replaceAll('\n', ' ')).join('\n');
  return {
    ids: lines(({ id }) => id),
    names: lines(({ name }) => name),
    statuses: lines(({ status }) => status[0] ?? ''),
    measures: lines(numberOf),
    thresholds: lines((group) => (groups.length <= maxWithBounds || hasFailed(group) ? group.threshold : '')),
  };
}

export function listGroups({ ids, names }: StoredGroups): { id: string; name: string }[] {
  const shown = names.split('\n');
  return ids.split('\n').map((id, i) => ({ id, name: shown[i] ?? id }));
}

const statusByLetter = new Map(statusSchema.options.map((status) => [status[0], status]));
const split = new WeakMap<StoredGroups, { positions: Map<string, number>; lists: string[][] }>();
let latest = { ids: '', positions: new Map<string, number>() };

/** Nothing for a group that had no rows and was not missed. */
export function pointOfGroup(groups: StoredGroups, id: string): GroupPoint | undefined {
  let found = split.get(groups);
  if (!found) {
    const { ids, statuses, measures, thresholds } = groups;
    // Run after run has the same groups, so they share one index.
    if (latest.ids !== ids) latest = { ids, positions: new Map(ids.split('\n').map((each, i) => [each, i])) };
    found = {
      positions: latest.positions,
      lists: [statuses, measures, thresholds].map((list) => list.split('\n')),
    };
    split.set(groups, found);
  }
  const position = found.positions.get(id);
  if (position === undefined) return undefined;
  const [letter, measure = '', threshold] = found.lists.map((list) => list[position]);
  return { status: statusByLetter.get(letter) ?? 'error', measure: numberOf({ measure }), threshold };
}

/** Each group with its point. */
export const groupPoints = (groups: StoredGroups): (GroupPoint & { id: string; name: string })[] =>
  listGroups(groups).flatMap((group) => {
    const point = pointOfGroup(groups, group.id);
    return point ? { ...group, ...point } : [];
  });
