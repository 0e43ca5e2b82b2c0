import { isUtf8 } from 'node:buffer';
import { type FileHandle, open } from 'node:fs/promises';
import { IrregularRecords, type RecordRequest, type StoredRecords } from '@dq/core/connector';
import { returnChunk, takeChunk } from '@dq/core/support';
import { type Cut, createCutter, type RecordSyntax, writeLines } from './cells.js';
import type { Part } from './inspect.js';
import { type KeyWatcher, watchKeys } from './keys.js';

/** `columns` names the cells of a record. */
export type CsvRecords = Omit<StoredRecords, 'from' | 'positionOf'> & { columns: string[] };

const newline = 10;
const quote = 34;
/** With a final newline, this fills one of `takeChunk`'s chunks. */
const readBytes = (1 << 19) - 1;
/** Their lines fit in one such chunk, however they are escaped. */
const convertedBytes = 170_000;
const maxRecordBytes = 1 << 21;
const headBytes = 1 << 16;

/** The bytes of a file that hold its records, without the last line breaks. */
interface Span {
  start: number;
  end: number;
}

async function readAt(file: FileHandle, position: number, length: number): Promise<string> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.toString('latin1', 0, bytesRead);
}

async function findSpan(file: FileHandle, linesAbove: number): Promise<Span> {
  const { size } = await file.stat();
  const above = new RegExp(String.raw`^(?:\xef\xbb\xbf)?(?:[^\r\n]*\r?\n){${linesAbove}}`);
  const start = above.exec(await readAt(file, 0, Math.min(size, headBytes)))?.[0].length;
  if (start === undefined) throw new IrregularRecords('a header that is very long, or has no usual end');
  const tail = await readAt(file, Math.max(0, size - 64), 64);
  return { start, end: size - tail.length + tail.search(/(?:\r?\n)*$/) };
}

/** Ends with a newline at the end of the span. */
async function readChunk(file: FileHandle, { start, end }: Span, maxBytes: number): Promise<Buffer> {
  const length = Math.min(maxBytes, end - start);
  const chunk = takeChunk(length + 1);
  const { bytesRead } = await file.read(chunk, 0, length, start);
  if (bytesRead < length) throw new IrregularRecords('become shorter');
  chunk[length] = newline;
  return chunk.subarray(0, start + length === end ? length + 1 : length);
}

/** Yields whole records. An `unchecked` chunk without quotes is only cut at its last line, and has no cells. */
async function* readCuts(
  { paths, layout }: Part,
  syntax: RecordSyntax,
  { cells, key = [], unchecked }: RecordRequest,
): AsyncGenerator<Cut> {
  const cutCells = createCutter(syntax, cells ? syntax.width : Math.max(-1, ...key) + 1);
  const usualBytes = cells ? convertedBytes : readBytes;
  for (const path of paths) {
    const file = await open(path);
    try {
      const span = await findSpan(file, layout.above);
      const readNext = (maxBytes: number): Promise<Buffer> | undefined => {
        const reading = span.start < span.end ? readChunk(file, span, maxBytes) : undefined;
        // It is awaited only if the reader goes on.
        reading?.catch(() => {});
        return reading;
      };
      for (let next = readNext(usualBytes); next; ) {
        const bytes = await next;
        const lines = bytes.subarray(0, bytes.lastIndexOf(newline) + 1);
        if (!isUtf8(lines)) throw new IrregularRecords('bytes that are not UTF-8');
        const cut =
          unchecked && !lines.includes(quote)
            ? { bytes, bounds: new Int32Array(0), cells: 0, length: lines.length }
            : cutCells(lines);
        if (cut.length === 0 && (bytes.length >= maxRecordBytes || span.start + bytes.length > span.end))
          throw new IrregularRecords('a very long row, or a quote that is never closed');
        span.start += cut.length;
        next = readNext(cut.length ? usualBytes : maxRecordBytes);
        if (cut.length) yield cut;
      }
    } finally {
      await file.close();
    }
  }
}

/** Whether a cell is no more than the bytes between two delimiters, or between its quotes. */
function isPlain({ layout, tidied, emptyRows, markers }: Part): boolean {
  const { delimiter, width, names, spaced } = layout;
  const hasPlainCells = !spaced && /^[\t!#-[\]-~]$/.test(delimiter) && !/["\r\n]/.test(markers.join(''));
  return hasPlainCells && width > 1 && width === names.length && !emptyRows && !tidied;
}

/** The records of files that are read alike, unless their layout needs more than cutting. */
export function storedRecords([part, other]: Part[]): CsvRecords | undefined {
  if (!part || other || !isPlain(part)) return undefined;
  const { delimiter, width, names } = part.layout;
  const markers = part.markers.map((marker) => Buffer.from(marker));
  const syntax = { delimiter: delimiter.charCodeAt(0), width, markers };
  const cutCells = createCutter(syntax);

  async function* readLines(
    request: RecordRequest,
    keys: KeyWatcher | undefined,
    signal: AbortSignal,
  ): AsyncGenerator<Buffer> {
    for await (const cut of part ? readCuts(part, syntax, request) : []) {
      signal.throwIfAborted();
      keys?.watch(cut);
      const lines = request.cells
        ? writeLines(cut, request.cells, syntax)
        : cut.bytes.subarray(0, cut.length);
      if (request.cells) returnChunk(cut.bytes);
      yield lines;
    }
  }

  return {
    columns: names,
    width,
    format: JSON.stringify(['csv', delimiter, width, part.markers]),
    read(request, signal) {
      // Two markers are one NULL, and so one key.
      const keys = request.key && markers.length <= 1 ? watchKeys(request.key, width) : undefined;
      const lines = readLines(
        { ...request, unchecked: request.unchecked && !keys && !request.cells },
        keys,
        signal,
      );
      return { lines, provedUnique: () => keys?.provedUnique() ?? false };
    },
    toLines(records, cells) {
      const cut = cutCells(records);
      if (cut.length < records.length) throw new IrregularRecords('a quote that is never closed');
      return writeLines(cut, cells, syntax);
    },
  };
}
