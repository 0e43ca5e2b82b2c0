import { findDependencies } from './dependencies.js';
import type { Draft, Part } from './draft.js';
import { sortIntoRounds } from './order.js';

/** Which changes are made, in what order, and why the others are not. */
export interface Schedule {
  rounds: Uint32Array[];
  /** By a change's number. Nothing for one that is made. */
  reasons: (string | undefined)[];
}

const waiting = 'it waits for a row that is listed, or for rows that wait for it';

/** Without a key, a changed row is a delete and an insert. Neither may be made if that would lose something. */
function refuseHalves(
  { groupOf }: Draft,
  outcomes: Schedule['reasons'],
  refused: Schedule['reasons'],
): boolean {
  const having = (action: string, onlyListed = false): Set<Part> => {
    const parts = new Set<Part>();
    for (const change of outcomes.keys()) {
      const group = groupOf(change);
      if (group.action === action && (!onlyListed || outcomes[change])) parts.add(group.part);
    }
    return parts;
  };
  const [deleting, inserting, failing] = [having('delete'), having('insert'), having('insert', true)];
  let hasMore = false;
  for (const change of outcomes.keys()) {
    const { part, action } = groupOf(change);
    if (part.target.key.length > 0 || outcomes[change] || !deleting.has(part) || !inserting.has(part))
      continue;
    if (part.target.losesColumns)
      refused[change] = 'without a key, replacing a row would lose the columns that are not compared';
    else if (action === 'delete' && failing.has(part))
      refused[change] = 'without a key, it may be the only version of a row that is listed';
    hasMore ||= refused[change] !== undefined;
  }
  return hasMore;
}

/** `whole` are the parts whose checks ran to their end. */
export async function schedule(draft: Draft, whole: Set<Part>, signal: AbortSignal): Promise<Schedule> {
  const { count, groupOf, parts } = draft;
  const claims = draft.claims();
  const keepsReferences = parts.some(({ target }) => target.repair.keepsReferences);
  const dependencies = claims
    ? await findDependencies(claims, keepsReferences, signal)
    : { earlier: [], later: [], refused: [] };
  const refused = Array.from({ length: count() }, (_, change) => {
    const { part, refusal } = groupOf(change);
    return whole.has(part) ? refusal : 'its check ended in an error';
  });
  for (const [change, reason] of dependencies.refused) refused[change] ??= reason;
  for (;;) {
    const rounds = sortIntoRounds(count(), dependencies, (change) => refused[change] !== undefined);
    const reasons: Schedule['reasons'] = refused.map((reason) => reason ?? waiting);
    for (const round of rounds) for (const change of round) reasons[change] = undefined;
    const hasKeyless = parts.some(({ target }) => target.key.length === 0);
    if (!hasKeyless || !refuseHalves(draft, reasons, refused)) return { rounds, reasons };
  }
}
