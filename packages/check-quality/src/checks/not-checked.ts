import { defineCheck, task, z } from '@dq/core';

export const notChecked = defineCheck({
  type: 'not_checked',
  redacts: true,
  description: 'Stands for a rule that dq cannot run, so that every run says so',
  options: z.strictObject({ rule: z.string().min(1), reason: z.string().min(1) }),
  needsRows: () => false,
  plan: ({ rule, reason }) =>
    task({
      measures: {},
      judge: () => ({
        status: 'skipped',
        message: `Not checked: ${reason}.`,
        scope: [
          {
            kind: 'left_out',
            object: 'check',
            names: [rule],
            reason,
            text: `${rule} not checked (${reason})`,
          },
        ],
      }),
    }),
});
