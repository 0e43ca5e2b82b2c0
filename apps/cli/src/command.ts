import type { ArgumentsCamelCase, Argv } from 'yargs';

export type ExitCode = 0 | 1 | 2;

export interface Command<Flags = unknown> {
  /** As yargs takes it: `run [suites..]`. */
  usage: string;
  aliases?: string[];
  /** At most 51 characters, to fit one line of `dq --help`. */
  summary: string;
  /** The place in `dq --help`. */
  order?: number;
  /** The tool whose command this is. `dq --help` gives only the names of such commands. */
  replaces?: string;
  flags(yargs: Argv): Argv<Flags>;
  /** Imports its action only when it runs. */
  run(flags: ArgumentsCamelCase<Flags>, signal: AbortSignal): Promise<ExitCode>;
}

type Listing = Omit<Command, 'flags' | 'run'>;

export interface CommandGroup extends Listing {
  examples: string[];
  commands(): Promise<Command[]>;
}

/** A command whose arguments yargs cannot read. It gets the whole command line, `--help` included. */
export interface RawCommand extends Omit<Listing, 'summary'> {
  claims(args: string[]): boolean;
  runRaw(args: string[], signal: AbortSignal): Promise<ExitCode>;
}

export const defineCommand = <Flags>(command: Command<Flags>): Command<Flags> => command;
