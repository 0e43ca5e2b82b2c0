import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { type Cell, DqError, encodeRows, type Link } from '@dq/core';
import { messageOf } from '@dq/core/support';
import { createBirpc } from 'birpc';
import type { Engine, OpenRequest } from './engine/main.js';

const engineFile = fileURLToPath(new URL('../dist/engine.js', import.meta.url));

function explain(error: unknown, path: string): string {
  const message = messageOf(error);
  if (/not a database/.test(message)) return `${path} is not a SQLite database, or it is encrypted.`;
  if (/database is locked/.test(message))
    return `${path} is locked by a program that writes to it. Try again later, or check a copy.`;
  if (/unable to open database|readonly database/.test(message))
    return `${path} cannot be opened: ${message}. SQLite may need to write beside it. If nothing changes the file, add ?immutable=true.`;
  return message;
}

/** A session in a process of its own, since the driver blocks its thread and cannot interrupt a statement. */
export async function openLink(request: OpenRequest): Promise<Link> {
  // Flags such as --input-type are for the host's own entry point.
  const child = fork(engineFile, {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const engine = createBirpc<Engine>(
    {},
    {
      post: (message) => child.send(message),
      on: (listener) => child.on('message', listener),
      timeout: -1,
    },
  );
  const ended = new Promise<void>((resolve) => {
    const end = (reason: unknown): void => {
      engine.$close(new DqError(`The process that runs SQLite has ended: ${messageOf(reason)}`));
      resolve();
    };
    child.on('error', end).on('exit', (code, signal) => end(signal ?? `exit code ${code}`));
  });
  let isBusy = false;
  async function call<T>(reply: Promise<T>): Promise<T> {
    isBusy = true;
    return reply.finally(() => {
      isBusy = false;
    });
  }
  async function close(): Promise<void> {
    // An idle process closes the file first, which lets SQLite remove its own files.
    if (isBusy || !child.connected) child.kill('SIGKILL');
    else child.disconnect();
    await ended;
  }

  await engine.open(request).catch(async (error: unknown) => {
    await close();
    throw new DqError(explain(error, request.path), { cause: error });
  });
  return {
    async begin(access) {
      await call(engine.run(access === 'write' ? 'BEGIN IMMEDIATE' : 'BEGIN'));
      return String(child.pid);
    },
    async query(statement) {
      const header = await call(engine.start(statement));
      const batches: string[] = [];
      for (let rows = await call(engine.next()); rows; rows = await call(engine.next())) batches.push(rows);
      return { ...header, rows: batches.flatMap(decodeBatch) };
    },
    async *export(statement) {
      await call(engine.start(statement));
      // The next batch is read while this one is used.
      let coming = call(engine.next());
      for (let batch = await coming; batch; batch = await coming) {
        coming = call(engine.next());
        coming.catch(() => {});
        yield encodeRows(decodeBatch(batch));
      }
    },
    end: (commit) => call(engine.run(commit ? 'COMMIT' : 'ROLLBACK')),
    // Closing a link stops its statement.
    cancel: async () => {},
    close,
  };
}

const decodeBatch = (json: string): Cell[][] => JSON.parse(json);
