import { DqError, fields, type z } from '@dq/core';
import { parseAt } from '@dq/core/support';

/** Reads a flag's value with a schema, so that a mistake names the flag. */
export function parseFlag<T>(flag: string, schema: z.ZodType<T>, value: unknown): T | undefined {
  return value === undefined ? undefined : parseAt(`--${flag}`, schema, value);
}

/** Reads repeated `KEY=VALUE` flags. */
export function parsePairs(flag: string, pairs: string[] = []): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [key, value] = pair.split(/=(.*)/s);
      if (!key || value === undefined) throw new DqError(`--${flag} takes KEY=VALUE, not ${pair}.`);
      return [key.trim(), value];
    }),
  );
}

/** `--timeout`, in milliseconds. */
export const timeoutOf = ({ timeout }: { timeout?: string }): number | undefined =>
  parseFlag('timeout', fields.duration, timeout);

export function limitsOf(flags: { maxConnections?: string; maxRowsPerSecond?: string }): {
  maxConnections?: number;
  maxRowsPerSecond?: number;
} {
  return {
    maxConnections: parseFlag('max-connections', fields.positive, flags.maxConnections),
    maxRowsPerSecond: parseFlag('max-rows-per-second', fields.positive, flags.maxRowsPerSecond),
  };
}
