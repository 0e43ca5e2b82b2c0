import { dialect } from '@dq/connector-duckdb';
import { DqError, type ScopeNote, sql } from '@dq/core';
import { formatTableName } from '@dq/core/support';
import { withNotations } from './notations.js';
import { baseName, mapFiles, type ReadContext, type Relation } from './relation.js';
import { type DataFile, type FileTable, type Format, isUnsupported, likelyFormatOf } from './store.js';

type Reader = (files: DataFile[], context: ReadContext) => Promise<Relation>;

const readers: Record<Format, () => Promise<Reader>> = {
  csv: async () => (await import('./csv/read.js')).readCsv,
  parquet: async () => (await import('./parquet/read.js')).readParquet,
  jsonl: async () => (await import('./jsonl/read.js')).readJsonLines,
  xlsx: async () => (await import('./excel/read.js')).readExcel,
};

function tableFormat({ name, files }: FileTable, given: Format | undefined): Format {
  const guess = (file: DataFile): Format => {
    if (isUnsupported(file.name)) {
      throw new DqError(
        `dq does not read files such as ${baseName(file)}. Unpack it, or export it as CSV, Parquet or JSON Lines.`,
      );
    }
    // Some programs write delimited text, or a new workbook, under the name .xls.
    if (!given && /\.(xls|xlsb|f?ods|numbers)$/i.test(file.name)) {
      throw new DqError(
        `dq reads .xlsx workbooks, and ${baseName(file)} is of another kind. Save it as .xlsx in your spreadsheet program, or run: soffice --headless --convert-to xlsx FILE`,
      );
    }
    const format = given ?? likelyFormatOf(file.name);
    if (format) return format;
    throw new DqError(
      `dq cannot tell the format of ${baseName(file)}. Set format to csv, parquet, jsonl or xlsx.`,
    );
  };
  const [format = 'csv', other] = new Set(files.map(guess));
  if (other)
    throw new DqError(
      `${formatTableName(name)} is both ${format} and ${other} files. Set format, or name one file.`,
    );
  return format;
}

/** The keys of the `key=value` folders that every file lies in, below the table's own folder. */
function partitionKeys({ name, files, sheet }: FileTable): string[] {
  const keysOf = (file: DataFile): string[] => {
    const folders = file.name.split('/').slice(0, -1);
    const below = folders.slice(folders.findLastIndex((folder) => !/^[^=]+=/.test(folder)) + 1);
    const isOwnFile =
      sheet !== undefined || (files.length === 1 && baseName(file).startsWith(`${name.at(-1)}.`));
    return isOwnFile ? [] : below.map((folder) => folder.replace(/=.*/s, ''));
  };
  const [first = [], ...rest] = files.map(keysOf);
  const shared = first.filter((key) => rest.every((keys) => keys.includes(key)));
  const uneven = [first, ...rest].flat().find((key) => !shared.includes(key));
  if (uneven === undefined) return shared;
  throw new DqError(
    `Only some files of ${formatTableName(name)} lie in a ${uneven}= folder. Narrow the path to files with the same partitions.`,
  );
}

/** Other readers take such a column from the folder's name, so a file in the wrong folder would give them other values. */
function unreadFolderNotes({ columns }: Relation, keys: string[]): ScopeNote[] {
  return keys
    .filter((key) => columns.some(({ name }) => name.toLowerCase() === key.toLowerCase()))
    .map((key) => ({
      kind: 'reading',
      text: `${key} read from the files, and not from their ${key}= folders`,
    }));
}

function withPartitions(relation: Relation, keys: string[]): Relation {
  const stored = new Set(relation.columns.map(({ name }) => name.toLowerCase()));
  const added = keys
    .filter((key) => !stored.has(key.toLowerCase()))
    .map((name) => {
      const rest = sql`string_split(replace(dq_file, '\\', '/'), ${`/${name}=`})[-1]`;
      const value = sql`nullif(url_decode(split_part(${rest}, '/', 1)), '__HIVE_DEFAULT_PARTITION__')`;
      return { name, type: { kind: 'text' as const, native: 'partition', untyped: true }, sql: value };
    });
  const columns = [...relation.columns, ...added];
  const source = added.length > 0 ? relation.source?.(columns) : undefined;
  if (!source || source.extension === '.parquet') return { ...relation, columns };
  const split = async (): Promise<void> => {
    throw new DqError(
      `its rows would lose ${keys.join(', ')}, which only their folders hold. Split each file by itself.`,
    );
  };
  return { ...relation, columns, source: () => ({ ...source, split }) };
}

function withFileName(relation: Relation, { name: table }: FileTable): Relation {
  const { columns, source } = relation;
  if (columns.some(({ name }) => name.toLowerCase() === 'filename'))
    throw new DqError(
      `${formatTableName(table)} has its own column filename. Leave the option filename out.`,
    );
  const added = { name: 'filename', type: dialect.columnType('VARCHAR'), sql: sql`parse_filename(dq_file)` };
  return {
    ...relation,
    columns: [...columns, added],
    records: undefined,
    source: source && (() => source(columns)),
  };
}

export async function readTable(table: FileTable, context: ReadContext): Promise<Relation> {
  if (table.fault) throw new DqError(table.fault);
  const keys = partitionKeys(table);
  const read = await readers[tableFormat(table, context.options.format)]();
  const options = { ...context.options, sheet: table.sheet ?? context.options.sheet };
  const relation = await read(table.files, {
    ...context,
    options,
    withFileName: keys.length > 0 || options.filename,
  });
  const whole = withNotations(withPartitions(relation, keys), options);
  const identities = await mapFiles(table.files, (file) => file.identity());
  return {
    ...(options.filename ? withFileName(whole, table) : whole),
    identity: relation.identity ?? identities.sort().join('\n'),
    scope: [...(whole.scope ?? []), ...unreadFolderNotes(relation, keys), ...(table.scope ?? [])],
  };
}
