import { DqError, type ScopeNote } from '@dq/core';
import { present } from '@dq/core/support';
import pLimit from 'p-limit';
import { readCsv } from '../csv/read.js';
import type { ReadOptions } from '../options.js';
import { baseName, mapFiles, type ReadContext, type Relation, requireSameColumns } from '../relation.js';
import { createLocator, type RowSource, shortNames } from '../sources/text.js';
import type { DataFile } from '../store.js';
import { type Copy, copyArea } from './copy.js';
import { parseRange, wholeSheet } from './range.js';
import type { Area } from './scan.js';
import { withType } from './types.js';
import { chooseSheets, openWorkbook } from './workbook.js';

/** Parsing takes the main thread, so more at once would only take more memory. */
const oneAtATime = pLimit(1);

async function areaOf(file: DataFile, options: ReadOptions): Promise<Area> {
  const workbook = await openWorkbook(file);
  const sheets = chooseSheets(workbook, options);
  if (sheets.length > 1)
    throw new DqError(
      `${baseName(file)} has the sheets ${sheets.map(({ name }) => name).join(', ')}. Choose one with sheet.`,
    );
  const sheet = present(sheets[0]);
  const range = options.range === undefined ? wholeSheet : present(parseRange(options.range));
  return { workbook, sheet, range, label: `${baseName(file)}[${sheet.name}]` };
}

/** How the CSV reader must read the copies. Their names are given, so that it looks for no header again. */
const copyOptions = (options: ReadOptions, names: string[]): ReadOptions => ({
  ...options,
  encoding: undefined,
  delimiter: ',',
  quote: '"',
  escape: '"',
  skip: 1,
  fieldnames: names,
  empty_rows: 'keep',
  null_values: ['', ...(options.null_values ?? [])],
});

function sheetSource(copies: Copy[], context: ReadContext): RowSource {
  const names = shortNames(copies.map(({ csv }) => csv));
  return {
    unit: 'row',
    extension: '.xlsx',
    locatesFailedRows: true,
    locate: createLocator(async function* () {
      for (const [i, copy] of copies.entries())
        for await (const lines of copy.rowNumbers()) yield { file: present(names[i]), lines };
    }),
    split: async (verdicts, paths) =>
      (await import('./split.js')).splitSheets(copies, verdicts, paths, context),
  };
}

/** Copies a sheet of each workbook as CSV, which is then read like any other. */
export async function readExcel(files: DataFile[], context: ReadContext): Promise<Relation> {
  const { options } = context;
  const copies: Copy[] = [];
  for (const file of files) {
    const order = copies[0]?.header.names;
    copies.push(await oneAtATime(copyArea, await areaOf(file, options), file, context, order));
  }
  const csvs = copies.map(({ csv }) => csv);
  requireSameColumns(
    csvs,
    copies.map(({ header }) => new Map(header.names.map((name) => [name.toLowerCase(), 'a column']))),
  );
  const { names } = present(copies[0]).header;
  const relation = await readCsv(csvs, { ...context, options: copyOptions(options, names) });

  const notesOf = (kind: 'weighty' | 'lesser'): ScopeNote[] =>
    copies.flatMap(({ label, [kind]: notes }) =>
      notes.map((note) =>
        copies.length > 1 && kind === 'weighty' ? { ...note, text: `in ${label}, ${note.text}` } : note,
      ),
    );
  const ofCells = (relation.scope ?? []).map((note) => ({
    ...note,
    text: note.text.replace("a CSV's", 'an'),
  }));
  const ofRange: ScopeNote[] = options.range
    ? [{ kind: 'reading', text: `read only the range ${options.range}` }]
    : [];
  const notes = [...notesOf('weighty'), ...ofRange, ...notesOf('lesser'), ...ofCells];
  const identities = await mapFiles(files, (file) => file.identity());
  return {
    ...relation,
    columns: relation.columns.map((column, i) =>
      withType(
        column,
        copies.map(({ contents }) => present(contents[i])),
      ),
    ),
    // The copy's records are cells without their types.
    records: undefined,
    source: () => sheetSource(copies, context),
    scope: [...new Map(notes.map((note) => [note.text, note])).values()],
    identity: copies
      .map(({ sheet, header, totals }, i) =>
        [identities[i], sheet.name, header.row, header.columns, ...totals].join(' '),
      )
      .sort()
      .join('\n'),
  };
}
