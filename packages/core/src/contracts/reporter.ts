import type { z } from 'zod';
import type { Run } from './result.js';
import type { Database } from './table.js';

/** Where rendered text is going. */
export interface Display {
  colour: boolean;
  width: number;
  verbose: boolean;
}

export interface DeliveryContext {
  /** Relative paths start here. */
  folder: string;
  signal: AbortSignal;
  /** Opens one of the suite's connections for writing, by default its only one. The runner closes it. */
  connect(name?: string): Promise<Database>;
}

/** Shows a finished run. It has `render`, to make a document, or `deliver`, to send the run somewhere. */
export interface Reporter<Options = unknown> {
  kind: 'reporter';
  type: string;
  /** Other type names, and the file extensions, with their dot, that choose this reporter. */
  aliases?: string[];
  description: string;
  /** The reporter's own keys, as a strict object. `path` is the runner's. */
  options: z.ZodType<Options>;
  /** True where it goes by each result's `previous`. A suite that keeps no history is then refused. */
  needsHistory?(options: Options): boolean;
  render?(run: Run, options: Options, display: Display): string | Uint8Array | Promise<string | Uint8Array>;
  deliver?(run: Run, options: Options, context: DeliveryContext): Promise<void>;
}

export function defineReporter<Options>(reporter: Omit<Reporter<Options>, 'kind'>): Reporter<Options> {
  return { kind: 'reporter', ...reporter };
}
