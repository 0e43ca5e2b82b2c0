/** An entry of a suite's `checks`, as an importer writes it. */
export interface CheckInput {
  type: string;
  [option: string]: unknown;
}

/** Stands for a rule that an importer cannot carry over, so that every run names it. */
export const notChecked = (rule: string, reason: string): CheckInput => ({
  type: 'not_checked',
  name: rule,
  rule,
  reason,
});
