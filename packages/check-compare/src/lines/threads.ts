import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { abortable, present, returnChunk, type Scratch } from '@dq/core/support';
import { type Both, both, sides } from '@dq/equality';
import { type BirpcReturn, createBirpc } from 'birpc';
import { eachCountedLine } from './cursor.js';
import type { EqualRowSample } from './equal-rows.js';
import type { Matcher } from './matcher.js';
import type { Pairing } from './pairs.js';
import type { Feeder, Thread } from './worker.js';

const workerFile = new URL('./worker.js', import.meta.url);
const windowBytes = 1 << 19;

interface Running {
  worker: Worker;
  thread: BirpcReturn<Thread, Feeder>;
  jobs: number;
  /** Windows that no job is using. */
  windows: Both<SharedArrayBuffer>[];
}

interface Job {
  feeds: Both<AsyncGenerator<number>>;
  onProgress?(lines: number): void;
  /** Takes an export's error, which would lose its class on the way through the thread. */
  fail(error: unknown): never;
}

/** Each step puts an export's next bytes into `window`, and yields how many they are. */
async function* feed(chunks: AsyncIterable<Buffer>, window: SharedArrayBuffer): AsyncGenerator<number> {
  const into = Buffer.from(window);
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += into.length) yield chunk.copy(into, 0, at);
    returnChunk(chunk);
  }
}

/** A matcher that gives each call to one of up to `maxThreads` threads. The exports are still read on this one. */
export function createThreadedMatcher(
  scratch: Scratch,
  equalRows: EqualRowSample,
  maxThreads: number,
  pairing?: Pairing,
): Matcher & { close(): Promise<unknown> } {
  const running: Running[] = [];
  const jobs = new Map<number, Job>();
  let lastJob = 0;

  const feeder: Feeder = {
    async fill(id, side, lines) {
      const { feeds, onProgress, fail } = present(jobs.get(id));
      onProgress?.(lines);
      const next = await feeds[side].next().catch(fail);
      return next.done ? 0 : next.value;
    },
  };

  function start(): Running {
    const workerData = { prefix: scratch.path(), keySize: pairing?.keySize ?? 0 };
    // Flags such as --input-type are for the host's own entry point.
    const worker = new Worker(workerFile, { workerData, execArgv: [] });
    const thread = createBirpc<Thread, Feeder>(feeder, {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.on('message', listener),
      timeout: -1,
    });
    worker.on('error', (error: Error) => thread.$close(error));
    worker.on('exit', () => thread.$close(new Error('A thread that matched rows has ended.')));
    const started = { worker, thread, jobs: 0, windows: [] };
    running.push(started);
    return started;
  }

  function leastBusy(): Running {
    const [best] = running.toSorted((a, b) => a.jobs - b.jobs);
    return best && (best.jobs === 0 || running.length >= maxThreads) ? best : start();
  }

  return {
    async match(exports, onProgress) {
      const chosen = leastBusy();
      const windows = chosen.windows.pop() ?? both(() => new SharedArrayBuffer(windowBytes));
      const feeds = both((side) => feed(exports[side], windows[side]));
      const failure = new AbortController();
      const fail = (error: unknown): never => {
        failure.abort(error);
        throw new Error('An export failed.');
      };
      const id = ++lastJob;
      jobs.set(id, { feeds, onProgress, fail });
      chosen.jobs++;
      try {
        const matched = await abortable(chosen.thread.match(id, windows), failure.signal);
        chosen.windows.push(windows);
        return matched;
      } finally {
        chosen.jobs--;
        jobs.delete(id);
        for (const side of sides) feeds[side].return(0).catch(() => {});
      }
    },
    async finish(rest, signal) {
      const files = await Promise.all(running.map(({ thread }) => thread.unload()));
      const partitions = (files[0] ?? []).map((_, i) => files.flatMap((own) => own[i] ?? []));
      const settling = running.map(({ thread }, n) =>
        thread.settle(partitions.filter((_, i) => i % running.length === n)),
      );
      for (const settled of await abortable(Promise.all(settling), signal)) {
        for (const side of sides) await eachCountedLine(createReadStream(settled[side]), rest[side].add);
        if (pairing && settled.pairs)
          await eachCountedLine(createReadStream(settled.pairs), pairing.pairs.add);
        const sample = Buffer.from(settled.sample);
        await eachCountedLine(Readable.from([sample]), (_, ...line) => equalRows.offerLine(...line));
      }
    },
    close: () => Promise.all(running.map(({ worker }) => worker.terminate())),
  };
}
