import { type ConnectContext, DqError, type z } from '@dq/core';
import { silenceMs, withTimeLimit } from '@dq/core/connector';
import { LinkError, messageOf } from '@dq/core/support';
import pRetry, { type Options as RetryOptions } from 'p-retry';
import { explain, RequestError } from './errors.js';
import type { Options } from './options.js';
import { createClient } from './sign-in.js';

/** The SDK has no time limit of its own. */
const maxRequestMs = 2 * silenceMs;
export const retrying: RetryOptions = { retries: 4, minTimeout: silenceMs / 90, randomize: true };

/** How long the server may hold a request for a job that has not finished. */
export const pollMs: number = Math.round(silenceMs / 3);

interface Call<Answer> {
  /** What follows `projects/`. */
  path: string[];
  query?: Record<string, string | number | boolean | undefined>;
  /** Makes it a POST. */
  body?: object;
  answer: z.ZodType<Answer>;
  /** Hears of each failure, and throws if a retry is of no use. */
  onFailure?(error: unknown): Promise<void>;
}

export interface Api {
  /** Where a table is when its name leaves the project out. */
  project: string;
  /** Every call must be safe to repeat. */
  call<Answer>(call: Call<Answer>, signal: AbortSignal): Promise<Answer>;
}

const isTransient = (error: unknown): error is RequestError =>
  error instanceof RequestError && error.transient;

/** Calls the REST API through the SDK, which signs each request. Retries are few, and each has a time limit. */
export async function openApi(options: Options, { folder }: ConnectContext): Promise<Api> {
  const { client, project } = await createClient(options, folder);
  let lost: RequestError | undefined;

  async function send({ path, query = {}, body }: Call<unknown>, signal: AbortSignal): Promise<unknown> {
    const request = {
      method: body ? 'POST' : 'GET',
      uri: `${client.apiEndpoint}/bigquery/v2/projects/${path.map(encodeURIComponent).join('/')}`,
      qs: Object.fromEntries(Object.entries(query).filter(([, value]) => value !== undefined)),
      // The SDK replaces `{{projectId}}` in any text that it can see, a user's SQL included.
      json: body && { toJSON: () => body },
    };
    const reply = new Promise((done, fail) => {
      client.request(request, (error, answer) => (error ? fail(explain(error)) : done(answer)));
    });
    const stalled = (): RequestError => {
      lost = new RequestError(
        'The connection stalled: BigQuery sends nothing. Check the network, and run again.',
      );
      return lost;
    };
    return withTimeLimit(() => reply, maxRequestMs, stalled, signal);
  }

  return {
    project,
    async call(call, signal) {
      const answer = await pRetry(
        // Once BigQuery is given up on, each later statement would only wait as long again.
        () => (lost ? Promise.reject(lost) : send(call, signal)),
        {
          ...retrying,
          signal,
          onFailedAttempt: ({ error }) => call.onFailure?.(error),
          shouldRetry: ({ error }) => error !== lost && isTransient(error),
        },
      ).catch((error: unknown) => {
        if (isTransient(error) && (error.status ?? 429) === 429) lost = error;
        const linkFailed = isTransient(error) || (lost !== undefined && error === lost);
        throw linkFailed ? new LinkError(messageOf(error), { cause: error }) : error;
      });
      const parsed = call.answer.safeParse(answer);
      if (parsed.success) return parsed.data;
      throw new DqError("The answer is not BigQuery's. Check `endpoint`, and any proxy.", {
        cause: parsed.error,
      });
    },
  };
}
