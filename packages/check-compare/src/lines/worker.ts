// The entry point of a matching thread. See `threads.ts`.

import { parentPort, workerData } from 'node:worker_threads';
import { DqError } from '@dq/core';
import { messageOf, present } from '@dq/core/support';
import { type Both, both, type Side } from '@dq/equality';
import { createBirpc } from 'birpc';
import { createEqualRowSample } from './equal-rows.js';
import { createLineFile } from './line-file.js';
import { createMatcher, type Matched } from './matcher.js';
import { pairingOf } from './pairs.js';

/** What a thread asks of the main one. */
export interface Feeder {
  /** Puts an export's next bytes into its window, and says how many they are: 0 at its end. */
  fill(job: number, side: Side, linesSoFar: number): Promise<number>;
}

export interface Thread {
  match(job: number, windows: Both<SharedArrayBuffer>): Promise<Matched>;
  unload(): Promise<(string | undefined)[]>;
  /** Gives a file of counted lines for each side, one of pairs, and its sample of the equal rows. */
  settle(partitions: string[][]): Promise<Both<string> & { pairs?: string; sample: Uint8Array }>;
}

const port = present(parentPort);
const { prefix, keySize }: { prefix: string; keySize: number } = workerData;
let files = 0;
const scratch = { path: (): string => `${prefix}-${files++}` };
const equalRows = createEqualRowSample();
/** Half of what the main thread would hold, since there are several threads. */
const capacity = 8 << 20;
const pairing = pairingOf(keySize, scratch);
const matcher = createMatcher(scratch, equalRows, { capacity, pairing });

/** An error loses its `code` between threads, so it is worded here. */
async function worded<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new DqError(messageOf(cause), { cause });
  }
}

const thread: Thread = {
  match(job, windows) {
    let lines = 0;
    // A cursor keeps nothing of a chunk once it asks for the next.
    async function* read(side: Side): AsyncGenerator<Buffer> {
      for (
        let size = await feeder.fill(job, side, lines);
        size > 0;
        size = await feeder.fill(job, side, lines)
      )
        yield Buffer.from(windows[side], 0, size);
    }
    return worded(() =>
      matcher.match(both(read), (count) => {
        lines = count;
      }),
    );
  },
  unload: () => worded(matcher.unload),
  settle: (partitions) =>
    worded(async () => {
      const rest = both(() => createLineFile(scratch));
      await matcher.settle(partitions, rest);
      return {
        ...both((side) => rest[side].finish()),
        pairs: pairing?.pairs.finish(),
        sample: equalRows.lines(),
      };
    }),
};

const feeder = createBirpc<Feeder, Thread>(thread, {
  post: (message) => port.postMessage(message),
  on: (listener) => port.on('message', listener),
  timeout: -1,
});
