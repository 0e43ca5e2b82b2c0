import { IrregularRecords, type RecordCell } from '@dq/core/connector';
import { takeChunk } from '@dq/core/support';

// This reads only CSV that can be read in one way. All else is left to DuckDB.

const tab = 9;
const newline = 10;
const carriageReturn = 13;
const quote = 34;
const backslash = 92;
const letterN = 78;
/** Stands for a newline in quotes, so that each record is one line. UTF-8 has no such byte. */
const hiddenNewline = 0xff;

const everyByte = 0x01010101;
const highBits = 0x80808080 | 0;
const lowBits = 0x7f7f7f7f;

const wrongWidth = 'a line with too few or too many cells';
const strayReturn = 'a carriage return inside a cell';

export interface RecordSyntax {
  /** One byte. */
  delimiter: number;
  width: number;
  /** The cells that mean NULL. */
  markers: Buffer[];
}

/** Whole records, and where their cells lie. */
export interface Cut {
  bytes: Buffer;
  /** Cell `i` lies between the bytes at `bounds[i]` and `bounds[i + 1]`. */
  bounds: Int32Array;
  cells: number;
  /** The bytes of the whole records. */
  length: number;
}

export const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Where the cell whose quote opens at `start` ends, or -1 if the bytes end first. */
function passQuoted(bytes: Buffer, start: number, delimiter: number): number {
  for (let at = start + 1; at < bytes.length - 1; at++) {
    const byte = bytes[at];
    if (byte === newline) bytes[at] = hiddenNewline;
    if (byte !== quote) continue;
    const next = bytes[++at];
    if (next === delimiter || next === newline || next === carriageReturn) return at;
    if (next !== quote) throw new IrregularRecords('text after a closing quote');
  }
  return -1;
}

/** Has a 1 in each byte where `word` has a 0. */
const zeroBytes = (word: number): number => (~(((word & lowBits) + lowBits) | 0 | word) & highBits) >>> 7;

/** Counts the bytes that are those of `repeated`. */
function countBytes(view: DataView, start: number, end: number, repeated: number): number {
  let count = 0;
  let at = start;
  for (; at + 16 <= end; at += 16) {
    const found =
      zeroBytes(view.getInt32(at, true) ^ repeated) +
      zeroBytes(view.getInt32(at + 4, true) ^ repeated) +
      zeroBytes(view.getInt32(at + 8, true) ^ repeated) +
      zeroBytes(view.getInt32(at + 12, true) ^ repeated);
    count += Math.imul(found, everyByte) >>> 24;
  }
  for (; at + 4 <= end; at += 4)
    count += Math.imul(zeroBytes(view.getInt32(at, true) ^ repeated), everyByte) >>> 24;
  for (; at < end; at++) count += Number(view.getUint8(at) === (repeated & 0xff));
  return count;
}

/** Cuts whole lines that have no quotes. It finds the first `located` cells of each, and only counts the others. */
function cutLeading(
  bytes: Buffer,
  { delimiter, width }: RecordSyntax,
  located: number,
  bounds: Int32Array,
): Cut {
  for (let at = bytes.indexOf(carriageReturn); at >= 0; at = bytes.indexOf(carriageReturn, at + 1))
    if (bytes[at + 1] !== newline) throw new IrregularRecords(strayReturn);
  const view = viewOf(bytes);
  const delimiters = Math.imul(delimiter, everyByte);
  let cells = 0;
  for (let at = 0; at < bytes.length; at++) {
    const end = bytes.indexOf(newline, at);
    let found = 0;
    for (; found < located && at < end; at++) if (bytes[at] === delimiter) bounds[cells + ++found] = at;
    if (found + countBytes(view, at, end, delimiters) !== width - 1) throw new IrregularRecords(wrongWidth);
    cells += width;
    bounds[cells] = end;
    at = end;
  }
  return { bytes, bounds, cells, length: bytes.length };
}

/**
 * Returns a function that finds the cells of the records with which its lines start. It reuses `bounds`, which
 * holds for only the first `located` cells of a record.
 */
export function createCutter(syntax: RecordSyntax, located: number = syntax.width): (bytes: Buffer) => Cut {
  const { delimiter, width } = syntax;
  let reused = new Int32Array(0);
  const delimiters = Math.imul(delimiter, everyByte);
  return (bytes) => {
    if (reused.length <= bytes.length) reused = new Int32Array(bytes.length + 1);
    const bounds = reused;
    const view = viewOf(bytes);
    const size = bytes.length;
    let cells = 0;
    let whole = 0;
    bounds[0] = -1;
    if (2 * located <= width && !bytes.includes(quote)) return cutLeading(bytes, syntax, located, bounds);
    for (let at = 0; at < size; at++) {
      // Passes four bytes at a time, up to a delimiter, a quote, or a byte from 8 to 15.
      for (; at + 4 <= size; at += 4) {
        const word = view.getInt32(at, true);
        const a = word ^ delimiters;
        const b = word ^ 0x22222222;
        const c = (word & 0xf8f8f8f8) ^ 0x08080808;
        const found = (((a - everyByte) & ~a) | ((b - everyByte) & ~b) | ((c - everyByte) & ~c)) & highBits;
        if (found === 0) continue;
        at += (31 - Math.clz32(found & -found)) >> 3;
        break;
      }
      const byte = bytes[at];
      if (byte === delimiter) {
        bounds[++cells] = at;
      } else if (byte === newline) {
        bounds[++cells] = at;
        if (cells - whole !== width) throw new IrregularRecords(wrongWidth);
        whole = cells;
      } else if (byte === quote) {
        if (bounds[cells] !== at - 1) throw new IrregularRecords('a quote inside a cell');
        at = passQuoted(bytes, at, delimiter) - 1;
        if (at < 0) break;
      } else if (byte === carriageReturn && at + 1 < size && bytes[at + 1] !== newline) {
        throw new IrregularRecords(strayReturn);
      }
    }
    return { bytes, bounds, cells: whole, length: (bounds[whole] ?? 0) + 1 };
  };
}

/** Where a cell's text starts, inside any quotes. */
export function startOf({ bytes, bounds }: Cut, cell: number): number {
  const start = (bounds[cell] ?? 0) + 1;
  return bytes[start] === quote ? start + 1 : start;
}

/** Where a cell's text ends. A quote in it is still doubled. */
export function endOf({ bytes, bounds }: Cut, cell: number): number {
  let end = bounds[cell + 1] ?? 0;
  if (bytes[end - 1] === carriageReturn) end--;
  return bytes[end - 1] === quote ? end - 1 : end;
}

function findText(bytes: Buffer, start: number, end: number, texts: Buffer[]): number {
  for (let i = 0; i < texts.length; i++) {
    const text = texts[i];
    if (text?.length !== end - start) continue;
    let same = 0;
    while (same < text.length && text[same] === bytes[start + same]) same++;
    if (same === text.length) return i;
  }
  return -1;
}

/** False and true, by turns. */
const booleans = ['f', 't', 'false', 'true', '0', '1', 'False', 'True', 'FALSE', 'TRUE'].map((word) =>
  Buffer.from(word),
);
const digitZero = 48;

const utcOffset = Buffer.from('+00');
/** A 0 stands for any digit. */
const timeLayout = Buffer.from('0000-00-00 00:00:00.000000');
const wholeSecondBytes = timeLayout.indexOf('.');

/** Where a cell such as `2024-01-31 08:00:00.5+00` ends without its offset. Any other cell keeps its end. */
function endInUtc(bytes: Buffer, start: number, end: number): number {
  const length = end - start - utcOffset.length;
  if (length < wholeSecondBytes || length === wholeSecondBytes + 1 || length > timeLayout.length) return end;
  for (let i = 0; i < utcOffset.length; i++) if (bytes[start + length + i] !== utcOffset[i]) return end;
  for (let i = 0; i < length; i++) {
    const byte = bytes[start + i] ?? 0;
    const isDigit = byte >= digitZero && byte <= digitZero + 9;
    if (timeLayout[i] !== (isDigit ? digitZero : byte)) return end;
  }
  return start + length;
}

/** For each byte that the line format escapes, what follows the backslash. */
const escapes = new Uint8Array(256);
escapes[tab] = 't'.charCodeAt(0);
escapes[hiddenNewline] = 'n'.charCodeAt(0);
escapes[carriageReturn] = 'r'.charCodeAt(0);
escapes[backslash] = backslash;

function copyEscaped(bytes: Buffer, start: number, end: number, out: Buffer, from: number): number {
  let used = from;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] ?? 0;
    const letter = escapes[byte];
    if (letter) out[used++] = backslash;
    out[used++] = letter || byte;
    if (byte === quote) at++;
  }
  return used;
}

/** The chosen cells of each record, in the line format. */
export function writeLines(
  cut: Cut,
  wanted: RecordCell[],
  { width, delimiter, markers }: RecordSyntax,
): Buffer {
  const { bytes } = cut;
  const positions = Int32Array.from(wanted, ({ position }) => position);
  const asBoolean = Uint8Array.from(wanted, (cell) => Number(cell.asBoolean ?? false));
  const inUtc = Uint8Array.from(wanted, (cell) => Number(cell.inUtc ?? false));
  const copies = wanted.length - new Set(positions).size + 1;
  // At worst, the one byte of an empty cell becomes three. A copy by words writes a little too much.
  const out = takeChunk(3 * cut.length * copies + 4);
  const [from, to] = [viewOf(bytes), viewOf(out)];
  const mayEscape = bytes.includes(backslash) || (delimiter !== tab && bytes.includes(tab));
  let used = 0;
  for (let first = 0; first < cut.cells; first += width) {
    for (let i = 0; i < positions.length; i++) {
      const cell = first + (positions[i] ?? 0);
      const start = startOf(cut, cell);
      const storedEnd = endOf(cut, cell);
      const end = inUtc[i] ? endInUtc(bytes, start, storedEnd) : storedEnd;
      if (findText(bytes, start, storedEnd, markers) >= 0) {
        out[used++] = backslash;
        out[used++] = letterN;
      } else if (asBoolean[i]) {
        const word = findText(bytes, start, end, booleans);
        if (word < 0) throw new IrregularRecords('a boolean in an unusual spelling');
        out[used++] = digitZero + (word & 1);
      } else if (mayEscape || bytes[end] === quote || end + 4 > bytes.length) {
        used = copyEscaped(bytes, start, end, out, used);
      } else {
        for (let at = 0; at < end - start; at += 4)
          to.setInt32(used + at, from.getInt32(start + at, true), true);
        used += end - start;
      }
      out[used++] = tab;
    }
    out[used - 1] = newline;
  }
  return out.subarray(0, used);
}
