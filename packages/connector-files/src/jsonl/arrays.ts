import { createReadStream } from 'node:fs';

/** An array that only objects lie around. */
export interface FoundArray {
  keys: string[];
  /** The places of its two brackets in the file. */
  start: number;
  end: number;
  items: number;
  /** Whether its first item is an object. */
  hasObjects: boolean;
}

const [quote, backslash, comma, colon, space, openArray, closeArray, openObject, closeObject] =
  Buffer.from('"\\,: []{}');
const lastBlank = Number(space);

function keyOf(bytes: number[]): string {
  const written = Buffer.from(bytes).toString();
  try {
    return String(JSON.parse(`"${written}"`));
  } catch {
    return written;
  }
}

/**
 * The arrays of each top-level object in a file, or nothing if the file is not whole objects. With `first`, it stops
 * where a second object starts. It follows only quotes and brackets, since a parser would hold the whole document
 * and round its numbers.
 */
export async function findArrays(path: string, extent: 'first' | 'all'): Promise<FoundArray[][]> {
  const documents: FoundArray[][] = [];
  /** The current key of each open object, outside arrays. */
  const keys: string[] = [];
  let array: FoundArray | undefined;
  let depthInArray = 0;
  let text: number[] = [];
  let inText = false;
  let escaped = false;
  let offset = 0;

  function readInArray(found: FoundArray, byte: number, place: number): void {
    if (found.items === 0 && byte !== closeArray) {
      found.items = 1;
      found.hasObjects = byte === openObject;
    }
    if (byte === openArray || byte === openObject) depthInArray++;
    else if (byte === closeArray || byte === closeObject) depthInArray--;
    else if (byte === comma && depthInArray === 1) found.items++;
    if (depthInArray > 0) return;
    found.end = place;
    array = undefined;
  }

  function readInObject(byte: number, place: number): void {
    if (byte === quote) text = [];
    else if (byte === colon) keys[keys.length - 1] = keyOf(text);
    else if (byte === openObject) keys.push('');
    else if (byte === closeObject) keys.pop();
    else if (byte === openArray) {
      array = { keys: [...keys], start: place, end: place, items: 0, hasObjects: false };
      depthInArray = 1;
      documents.at(-1)?.push(array);
    }
  }

  const chunks: AsyncIterable<Buffer> = createReadStream(path);
  for await (const chunk of chunks) {
    for (let i = 0; i < chunk.length; i++) {
      const byte = Number(chunk[i]);
      if (inText) {
        inText = escaped || byte !== quote;
        escaped = !escaped && byte === backslash;
        if (inText && !array) text.push(byte);
      } else if (byte > lastBlank) {
        inText = byte === quote;
        if (keys.length === 0) {
          if (byte !== openObject) return [];
          documents.push([]);
          if (extent === 'first' && documents.length > 1) return documents;
        }
        if (array) readInArray(array, byte, offset + i);
        else readInObject(byte, offset + i);
      }
    }
    offset += chunk.length;
  }
  return keys.length > 0 ? [] : documents;
}
