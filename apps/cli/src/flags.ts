import type { ArgumentsCamelCase, InferredOptionTypes } from 'yargs';

/** A flag that takes one value. Given twice, the last one counts. */
export function single(describe: string) {
  const coerce = (value: string | string[]): string => [value].flat().at(-1) ?? '';
  return { type: 'string', requiresArg: true, describe, coerce } as const;
}

/** A flag that takes one of some words, by default the first. Given twice, the last one counts. */
export function choice<const Word extends string>(describe: string, choices: [Word, ...Word[]]) {
  const [first] = choices;
  const coerce = (value: Word | Word[]): Word => (Array.isArray(value) ? (value.at(-1) ?? first) : value);
  return { choices, default: first, requiresArg: true, describe, coerce } as const;
}

/** For `check`: refuses a flag that means nothing without another. */
export function needs(flag: string, other: string): (given: Record<string, unknown>) => true | string {
  return (given) => given[flag] === undefined || given[other] !== undefined || `--${flag} needs --${other}`;
}

/** A flag that may be repeated. */
export function repeated(describe: string) {
  return { type: 'string', array: true, nargs: 1, describe } as const;
}

/** A flag that may be repeated, and whose values may be separated by commas. */
export function commaList(describe: string) {
  const coerce = (values: string[]): string[] =>
    values.flatMap((value) => value.split(',')).map((v) => v.trim());
  return { ...repeated(describe), coerce } as const;
}

const group = 'Run options:';

/** The flags of every command that runs a suite. */
export const runFlags = {
  format: { ...single('terminal (the default), json, or another reporter'), group },
  report: { ...repeated('Also write a report; the extension picks the format'), group },
  open: { type: 'boolean', describe: 'Open the first HTML report in a browser', group },
  'dry-run': { type: 'boolean', describe: 'Print the SQL instead of running it', group },
  'fail-on': { ...choice('With warn, a warning fails the run too', ['fail', 'warn']), group },
  redact: { ...commaList('Check these columns, and never show their values'), group },
  label: { ...repeated('Tag the run with KEY=VALUE'), group },
  timeout: { ...single('Cancel the run after a time, such as 90s or 10m'), group },
  verbose: { type: 'boolean', describe: 'Log each statement, and list every result', group },
} as const;

/** What a run may ask of each server. */
export const limitFlags = {
  'max-connections': { ...single('Connections to each server, for all tables; 4 by default'), group },
  'max-rows-per-second': { ...single('Read rows from each server no faster than this'), group },
} as const;

/** The flags of every command that builds a suite from its arguments. */
export const buildFlags = {
  ...runFlags,
  save: { ...single('Write the suite to a file instead of running it'), group },
} as const;

export type RunFlags = Partial<ArgumentsCamelCase<InferredOptionTypes<typeof runFlags>>>;
export type BuildFlags = RunFlags & { save?: string };

export const contractFlags = {
  server: { ...single("Use this one of a data contract's servers"), conflicts: 'connection' },
  connection: single("Replace a data contract's server with this URL, path or connection"),
} as const;
