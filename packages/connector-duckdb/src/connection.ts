import { existsSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type ConnectContext, type Connection, DqError } from '@dq/core';
import { fileRevision } from '@dq/core/connector';
import { fileIdentity, messageOf } from '@dq/core/support';
import { createCatalog } from './catalog.js';
import { type Engine, openEngine } from './engine.js';
import { DiskFull } from './errors.js';
import type { Options } from './options.js';
import { createPathGuard } from './path-guard.js';
import { createStructure } from './structure.js';

const longestWait = 30_000;
/** DuckDB's words on Unix, and on Windows. */
const heldByAnother = /Could not set lock|being used by another process|File is already open in/;

/** One process at a time can write to a file, so runs that end together take turns. */
async function openToWrite(path: string, signal: AbortSignal): Promise<Engine> {
  for (const deadline = Date.now() + longestWait; ; await setTimeout(100, undefined, { signal })) {
    const isNew = !existsSync(path);
    try {
      return await openEngine({ path });
    } catch (error) {
      // Half of a new file's header could never be opened again.
      const unwritten = error instanceof DiskFull || /Could not write file/.test(messageOf(error));
      if (isNew && unwritten) rmSync(path, { force: true });
      if (!heldByAnother.test(messageOf(error)) || Date.now() > deadline) throw error;
    }
  }
}

export async function connect(
  options: Options,
  { folder, writable, signal }: ConnectContext,
): Promise<Connection> {
  const path = options.path === ':memory:' ? undefined : resolve(folder, options.path);
  if (path && !writable && !existsSync(path)) throw new DqError(`${path} does not exist.`);
  // A file that is open read-only cannot change, so every statement already sees one snapshot.
  const engine = await (path && writable
    ? openToWrite(path, signal)
    : openEngine({ path, readOnly: path !== undefined }));
  const fix = 'Check the file through a connection of its own, which reads it exactly.';
  const hasDefinitions = path !== undefined && !writable;
  const guard = createPathGuard(engine, { fix, hasDefinitions, followsCalls: engine.definesParquet }, signal);
  return {
    ...createCatalog(engine, path && (await fileIdentity(path))),
    revision: path && fileRevision(path, `${path}.wal`),
    structure: createStructure(engine),
    origin: { engine: 'DuckDB', version: engine.version },
    async query(statement, stop) {
      await guard(statement);
      return engine.query(statement, stop);
    },
    async *export(statement, stop) {
      await guard(statement);
      yield* engine.export(statement, stop);
    },
    write: (statements, signal) => engine.execute(['BEGIN', ...statements, 'COMMIT'], signal),
    close: engine.close,
  };
}
