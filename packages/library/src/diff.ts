import { once } from 'node:events';
import type { Difference, DifferenceOptions } from '@dq/check-compare';
import { DqError, type SuiteInput } from '@dq/core';
import { parseSuite, runSuites, type Suite } from '@dq/core/host';
import { linkedController, parseAt, redactedError } from '@dq/core/support';
import type { CallOptions } from './options.js';
import { type Connection, loading } from './suite.js';

export type { Difference };

/** A connection that has one table, or a table or query in one. */
export type Side =
  string | { connection: Connection; table?: string; query?: string; where?: string | string[] };

type DiffOptions = DifferenceOptions &
  CallOptions &
  Pick<SuiteInput, 'redact' | 'max_connections' | 'max_rows_per_second'>;

async function suiteOf(
  source: Side,
  target: Side,
  { folder, env, redact, max_connections, max_rows_per_second, ...own }: DiffOptions,
): Promise<Suite> {
  const { default: checks } = await import('@dq/check-compare');
  for (const { type, options } of checks) if (type === 'rows_match') parseAt<unknown>('', options, own);
  const from = typeof source === 'string' ? { connection: source } : source;
  const to = typeof target === 'string' ? { connection: target } : target;
  // Two tables of one connection can be joined in its engine.
  const other = JSON.stringify(from.connection) === JSON.stringify(to.connection) ? 'source' : 'target';
  const check = { ...own, type: 'rows_match', target: { ...to, connection: other } };
  const input = {
    connections: { source: from.connection, [other]: to.connection },
    samples: 0,
    redact,
    max_connections,
    max_rows_per_second,
    tables: [{ ...from, connection: 'source', checks: [check] }],
  };
  return parseSuite(input, { ...loading, env, folder });
}

/**
 * Yields each row that differs, without holding them in memory. It takes the options of `rows_match`, and
 * throws where that would fail for another reason: a column on one side only, or a key that repeats.
 *
 * @example for await (const { kind, key } of diff('old.csv', 'new.csv', { key: ['id'] })) console.log(kind, key);
 */
export async function* diff(
  source: Side,
  target: Side,
  { signal, ...options }: DiffOptions = {},
): AsyncGenerator<Difference> {
  if ('fix_sql' in options) throw new DqError('diff() only yields rows. Use compare() for fix_sql.');
  const suite = await suiteOf(source, target, options);
  const { differencesOutput } = await import('@dq/check-compare');
  const controller = linkedController(signal);
  let handOver: (differences: AsyncIterable<Difference>) => void;
  const handedOver = new Promise<AsyncIterable<Difference>>((resolve) => {
    handOver = resolve;
  });
  const running = runSuites([suite], {
    signal: controller.signal,
    // The check keeps its differences open until the loop has ended.
    async onRows(output) {
      const differences = differencesOutput.read(output);
      if (!differences || controller.signal.aborted) return;
      handOver(differences);
      await once(controller.signal, 'abort');
    },
  });
  const endedEarly = running.then(({ results }) => Promise.reject(new DqError(results[0]?.message)));
  try {
    yield* await Promise.race([handedOver, endedEarly]);
    signal?.throwIfAborted();
  } catch (error) {
    signal?.throwIfAborted();
    throw redactedError(error, suite.secrets);
  } finally {
    controller.abort();
    controller.release();
    await Promise.allSettled([running]);
  }
}
