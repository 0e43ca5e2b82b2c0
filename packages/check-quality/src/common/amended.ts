import type { Outcome, Task } from '@dq/core';

/** The same work, with a last word on its outcome. */
export function amended(work: Task, amend: (outcome: Outcome) => Outcome): Task {
  return { ...work, judge: async (values) => amend(await work.judge(values)) };
}

export const withNote = (work: Task, note: string): Task =>
  amended(work, (outcome) => ({ ...outcome, message: outcome.message + note }));
