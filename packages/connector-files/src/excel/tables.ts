import { DqError } from '@dq/core';
import { formatTableName, messageOf } from '@dq/core/support';
import type { ReadOptions } from '../options.js';
import { type DataFile, type FileTable, formatOf, type TableSource, tablesIn } from '../store.js';

const isWorkbook = ({ name }: DataFile, { format }: ReadOptions): boolean =>
  (format ?? formatOf(name)) === 'xlsx';

const holdsWorkbook = (table: FileTable | undefined, options: ReadOptions): boolean =>
  table?.files.some((file) => isWorkbook(file, options)) ?? false;

/** The tables of a workbook. In a folder, a workbook with one sheet is a table, and one with more is a schema. */
async function sheetTables(table: FileTable, options: ReadOptions): Promise<FileTable[]> {
  const {
    files: [file],
    sheetSchema,
    fault,
  } = table;
  if (!file || !sheetSchema || fault || !isWorkbook(file, options)) return [table];
  const { chooseSheets, openWorkbook } = await import('./workbook.js');
  try {
    const sheets = chooseSheets(await openWorkbook(file), options);
    const keepsName = sheets.length === 1 && sheetSchema.length > 0;
    return sheets.map(({ name }) => ({
      ...table,
      sheet: name,
      name: keepsName ? table.name : [...sheetSchema, name],
    }));
  } catch (error) {
    // One workbook that cannot be read leaves the other tables of its folder readable.
    if (sheetSchema.length === 0) throw error;
    return [{ ...table, fault: messageOf(error) }];
  }
}

async function listWithSheets(source: TableSource, options: ReadOptions): Promise<FileTable[]> {
  const tables = new Map<string, FileTable>();
  const all = await source.list();
  const hasWorkbook = all.some((table) => holdsWorkbook(table, options));
  if (!hasWorkbook && (options.sheet ?? options.range))
    throw new DqError(
      'sheet and range apply to .xlsx workbooks, and there is none at this path. Remove them.',
    );
  for (const listed of all) {
    for (const table of await sheetTables(listed, options)) {
      const name = formatTableName(table.name);
      const other = tables.get(name)?.files[0]?.name;
      const fault =
        other && `${name} could be in ${other} or in ${table.files[0]?.name}. Give the path of one of them.`;
      tables.set(name, fault ? { ...table, fault } : table);
    }
  }
  return [...tables.values()];
}

/** Puts the sheets of each workbook in its place. A workbook is opened only when its tables are asked for. */
export function withSheets(source: TableSource, options: ReadOptions): TableSource {
  let listing: Promise<TableSource> | undefined;
  const listOnce = (): Promise<TableSource> => (listing ??= listWithSheets(source, options).then(tablesIn));
  return {
    list: async () => (await listOnce()).list(),
    async find(name) {
      const plain = await source.find(name);
      const isPath = name.some((part) => part.includes('/'));
      if (plain?.byPath || (isPath && !plain)) return plain;
      // That spares downloading the workbooks that lie beside another table.
      const mayBeSheet =
        !plain ||
        holdsWorkbook(plain, options) ||
        (name.length > 1 && holdsWorkbook(await source.find(name.slice(0, -1)), options));
      return mayBeSheet || options.sheet || options.range ? (await listOnce()).find(name) : plain;
    },
  };
}
