import { defineReporter, type Reporter, type Run } from '@dq/core';
import { type Options, options } from './options.js';
import { jsonPayload, slackPayload, teamsPayload } from './payloads.js';
import { post } from './post.js';
import { isWanted } from './when.js';

function webhook(
  type: string,
  description: string,
  payload: (run: Run, options: Options) => object,
): Reporter<Options> {
  return defineReporter({
    type,
    description,
    options,
    needsHistory: ({ when }) => when === 'change',
    async deliver(run, given, { signal }) {
      if (isWanted(run, given)) await post(payload(run, given), given, signal);
    },
  });
}

export default [
  webhook('webhook', 'Posts the verdicts as JSON', jsonPayload),
  webhook('slack', 'Posts the verdict and what failed to Slack', slackPayload),
  webhook('teams', 'Posts the verdict and what failed to Microsoft Teams', teamsPayload),
] as const;
