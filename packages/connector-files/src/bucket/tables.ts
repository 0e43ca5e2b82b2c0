import { DqError, type ScopeNote } from '@dq/core';
import { formatCount } from '@dq/core/support';
import {
  groupIntoTables,
  isMatchable,
  isPattern,
  nameOfPattern,
  onlyWildcards,
  passedOverNote,
} from '../grouping.js';
import { type FileTable, type Format, type Listing, stemOf } from '../store.js';
import { findLoggedTables, logFolders, mayHaveLog } from '../table-logs.js';
import type { StoredObject } from './contract.js';
import { type Access, remoteFile } from './file.js';
import { RequestError } from './requests.js';

const maxObjects = 200_000;

async function listAll(prefix: string, { bucket, request }: Access): Promise<StoredObject[]> {
  const found: StoredObject[] = [];
  let page: string | undefined;
  do {
    const { objects, next } = await request(prefix, (signal) => bucket.list(prefix, page, signal));
    // Consoles make an empty object to stand for a folder.
    found.push(...objects.filter(({ key }) => !key.endsWith('/')));
    if (found.length > maxObjects) {
      throw new DqError(
        `${bucket.url}/${prefix} has more than ${formatCount(maxObjects)} objects. Give a longer path.`,
      );
    }
    page = next;
  } while (page);
  return found;
}

/** Asking for the object itself needs no right to list. A refusal is left to the listing, which says why. */
async function findObject(key: string, { bucket, request }: Access): Promise<StoredObject | undefined> {
  if (key === '' || key.endsWith('/')) return undefined;
  return request(key, (signal) => bucket.stat(key, signal)).catch((error: unknown) => {
    if (error instanceof RequestError && [400, 403, 404].includes(error.status ?? 0)) return undefined;
    throw error;
  });
}

/**
 * A listing does not show the log of a table that `prefix` lies inside, so the folders above are asked for one.
 * An account may have no right to list those.
 */
async function withLogsAbove(
  prefix: string,
  listing: Listing,
  { bucket, request }: Access,
): Promise<Listing> {
  const isAtRisk = ({ files }: FileTable): boolean => files.some(({ name }) => mayHaveLog(name));
  if (!listing.tables.some(isAtRisk)) return listing;
  const above = ['', ...[...prefix.matchAll(/\//g)].map(({ index }) => prefix.slice(0, index + 1))];
  const places = above
    .filter((folder) => folder !== prefix)
    .flatMap((folder) => logFolders.map((name) => `${folder}${name}/`));
  const scope: ScopeNote[] = [];
  async function keysIn(place: string): Promise<string[]> {
    try {
      const { objects } = await request(place, (signal) => bucket.list(place, undefined, signal));
      return objects.map(({ key }) => key);
    } catch (error) {
      if (!(error instanceof RequestError && error.status === 403)) throw error;
      scope[0] = {
        kind: 'reading',
        text: 'read as plain files: no right to look above the path for a Delta, Iceberg or Hudi log',
      };
      return [];
    }
  }
  const fault = findLoggedTables((await Promise.all(places.map(keysIn))).flat())(prefix);
  const tables = listing.tables.map((table) =>
    isAtRisk(table)
      ? { ...table, fault: table.fault ?? fault, scope: [...(table.scope ?? []), ...scope] }
      : table,
  );
  return { ...listing, tables };
}

async function tablesMatching(pattern: string, access: Access): Promise<Listing> {
  const { default: picomatch } = await import('picomatch');
  const matches = picomatch(onlyWildcards(pattern));
  const prefix = pattern.replace(/[*?[{].*/s, '');
  const objects = await listAll(prefix, access);
  const keys = objects.map(({ key }) => key);
  const found = objects.filter(({ key }) => matches(key) && isMatchable(key));
  if (found.length === 0) return { tables: [], leftOut: [] };
  const logged = findLoggedTables(keys);
  const table = {
    name: [nameOfPattern(access.bucket.url, pattern)],
    files: found.map((object) => remoteFile(object, access)),
    fault: found.map(({ key }) => logged(key)).find(Boolean),
    scope: passedOverNote(keys.filter((key) => !isMatchable(key) && matches(key))),
  };
  return withLogsAbove(prefix, { tables: [table], leftOut: [] }, access);
}

/** The tables at a path, which is a key, a folder or a pattern. */
export async function findBucketTables(
  path: string,
  format: Format | undefined,
  access: Access,
): Promise<Listing> {
  const object = await findObject(path, access);
  const single = object && {
    tables: [{ name: [stemOf(path)], files: [remoteFile(object, access)], sheetSchema: [] }],
    leftOut: [],
  };
  // Hadoop marks a folder with an empty object of the same name.
  if (single && object.size) return single;
  if (isPattern(path)) return tablesMatching(path, access);
  const prefix = path.replace(/(?<=[^/])$/, '/');
  const objects = await listAll(prefix, access);
  if (single && objects.length === 0) return single;
  const files = objects.map((each) => ({
    path: each.key.slice(prefix.length),
    file: remoteFile(each, access),
  }));
  const folderName = `${access.bucket.url}/${prefix}`.split('/').at(-2) ?? '';
  return withLogsAbove(prefix, groupIntoTables(folderName, files, format), access);
}
