import type { Outcome } from '../contracts/check.js';

/** A plugin in JavaScript may return anything. */
export function requireVerdict(outcome: Outcome | undefined): void {
  if (outcome && ['pass', 'warn', 'fail', 'skipped'].includes(outcome.status)) return;
  throw new Error('The check gave no verdict. Its judge must return a status: pass, warn, fail or skipped.');
}
