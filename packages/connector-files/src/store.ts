import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ScopeNote, TableName } from '@dq/core';
import { formatTableName, type Scratch } from '@dq/core/support';

export type Format = 'csv' | 'parquet' | 'jsonl' | 'xlsx';

/** A file on disk or in an object store. */
export interface DataFile {
  /** The path as the user would recognise it, with `/` between folders. */
  name: string;
  /** The same by any link or spelling of the path. */
  identity(): Promise<string>;
  /** Changes when the file does. */
  revision(): string;
  size(): Promise<number>;
  /** Bytes from `start` up to, not including, `end`. */
  slice(start: number, end: number): Promise<Uint8Array>;
  /** A path that DuckDB can read. A remote file is downloaded only now. */
  localPath(): Promise<string>;
  /** On a remote file: the path that `localPath` will give. */
  plannedPath?(): string;
}

export interface FileTable {
  name: TableName;
  files: DataFile[];
  /** Why the files cannot be read as one table. */
  fault?: string;
  /** What lies in its folder, or matches its pattern, and is not read. */
  scope?: ScopeNote[];
  /** Set on a table that was found by its path, and so has no name in SQL. */
  byPath?: boolean;
  /** Set on a table of one file. If that is a workbook, its sheets are the tables of this schema. */
  sheetSchema?: TableName;
  /** The one sheet of a workbook that the table is. */
  sheet?: string;
}

/** What a path leads to. */
export interface Listing {
  tables: FileTable[];
  /** The files of a folder that are in no table. */
  leftOut: string[];
}

/** Where a connection finds its tables. */
export interface TableSource {
  list(): Promise<FileTable[]>;
  /** The table of exactly this name. */
  find(name: TableName): Promise<FileTable | undefined>;
}

export function tablesIn(tables: FileTable[]): TableSource {
  const byName = new Map(tables.map((table) => [formatTableName(table.name), table]));
  return { list: async () => tables, find: async (name) => byName.get(formatTableName(name)) };
}

/** An object's key may hold what Windows forbids in a name. A partition's value is percent-decoded when it is read. */
function legalName(part: string): string {
  const name = part.replace(/^\.*$|[\\\0]/g, '_');
  if (process.platform !== 'win32') return name;
  return name.replace(/[<>:"|?*]|[. ]$/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

/** A temporary path for a copy of a file. It keeps the name, for messages, and the `key=value` folders. */
export function copyPath(name: string, scratch: Scratch): string {
  const parts = name.split('/');
  const kept = parts.filter((part, i) => i === parts.length - 1 || part.includes('='));
  return join(scratch.path(), ...kept.map(legalName));
}

/** Makes the folder that `path` lies in. */
export async function withFolder(path: string): Promise<string> {
  await mkdir(dirname(path), { recursive: true });
  return path;
}

export function formatOf(name: string): Format | undefined {
  const extension = /\.(\w+)(\.gz)?$/i.exec(name)?.[1]?.toLowerCase() ?? '';
  if (['csv', 'tsv', 'tab', 'psv'].includes(extension)) return 'csv';
  if (['parquet', 'parq', 'pq'].includes(extension)) return 'parquet';
  if (['xlsx', 'xlsm', 'xltx', 'xltm'].includes(extension)) return 'xlsx';
  return ['jsonl', 'ndjson'].includes(extension) ? 'jsonl' : undefined;
}

export const isJsonFile = (name: string): boolean => /\.(geo)?json(\.gz)?$/i.test(name);

/** Like `formatOf`, with the extensions that other files than tables have too. */
export function likelyFormatOf(name: string): Format | undefined {
  if (isJsonFile(name)) return 'jsonl';
  return /\.txt(\.gz)?$/i.test(name) ? 'csv' : formatOf(name);
}

/** Whether a file is surely a table, in a format or a compression that dq does not read. */
export function isUnsupported(name: string): boolean {
  const packed = /^(.*)\.(zstd?|bz2|xz|lz4|snappy|br|zip|7z)$/is.exec(name)?.[1] ?? '';
  return (
    formatOf(packed) !== undefined ||
    /\.xls[xm]\.gz$/i.test(name) ||
    /\.(orc|avro|arrow|feather)$/i.test(name)
  );
}

/** The last part of a path, without its extension. */
export function stemOf(path: string): string {
  const base = path.replace(/\/+$/, '').replace(/^.*\//s, '');
  return base.replace(/(?<=.)(\.(snappy|zstd|gz|lz4)(?=\.parquet$))?\.\w+(\.gz)?$/i, '');
}

const formatNames: Record<Format, string> = {
  csv: 'CSV',
  parquet: 'Parquet',
  jsonl: 'JSON Lines',
  xlsx: 'Excel',
};

/** What to call these tables' format, or `files` if they have several. */
export function formatName(tables: FileTable[], given: Format | undefined): string {
  const formats = new Set(
    tables.flatMap(({ files }) => files.map(({ name }) => given ?? likelyFormatOf(name))),
  );
  const [only] = formats;
  return only && formats.size === 1 ? formatNames[only] : 'files';
}
