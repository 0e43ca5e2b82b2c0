import { StringDecoder } from 'node:string_decoder';
import type { Cell } from '../contracts/connector.js';
import { returnChunk } from './buffers.js';

const escapes: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };
const characters: Record<string, string> = { t: '\t', n: '\n', r: '\r', b: '\b', f: '\f', v: '\v' };

function encodeCell(cell: Cell | undefined): string {
  if (cell === null || cell === undefined) return '\\N';
  // Few cells need an escape, and a test is much faster than a replacement that finds nothing.
  return /[\\\t\n\r]/.test(cell) ? cell.replace(/[\\\t\n\r]/g, (found) => escapes[found] ?? '') : cell;
}

/**
 * Writes rows in the line format, which is PostgreSQL's COPY text: UTF-8, a tab between cells, a newline
 * after each row, `\N` for NULL, and a backslash escape for backslash, tab, newline and carriage return.
 */
export function encodeRows(rows: Iterable<readonly Cell[]>): Buffer {
  let text = '';
  for (const row of rows) text += `${row.map(encodeCell).join('\t')}\n`;
  return Buffer.from(text);
}

/** Undoes the escapes of one cell. */
export function decodeCell(text: string): Cell {
  if (!text.includes('\\')) return text;
  return text === '\\N' ? null : text.replace(/\\(.)/gs, (_, code: string) => characters[code] ?? code);
}

/** On short lines, this is faster than `split`. */
function decodeLine(line: string): Cell[] {
  const hasEscapes = line.includes('\\');
  const cells: Cell[] = [];
  for (let start = 0; start <= line.length; ) {
    const tab = line.indexOf('\t', start);
    const end = tab < 0 ? line.length : tab;
    const text = line.slice(start, end);
    cells.push(hasEscapes ? decodeCell(text) : text);
    start = end + 1;
  }
  return cells;
}

/** The rows of a batch this small are garbage before the collector would have to move them. */
const batchBytes = 1 << 15;

/** Reads an export back as batches of rows. */
export async function* decodeRows(chunks: AsyncIterable<Buffer>): AsyncGenerator<Cell[][]> {
  const decoder = new StringDecoder();
  let rest = '';
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += batchBytes) {
      const lines = decoder.write(chunk.subarray(at, at + batchBytes)).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      if (lines.length) yield lines.map(decodeLine);
    }
    returnChunk(chunk);
  }
}
