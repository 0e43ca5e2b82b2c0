import { isUtf8 } from 'node:buffer';
import type { Cell } from '@dq/core';
import { decodeCell, returnChunk, spreadsheetText } from '@dq/core/support';

// Most cells are the same bytes in an export, in CSV and in JSON. Those are copied, and only the others decoded.

const tab = 9;
const newline = 10;
const minus = 45;
const point = 46;
const digitZero = 48;
const backslash = 92;
const letterN = 78;
/** A spreadsheet keeps every digit of a number that is no longer than this. */
const safeNumberLength = 15;

/** How a format writes rows. */
export interface Spelling {
  /** What stands before each cell of a row, and last what ends the row. */
  joints: string[];
  spell(cell: Cell): string;
  /** What `spell` puts on each side of a plain cell. */
  quote: '' | '"';
  /** Matches each byte, as Latin-1, that a plain cell cannot have. */
  special: RegExp;
  /** Whether a cell without such bytes is plain. */
  isPlain(bytes: Buffer, start: number, end: number): boolean;
}

const isDigit = (byte = 0): boolean => byte >= digitZero && byte < digitZero + 10;

function passDigits(bytes: Buffer, start: number): number {
  let at = start;
  while (isDigit(bytes[at])) at++;
  return at;
}

/** True only where `spreadsheetText` changes nothing. It may be false for other cells too. */
function isSafeInSpreadsheets(bytes: Buffer, start: number, end: number): boolean {
  const first = bytes[start] ?? 0;
  // The wide signs of a formula, and Unicode's spaces, start with bytes from E1 to E3, or EF.
  if (first > 64) return first < 0xe1 || (first > 0xe3 && first !== 0xef);
  const from = first === minus ? start + 1 : start;
  if (!isDigit(bytes[from])) return false;
  const isShort = end - from <= safeNumberLength;
  if (isShort && first > digitZero) return true;
  const whole = passDigits(bytes, from);
  const stop = bytes[whole] === point ? passDigits(bytes, whole + 1) : whole;
  if (stop < end) return first !== minus && bytes[stop] !== point;
  return isShort && (first !== digitZero || whole === start + 1);
}

export function csvCell(cell: Cell): string {
  if (cell === null) return '';
  const text = spreadsheetText(cell);
  return /^$|[",\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvSpelling = (width: number): Spelling => ({
  joints: [...Array.from({ length: width }, (_, i) => (i ? ',' : '')), '\n'],
  spell: csvCell,
  quote: '',
  // C2 leads the second range of control characters.
  special: /[^ -\xff]|[",\\\xc2]/,
  isPlain: isSafeInSpreadsheets,
});

/** Each row is led by a comma and a line break. */
export const jsonSpelling = (keys: string[]): Spelling => ({
  joints: [
    ...keys.map((key, i) => `${i ? ',' : ',\n{'}${JSON.stringify(key)}:`),
    keys.length ? '}' : ',\n{}',
  ],
  spell: (cell) => JSON.stringify(cell),
  quote: '"',
  special: /[^ -\xff]|["\\]/,
  isPlain: () => true,
});

/** Regroups an export into whole lines of valid UTF-8. */
async function* wholeLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const valid = (bytes: Buffer): Buffer => (isUtf8(bytes) ? bytes : Buffer.from(bytes.toString()));
  let unfinished: Buffer[] = [];
  for await (const chunk of chunks) {
    const first = chunk.indexOf(newline) + 1;
    const last = chunk.lastIndexOf(newline) + 1;
    if (first) {
      yield valid(Buffer.concat([...unfinished, chunk.subarray(0, first)]));
      unfinished = [];
    }
    if (last > first) yield valid(chunk.subarray(first, last));
    unfinished.push(Buffer.from(chunk.subarray(last)));
    returnChunk(chunk);
  }
}

/** Returns a function that writes whole lines in a format. It reuses the buffer that it gives. */
function createWriter({ joints, spell, quote, special, isPlain }: Spelling): (lines: Buffer) => Buffer {
  const stops = Uint8Array.from({ length: 256 }, (_, byte) =>
    Number(special.test(String.fromCharCode(byte))),
  );
  const leads = joints.map((joint) => Buffer.from(joint));
  const nullCell = Buffer.from(spell(null));
  const quoteByte = quote.charCodeAt(0) || 0;
  const width = joints.length - 1;
  const rowBytes = leads.reduce((sum, lead) => sum + lead.length + nullCell.length + 2, 0);
  let reused = Buffer.alloc(0);

  return (lines) => {
    let out = reused;
    let used = 0;
    for (let at = 0; at < lines.length; ) {
      const lineEnd = lines.indexOf(newline, at);
      // The longest escape turns one byte into six.
      const needed = used + rowBytes + 6 * (lineEnd - at);
      if (needed > out.length) out = Buffer.concat([out.subarray(0, used)], needed + used);
      for (let column = 0; column <= width; column++) {
        const lead = leads[column] ?? nullCell;
        for (let i = 0; i < lead.length; i++) out[used++] = lead[i] ?? 0;
        if (column === width) break;
        const start = at;
        const written = used;
        if (quoteByte) out[used++] = quoteByte;
        let byte = lines[at] ?? newline;
        for (; stops[byte] === 0; byte = lines[++at] ?? newline) out[used++] = byte;
        if ((byte === tab || byte === newline) && isPlain(lines, start, at)) {
          if (quoteByte) out[used++] = quoteByte;
        } else {
          while (at < lineEnd && lines[at] !== tab) at++;
          used = written;
          if (at - start === 2 && byte === backslash && lines[start + 1] === letterN)
            for (let i = 0; i < nullCell.length; i++) out[used++] = nullCell[i] ?? 0;
          else used += out.write(spell(decodeCell(lines.toString('utf8', start, at))), used);
        }
        at++;
      }
      if (width > 0 && at !== lineEnd + 1) throw new Error('A row does not have the columns of its query.');
      at = lineEnd + 1;
    }
    reused = out;
    return out.subarray(0, used);
  };
}

/** Writes an export in a format. Each buffer must be used before the next is asked for. */
export async function* respell(chunks: AsyncIterable<Buffer>, spelling: Spelling): AsyncGenerator<Buffer> {
  const write = createWriter(spelling);
  for await (const lines of wholeLines(chunks)) yield write(lines);
}
