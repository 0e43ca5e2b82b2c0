import fs from 'node:fs';
import { open, readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { DqError } from '@dq/core';
import { fileRevision } from '@dq/core/connector';
import { fileIdentity, suggest } from '@dq/core/support';
import {
  groupIntoTables,
  isMatchable,
  isPattern,
  nameOfPattern,
  onlyWildcards,
  passedOverNote,
} from './grouping.js';
import type { Options } from './options.js';
import { type DataFile, type FileTable, formatOf, type Listing, stemOf } from './store.js';
import { findLoggedTables, logsAbove } from './table-logs.js';

const withSlashes = (path: string): string => path.replaceAll(sep, '/');

export function localFile(path: string): DataFile {
  return {
    name: withSlashes(path),
    identity: () => fileIdentity(path),
    revision: () => fileRevision(path),
    size: async () => (await stat(path)).size,
    async slice(start, end) {
      const handle = await open(path);
      const read = handle.read(new Uint8Array(end - start), 0, end - start, start);
      return (await read.finally(() => handle.close())).buffer;
    },
    localPath: async () => path,
  };
}

/** The library would pass over a link that leads nowhere. Listed as a file, it is an error when it is read. */
function withBrokenLink(entry: fs.Dirent | string, folder: string): fs.Dirent | string {
  if (typeof entry === 'string' || !entry.isSymbolicLink() || fs.existsSync(join(folder, entry.name)))
    return entry;
  return Object.assign(entry, { isSymbolicLink: () => false, isFile: () => true });
}

/** The name of a folder that is not searched, and might hold data. */
const unsearchedName = (entry: fs.Dirent | string): string[] =>
  typeof entry !== 'string' && entry.isDirectory() && /^(\.(?!git$)|node_modules$)/.test(entry.name)
    ? [entry.name]
    : [];

/**
 * The files that match, and the hidden folders on the way, each with a final slash. A folder that cannot be read is
 * an error, where the library would pass over it.
 */
async function listFiles(patterns: string[], cwd: string): Promise<{ paths: string[]; hidden: string[] }> {
  const { glob } = await import('tinyglobby');
  let denied: string | undefined;
  const hidden: string[] = [];
  const watched = new Proxy(fs.readdir, {
    apply: (list, _, [path, options, done]) =>
      list(path, options, (error, entries) => {
        if (error && !['ENOENT', 'ENOTDIR'].includes(error.code ?? '')) denied ??= error.message;
        for (const name of entries?.flatMap(unsearchedName) ?? [])
          hidden.push(`${withSlashes(relative(cwd, join(path, name)))}/`);
        done(
          error,
          entries?.map((entry) => withBrokenLink(entry, path)),
        );
      }),
  });
  const ignore = ['**/node_modules', '**/lost+found'];
  const paths = await glob(patterns, {
    cwd,
    ignore,
    expandDirectories: false,
    caseSensitiveMatch: process.platform !== 'win32',
    fs: { readdir: watched },
  });
  if (denied) throw new DqError(`Cannot list all the files: ${denied}.`);
  const outermost = hidden.filter(
    (path) => !hidden.some((other) => other !== path && path.startsWith(other)),
  );
  return { paths: paths.sort(), hidden: outermost.sort() };
}

/** The library is given only what follows the plain folders, since it cannot reach another drive or a share. */
async function listMatches(pattern: string, folder: string): Promise<string[]> {
  const plainFolders = /^[^*?[{\\]*\//.exec(pattern)?.[0] ?? '';
  const start = resolve(folder, plainFolders);
  const { paths } = await listFiles([onlyWildcards(pattern.slice(plainFolders.length))], start);
  return paths.map((name) => withSlashes(relative(folder, join(start, name))));
}

/** A pattern, or a partition's folder, does not show the log of the table that it is part of. */
async function withLogFaults(tables: FileTable[]): Promise<FileTable[]> {
  const namesOf = ({ files }: FileTable): string[] => files.map(({ name }) => name);
  const logged = findLoggedTables(await logsAbove(tables.flatMap(namesOf)));
  return tables.map((table) => ({
    ...table,
    fault: table.fault ?? namesOf(table).map(logged).find(Boolean),
  }));
}

/** Uses slashes on Windows too, since a pattern takes a backslash for an escape. */
export const withHome = (path: string): string =>
  withSlashes(path).replace(/^~(?=\/)/, () => withSlashes(homedir()));

/** The tables at a path, which is a file, a folder or a pattern. */
export async function findLocalTables({ path: written, format }: Options, folder: string): Promise<Listing> {
  const typed = withHome(written);
  const path = resolve(folder, typed);
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isFile())
    return {
      tables: [{ name: [stemOf(basename(path))], files: [localFile(path)], sheetSchema: [] }],
      leftOut: [],
    };
  if (stats?.isDirectory()) {
    const { paths, hidden } = await listFiles(['**', '**/.*'], path);
    const files = paths.map((name) => ({ path: name, file: localFile(resolve(path, name)) }));
    const { tables, leftOut } = groupIntoTables(basename(path), files, format, hidden);
    if (tables.length === 0) throw new DqError(`${path} holds no CSV, Parquet, JSON Lines or .xlsx file.`);
    return { tables: await withLogFaults(tables), leftOut };
  }
  if (stats)
    throw new DqError(`${path} is a pipe or a device, which can be read only once. Save it as a file.`);
  if (!isPattern(typed)) {
    const beside = await readdir(dirname(path)).catch(() => []);
    throw new DqError(`${path} does not exist.${suggest(basename(path), beside.filter(formatOf))}`);
  }
  const found = await listMatches(typed, folder);
  const matches = found.filter(isMatchable);
  if (matches.length === 0) throw new DqError(`No file matches ${path}.`);
  const files = matches.map((name) => localFile(resolve(folder, name)));
  const scope = passedOverNote(found.filter((name) => !isMatchable(name)));
  return {
    tables: await withLogFaults([{ name: [nameOfPattern(folder, typed)], files, scope }]),
    leftOut: [],
  };
}
