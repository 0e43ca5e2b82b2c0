import { namesNote, type ScopeNote, type TableName } from '@dq/core';
import {
  type DataFile,
  type FileTable,
  type Format,
  formatOf,
  isUnsupported,
  type Listing,
  likelyFormatOf,
  stemOf,
} from './store.js';
import { findLoggedTables } from './table-logs.js';

/** Spark, Hive, Athena, BigQuery, Redshift, Snowflake, DuckDB and pyarrow name the pieces of a table like this. */
const isPart = (name: string): boolean =>
  /^(part[-._]?\d|data_\d+[._]|\d{5,}_\d|0\d{11}\b|\d{4}_part_\d|[\da-f]{32}-\d|[^=]+=)/i.test(name);

/** Windows leaves these in a folder that someone has looked at. */
const isExplorerFile = (name: string): boolean => /^(desktop\.ini|Thumbs\.db)$/i.test(name);

/** What writers leave beside their data, such as `_SUCCESS` and checksums. */
const isBookkeeping = (name: string): boolean =>
  isExplorerFile(name) ||
  (/^[._]/.test(name) && !name.includes('=')) ||
  /(\.(crc|metadata|md)|[-.]manifest(\.csv)?|_\$folder\$)$/i.test(name);

const lastPart = (path: string): string => path.replace(/^.*\//s, '');

/** Excel keeps one beside a workbook that is open. */
const isLockFile = (path: string): boolean => lastPart(path).startsWith('~$');

/** A file that surely holds no rows, and so is not worth a mention. */
const isMarker = (path: string): boolean =>
  isExplorerFile(lastPart(path)) ||
  /^(_SUCCESS|_(common_)?metadata|_(committed|started)_\w+|\._.*|~\$.*|\.(DS_Store|git\w+)|.*\.(crc|metadata)|.*_\$folder\$)$/s.test(
    lastPart(path),
  );

export const passedOverNote = (paths: string[]): ScopeNote[] =>
  namesNote(
    'left_out',
    'file',
    paths.filter((path) => !isMarker(path)),
    'not read',
  );

/** The note for the files of a listing that are in no table. A schema is a subfolder. */
export function leftOutNote(leftOut: string[], schema: TableName = []): ScopeNote[] {
  return passedOverNote(leftOut.filter((path) => liesIn(schema.join('/').toLowerCase(), path.toLowerCase())));
}

/** Where a file belongs. */
interface Place {
  name: string[];
  /** The file or folder that is the table, from the folder that was listed. */
  origin: string;
  isFolder: boolean;
}

function placeOf(folderName: string, path: string): Place {
  const parts = path.split('/');
  const folders = [folderName, ...parts];
  const end = folders.findIndex(
    (part, i) => formatOf(part) || isPart(folders[i + 1] ?? '') || i === parts.length,
  );
  const own = String(folders[end]);
  const isFolder = end < parts.length;
  return {
    name: [...folders.slice(1, end), isFolder && !formatOf(own) ? own : stemOf(own)],
    origin: parts.slice(0, end).join('/'),
    isFolder,
  };
}

const liesIn = (folder: string, path: string): boolean => folder === '' || path.startsWith(`${folder}/`);

/**
 * Groups the files under a folder into tables, given their paths from it. A file is a table, and so is a
 * folder of part files or `key=value` partitions. Any other folder is a schema. With `format`, files that are
 * named as another format are left out. So are the `unsearched` folders.
 */
export function groupIntoTables(
  folderName: string,
  files: { path: string; file: DataFile }[],
  format?: Format,
  unsearched: string[] = [],
): Listing {
  const logged = findLoggedTables(files.map(({ path }) => path));
  const placed = files.map((each) => ({ ...each, ...placeOf(folderName, each.path) }));
  const tableFolders = [...new Set(placed.filter(({ isFolder }) => isFolder).map(({ origin }) => origin))];

  function isRead({ path, isFolder }: (typeof placed)[number]): boolean {
    if (path.split('/').slice(0, -1).some(isBookkeeping) || lastPart(path).startsWith('.')) return false;
    if (isLockFile(path)) return false;
    if (format && (formatOf(path) ?? format) !== format) return false;
    // `_migrations.csv` and `cargo-manifest.csv` are tables, except among the pieces of another.
    if (isBookkeeping(lastPart(path)))
      return likelyFormatOf(path) !== undefined && !tableFolders.some((folder) => liesIn(folder, path));
    // A table that dq cannot read stays in, and so does a piece of one, so that it is refused and not overlooked.
    return Boolean(isFolder || format || likelyFormatOf(path) || isUnsupported(path));
  }

  const read = new Set(placed.filter(isRead));
  const isWorkbook = ({ isFolder, origin }: Place): boolean => !isFolder && formatOf(origin) === 'xlsx';
  const isSurelyTable = (place: Place): boolean =>
    place.isFolder || (formatOf(place.origin) !== undefined && !isWorkbook(place));
  const sureNames = new Set([...read].filter(isSurelyTable).map(({ name }) => name.join('/')));
  const otherNames = new Set([...read].filter((each) => !isWorkbook(each)).map(({ name }) => name.join('/')));
  const tables = new Map<string, FileTable & Place>();
  for (const { path, file, ...place } of read) {
    const { origin } = place;
    // Beside `orders.csv`, the table of `orders.json` or `orders.xlsx` keeps its extension.
    const isTaken =
      !isSurelyTable(place) && (isWorkbook(place) ? otherNames : sureNames).has(place.name.join('/'));
    const name = isTaken ? path.split('/') : place.name;
    const table = tables.get(name.join('/')) ?? { ...place, name, files: [], fault: logged(path) };
    if (table.origin !== origin) {
      table.fault = `${name.at(-1)} could be ${folderName}/${table.origin} or ${folderName}/${origin}. Give the path of one of them.`;
    }
    if (!place.isFolder) table.sheetSchema = name;
    table.files.push(file);
    tables.set(name.join('/'), table);
  }

  const outsiders = placed.filter((each) => !(each.isFolder && read.has(each)) && !isMarker(each.path));
  for (const table of tables.values()) {
    if (!table.isFolder) continue;
    table.scope = passedOverNote(
      [...outsiders.map(({ path }) => path), ...unsearched].filter((path) => liesIn(table.origin, path)),
    );
  }
  return {
    tables: [...tables.values()],
    leftOut: [...outsiders.filter((each) => !read.has(each)).map(({ path }) => path), ...unsearched],
  };
}

export const isPattern = (path: string): boolean => /[*?[{]/.test(path);

/** Parentheses are common in folders' names, and nobody means them, or a leading `!`, as a pattern. */
export const onlyWildcards = (pattern: string): string => pattern.replace(/[()]|^!/g, '\\$&');

/** Whether a file that a pattern matches is meant to be data. */
export const isMatchable = (path: string): boolean =>
  !isLockFile(path) && (formatOf(path) !== undefined || !isBookkeeping(lastPart(path)));

/** `orders-*.csv` is the table `orders`, and `orders/*.csv` is too. */
export function nameOfPattern(folder: string, pattern: string): string {
  const fixed = `${folder}/${pattern.split(/[*?[{]/)[0]}`;
  const named = fixed.split(/[\\/]/).map((part) => part.replace(/[-_. ]+$/, ''));
  return named.findLast((part) => part && !/^(part|.*=.*)$/.test(part)) ?? 'data';
}
