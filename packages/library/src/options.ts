import { type SuiteInput, z } from '@dq/core';
import { type RunOptions as RunnerOptions, type Selection, variablesSchema } from '@dq/core/host';
import { parseAt } from '@dq/core/support';

/** What every call of the library takes. */
export interface CallOptions {
  /** Where relative paths and plugins resolve from. The default is the working folder. */
  folder?: string;
  /** What `${NAME}` reads. The default is `process.env`. */
  env?: NodeJS.ProcessEnv;
  /** Cancels the running statements. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** What `run` and `compare` both take. */
export interface SharedOptions
  extends CallOptions,
    Pick<RunnerOptions, 'timeout' | 'labels' | 'failOn' | 'dryRun' | 'onProgress' | 'onResult'> {
  /** Gets a line for each result and each warning. */
  logger?(line: string): void;
  /** Also gives `logger` each SQL statement, and the stack of each error. */
  verbose?: boolean;
}

export interface RunOptions
  extends SharedOptions,
    Pick<RunnerOptions, 'taskTs' | 'variables' | 'failedRows' | 'split' | 'redact'>,
    Selection {
  /** For a data contract: the name of one of its servers. */
  server?: string;
  /** For a data contract: replaces its server. */
  connection?: SuiteInput['connections'][string];
}

const anything = z.unknown();

export const sharedKeys = {
  ...{ env: anything, signal: anything, logger: anything, onProgress: anything, onResult: anything },
  folder: z.string(),
  verbose: z.boolean(),
  dryRun: z.boolean(),
  failOn: z.enum(['fail', 'warn']),
  timeout: z.number({ error: 'Expected a number of milliseconds.' }).nonnegative(),
  labels: z.record(z.string(), z.string()),
} satisfies Record<keyof SharedOptions, z.ZodType>;

export const runKeys = {
  ...sharedKeys,
  taskTs: anything,
  select: z.array(z.string()),
  exclude: z.array(z.string()),
  server: z.string(),
  connection: anything,
  redact: z.array(z.string()),
  variables: variablesSchema,
  split: z.string().min(1),
  failedRows: z.strictObject({ folder: z.string(), format: z.enum(['csv', 'jsonl', 'parquet']).optional() }),
} satisfies Record<keyof RunOptions, z.ZodType>;

/** JavaScript has no compiler to catch `task_ts` for `taskTs`, which would check another day's rows. */
export function checkOptions(keys: Record<string, z.ZodType>, options: CallOptions): void {
  parseAt('', z.object({ options: z.strictObject(keys).partial() }), { options });
  options.signal?.throwIfAborted();
}
