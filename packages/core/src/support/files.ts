import { existsSync, mkdirSync } from 'node:fs';
import { access, chmod, constants, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { DqError, messageOf, temporaryVariable } from './errors.js';
import { removeQuietly, temporaryPath } from './leftovers.js';

const temporary = new Set<string>();

function removeAll(): void {
  for (const path of temporary) remove(path);
}

function remove(path: string): void {
  removeQuietly(path);
  // Windows keeps a folder while a file in it is still being closed. It is tried again at exit.
  if (existsSync(path)) return;
  temporary.delete(path);
  if (temporary.size === 0) process.off('exit', removeAll);
}

/** Marks a path for removal at exit, should the process end before its owner cleans up. */
function track(path: string): string {
  if (temporary.size === 0) process.on('exit', removeAll);
  temporary.add(path);
  return path;
}

/** Windows neither replaces nor removes a file that another program has open. */
const isHeldOpen = (error: unknown): boolean =>
  process.platform === 'win32' && /^E(BUSY|PERM): .*, (rename|unlink) /.test(messageOf(error));

const heldFileWaitMs = 2000;

/** A virus scanner holds each new file for a moment. */
async function whenReleased(change: () => Promise<void>): Promise<void> {
  for (const deadline = Date.now() + heldFileWaitMs; ; await setTimeout(100)) {
    try {
      return await change();
    } catch (error) {
      if (!isHeldOpen(error) || Date.now() > deadline) throw error;
    }
  }
}

/** Why a write into `folder` failed. DuckDB gives the system's words without their code. */
function causeOf(error: unknown, folder: string): string {
  const message = messageOf(error);
  if (isHeldOpen(error)) return 'it is read-only, or open in another program. Close it, and try again.';
  if (/\bEACCES:|: Permission denied|: Access is denied/.test(message))
    return `this user may not write to ${folder}.`;
  if (/\bEROFS:|: Read-only file system/.test(message)) return `${folder} is on a read-only file system.`;
  if (error instanceof Error && 'code' in error && error.code === 'ENOSPC')
    return 'a disk is full. Free some space.';
  return message.replace(/\.?$/, '.');
}

function makePrivateFolder(): string {
  const folder = temporaryPath(tmpdir(), 'dq-');
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    throw new DqError(
      `Cannot make a temporary folder: ${causeOf(error, tmpdir())} Set ${temporaryVariable} to a folder that can be written to.`,
      { cause: error },
    );
  }
  return track(folder);
}

export interface Scratch {
  /** A new path in a private temporary folder. */
  path(suffix?: string): string;
  remove(): void;
}

/** The folder is made on first use. */
export function createScratch(): Scratch {
  let folder: string | undefined;
  let count = 0;
  return {
    path(suffix = '') {
      folder ??= makePrivateFolder();
      return join(folder, `${count++}${suffix}`);
    },
    remove: () => void (folder && remove(folder)),
  };
}

/**
 * Has `write` fill a temporary file beside `path`, then renames it, so that `path` is never half written.
 * A link is followed, and a file that is replaced keeps its permissions unless `mode` gives others.
 */
export async function replaceFile(
  path: string,
  write: (temporaryPath: string) => Promise<void>,
  mode?: number,
): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) throw new DqError(`Cannot write ${path}: it is not a regular file.`);
  const file = existing ? await realpath(path) : resolve(path);
  const folder = dirname(file);
  const draft = track(temporaryPath(folder, '.dq-'));
  try {
    await mkdir(folder, { recursive: true });
    await write(draft);
    // Some file systems have no permissions to set.
    if (existing) await chmod(draft, mode ?? existing.mode & 0o777).catch(() => {});
    await whenReleased(() => rename(draft, file));
  } catch (error) {
    throw new DqError(`Cannot write ${path}: ${causeOf(error, folder).replaceAll(draft, path)}`, {
      cause: error,
    });
  } finally {
    remove(draft);
  }
}

/** Removes what an earlier run wrote, so that it cannot pass for this run's. */
export async function removeOutput(path: string): Promise<void> {
  await whenReleased(() => rm(path, { force: true })).catch((cause: unknown) => {
    throw new DqError(`Cannot write ${path}: ${causeOf(cause, dirname(path))}`, { cause });
  });
}

/** Finds out before long work, and not at its end, that its output could not be written. */
export async function requireWritable(path: string): Promise<void> {
  const folder = dirname(path);
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new DqError(`Cannot write ${path}: ${causeOf(error, folder)}`, { cause: error });
  }
}

export function saveFile(path: string, content: string | Uint8Array, mode?: number): Promise<void> {
  return replaceFile(path, (draft) => writeFile(draft, content, { mode }), mode);
}
