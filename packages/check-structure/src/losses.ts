import { defineOutput, namesNote, type Outcome, type OutputKind, type ScopeNote } from '@dq/core';
import { groupBy, plural } from '@dq/core/support';

/** Something that the source declares, and that the target lacks or has in a weaker form. */
export interface Loss {
  status: 'fail' | 'warn';
  /** Such as `foreign key`. */
  object: string;
  /** Its columns, or else its name. */
  on: string;
  problem: string;
  /** A statement for the target that mends it. */
  mend?: string;
}

export const lossesOutput: OutputKind<Loss[]> = defineOutput('structure/losses');

/** What became of one object: it was found, lost, or could not be judged. */
export type Fate = { found: true } | { loss: Loss } | { unjudged: string; reason: string };

export const found: Fate = { found: true };

export const lost = (status: Loss['status'], object: string, on: string, problem = 'missing'): Fate => ({
  loss: { status, object, on, problem },
});

/** `passed` words a result with no loss, given how many objects were found. */
export function outcomeOf(
  fates: Fate[],
  passed: (count: number) => string,
  scope: ScopeNote[] = [],
): Outcome {
  const all = fates.flatMap((fate) => ('loss' in fate ? fate.loss : []));
  const failures = all.filter(({ status }) => status === 'fail');
  const losses = [...failures, ...all.filter(({ status }) => status === 'warn')];
  const unjudged = fates.flatMap((fate) => ('unjudged' in fate ? fate : []));
  const notes = [...groupBy(unjudged, ({ reason }) => reason)].flatMap(([reason, own]) =>
    namesNote(
      'left_out',
      'structure',
      own.map((each) => each.unjudged),
      reason,
    ),
  );
  const foundCount = fates.filter((fate) => 'found' in fate).length;
  const common = {
    brief: { about: 'structure' as const },
    measure: String(losses.length),
    details: { found: foundCount, lost: failures.length, warnings: losses.length - failures.length },
    scope: [...scope, ...notes],
    outputs: [lossesOutput.of(losses)],
  };
  const [first, ...rest] = losses;
  if (!first && foundCount === 0 && unjudged.length > 0)
    return { ...common, status: 'skipped', message: 'Nothing could be compared. The scope says why.' };
  if (!first) return { ...common, status: 'pass', message: passed(foundCount) };
  const more = rest.length ? `, and ${plural(rest.length, 'more difference')}` : '';
  const mends = losses.flatMap(({ mend }) => (mend ? ` Mend it with: ${mend};` : []));
  const rows = losses.map(({ status, object, on, problem }) => [status, object, on, problem]);
  const columns = ['status', 'object', 'on', 'in the target'];
  return {
    ...common,
    status: first.status,
    brief: { ...common.brief, reason: `${first.object} ${first.on}: ${first.problem}${more}` },
    message: `The target's ${first.object} ${first.on} is ${first.problem}${more}.${mends.join('')}`,
    findings: rest.length ? [{ id: 'losses', title: 'Structure', columns, rows, row_values: false }] : [],
  };
}
