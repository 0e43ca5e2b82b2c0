import { parseError } from '@clickhouse/client';

const newline = 10;
/** ClickHouse escapes this in data, and newer servers have it in the mark of a late error. */
const carriageReturn = 13;
/** How servers without that mark end a result that failed after its status was sent. */
const untaggedError = /Code: \d+\. DB::Exception: [^\t]*\(version [^\n]*\n?$/;
const maxErrorBytes = 1 << 16;

const ownEscapes: Record<string, string> = { "\\'": "'", '\\0': '\0' };

/** `TabSeparated` is the line format, but for two more escapes. */
function asLineFormat(lines: Buffer): Buffer {
  if (!lines.includes("\\'") && !lines.includes('\\0')) return lines;
  const text = lines.toString('latin1').replace(/\\./gs, (found) => ownEscapes[found] ?? found);
  return Buffer.from(text, 'latin1');
}

/**
 * The whole lines of a response. The status is sent before the first row, so a later error comes within the body.
 * `isTagged` says that the server marks it as one.
 */
export async function* linesOf(body: AsyncIterable<Buffer>, isTagged: boolean): AsyncGenerator<Buffer> {
  let unfinished: Buffer[] = [];
  let tail: Buffer = Buffer.alloc(0);
  let failed = false;
  let broken: unknown;
  try {
    for await (const chunk of body) {
      failed ||= chunk.includes(carriageReturn);
      if (failed || !isTagged) tail = Buffer.concat([tail, chunk]).subarray(-maxErrorBytes);
      const end = failed ? 0 : chunk.lastIndexOf(newline) + 1;
      if (end > 0) {
        yield asLineFormat(Buffer.concat([...unfinished, chunk.subarray(0, end)]));
        unfinished = [];
      }
      if (end < chunk.length) unfinished.push(chunk.subarray(end));
    }
  } catch (error) {
    broken = error;
  }
  const ending = tail.toString();
  // Rows before the error stay out of its message.
  const message = failed ? /__exception__\r\n(.*)/s.exec(ending)?.[1] : untaggedError.exec(ending)?.[0];
  if (message) throw parseError(message);
  if (broken) throw broken;
  if (unfinished.length > 0) throw new Error('The response was aborted within a row');
}
