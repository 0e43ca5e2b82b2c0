import { createReadStream } from 'node:fs';
import { DqError, failedChecksColumn } from '@dq/core';
import { present } from '@dq/core/support';
import type { Part } from '../csv/inspect.js';
import { asBytes, literally, type RawRecord, readRecords } from '../csv/records.js';
import { isFiller } from '../csv/tidy.js';
import type { ReadOptions } from '../options.js';
import type { DataFile } from '../store.js';
import { createLocator, type RowSource, shortNames, writeTextSplit } from './text.js';

/** A file, and how it is read. */
interface Input {
  file: DataFile;
  part: Part;
}

/** The lines of a file, each with its break. */
async function* readLines(path: string): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of createReadStream(path, 'latin1')) {
    const lines = (rest + chunk).split(/(?<=\n|\r(?=[^\r\n]|\r[^\n]))/);
    rest = present(lines.pop());
    yield* lines;
  }
  if (rest) yield rest;
}

/** The records as the file itself spells them. Where its quotes are not standard, a copy says where each one ends. */
async function* ownRecords({
  layout,
  original,
  standard,
}: Part): AsyncGenerator<(RawRecord & { own?: string })[]> {
  const batches = readRecords(createReadStream(standard), layout.delimiter);
  if (original === standard) return yield* batches;
  const lines = readLines(original);
  try {
    for await (const batch of batches) {
      const spelled: (RawRecord & { own: string })[] = [];
      for (const record of batch) {
        let text = '';
        for (const _ of record.text.split(/\r{0,2}\n|\r/)) text += (await lines.next()).value ?? '';
        const ending = /(\r{0,2}\n|\r)?$/.exec(text)?.[0] ?? '';
        spelled.push({ ...record, own: text.slice(0, text.length - ending.length), ending });
      }
      yield spelled;
    }
  } finally {
    await lines.return(undefined);
  }
}

/** Whether DuckDB makes a row of a record below the header. */
function rowTest({ layout, emptyRows }: Part): (record: RawRecord) => boolean {
  const space = layout.spaced ? ' ?' : '';
  const empty = new RegExp(`^( ?"")?(${literally(asBytes(layout.delimiter))}${space}( ?"")?)*$`);
  return (record) =>
    (record.text !== '' || layout.width === 1) &&
    !isFiller(record, layout) &&
    !(emptyRows && empty.test(record.text));
}

async function* rowsOf<Row extends RawRecord>(
  part: Part,
  records: AsyncIterable<Row[]>,
): AsyncGenerator<Row[]> {
  const isRow = rowTest(part);
  let seen = 0;
  for await (const batch of records)
    yield batch.filter((record) => seen++ >= part.layout.above && isRow(record));
}

async function recordsAbove(part: Part): Promise<(RawRecord & { own?: string })[]> {
  const above: RawRecord[] = [];
  for await (const batch of ownRecords(part)) {
    above.push(...batch.slice(0, part.layout.above - above.length));
    if (above.length === part.layout.above) break;
  }
  return above;
}

function requireOneLayout(inputs: Input[], options: ReadOptions): void {
  if (options.escape === 'mysql')
    throw new DqError('dq cannot copy rows that have escape: mysql. Export them as CSV.');
  const layouts = inputs.map(({ part: { layout, quote } }) =>
    JSON.stringify([layout.delimiter, layout.names, layout.width, layout.spaced, quote]),
  );
  if (new Set(layouts).size > 1)
    throw new DqError(
      'its files differ in their delimiter, quotes or order of columns. Split each by itself.',
    );
}

async function splitCsv(
  inputs: Input[],
  options: ReadOptions,
  ...[verdicts, paths]: Parameters<RowSource['split']>
): Promise<void> {
  requireOneLayout(inputs, options);
  const { part } = present(inputs[0]);
  const { delimiter, spaced, width, names } = part.layout;
  const above = await recordsAbove(part);
  const ending = above[0]?.ending || '\n';
  const mark = asBytes(delimiter);
  const quote = part.quote || '';
  function withCell(text: string, cell: string): string {
    const isPlain = !cell.includes(delimiter) && !/["\r\n]/.test(cell);
    const safe = cell.replaceAll(delimiter, ' ').replace(/["'\\\r\n]/g, ' ');
    // Only standard quotes have an escape that every reader knows.
    const standard = part.original === part.standard;
    const spelled = isPlain ? cell : standard ? `"${cell.replaceAll('"', '""')}"` : quote + safe + quote;
    const lead = width > names.length && text.endsWith(mark) ? '' : mark + (spaced ? ' ' : '');
    return text + lead + asBytes(spelled);
  }
  const spell = (record: RawRecord & { own?: string }, cell: string | null): string => {
    const text = record.own ?? record.text;
    return (
      (cell === null ? text : withCell(text, cell)) + (inputs.length > 1 ? ending : record.ending || ending)
    );
  };
  const header = options.fieldnames ? undefined : above.at(-1);
  const heads = {
    good: above.map((record) => spell(record, null)).join(''),
    bad: above.map((record) => spell(record, record === header ? failedChecksColumn : null)).join(''),
  };
  async function* rows(): AsyncGenerator<RawRecord[]> {
    for (const input of inputs) yield* rowsOf(input.part, ownRecords(input.part));
  }
  return writeTextSplit(rows(), verdicts, { encoding: 'latin1', heads, spell }, paths);
}

/** `inputs` are in the order in which their rows are read. */
export function csvSource(inputs: Input[], options: ReadOptions): RowSource {
  // MySQL's `\n` becomes a line break in the copy that is read, so its lines are not the file's.
  const unit = options.escape === 'mysql' ? 'row' : 'line';
  return {
    unit,
    extension: /(\.(csv|tsv|tab|psv|txt))(\.gz)?$/i.exec(present(inputs[0]).file.name)?.[1] ?? '.csv',
    locate: createLocator(async function* () {
      const names = shortNames(inputs.map(({ file }) => file));
      for (const [i, { part }] of inputs.entries()) {
        let count = 0;
        for await (const rows of rowsOf(
          part,
          readRecords(createReadStream(part.standard), part.layout.delimiter),
        ))
          yield {
            file: present(names[i]),
            lines: rows.map(({ line }) => (unit === 'line' ? line : ++count)),
          };
      }
    }),
    split: (...job) => splitCsv(inputs, options, ...job),
  };
}
