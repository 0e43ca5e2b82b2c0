import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { DqError, type ScopeNote } from '@dq/core';
import { formatTableName, parseTableName, plural, suggest } from '@dq/core/support';
import { baseName, type ReadContext } from '../relation.js';
import { copyPath, type DataFile, withFolder } from '../store.js';
import { type FoundArray, findArrays } from './arrays.js';

/** An object around an array of this many items is most likely a wrapper, and no row. */
const largeArrayItems = 20;

/** The value of `records` that takes each document for a row. */
const wholeDocument = '$';

const nameOf = ({ keys }: FoundArray): string => formatTableName(keys);

/** The path of a file that has the rows, and what the scope says of them. */
export interface Records {
  path: string;
  note?: ScopeNote;
}

async function requireRow(file: DataFile, path: string): Promise<Records> {
  const [arrays = [], another] = await findArrays(path, 'first');
  if (another) return { path };
  const [largest] = arrays
    .filter(({ items, hasObjects }) => hasObjects || items >= largeArrayItems)
    .sort((a, b) => Number(b.hasObjects) - Number(a.hasObjects) || b.items - a.items);
  if (!largest) return { path };
  const name = nameOf(largest);
  if (largest.items < largeArrayItems)
    return { path, note: { kind: 'reading', text: `one object read as one row, without records: ${name}` } };
  const asRows = largest.hasObjects ? `Set records: ${name} to read those as rows, or` : 'Set';
  throw new DqError(
    `${baseName(file)} is one object around ${plural(largest.items, 'item')} in ${name}. ${asRows} records: ${wholeDocument} to read it as one row.`,
  );
}

/** Joins the arrays' items into one array, byte for byte. */
async function* joined(path: string, arrays: FoundArray[]): AsyncGenerator<string | Buffer> {
  yield '[';
  for (const [i, { start, end }] of arrays.filter(({ items }) => items > 0).entries()) {
    if (i > 0) yield ',';
    yield* createReadStream(path, { start: start + 1, end: end - 1 });
  }
  yield ']';
}

async function copyRecords(
  file: DataFile,
  path: string,
  records: string,
  context: ReadContext,
): Promise<Records> {
  const label = baseName(file);
  const wanted = formatTableName(parseTableName(records));
  const documents = await findArrays(path, 'all');
  if (documents.length === 0)
    throw new DqError(
      `${label} is not whole JSON objects, so records cannot apply. Check that it is whole, or leave records out.`,
    );
  const arrays = documents.map((found) => {
    const [array, twice] = found.filter((each) => nameOf(each) === wanted);
    if (!array)
      throw new DqError(
        `An object in ${label} has no array ${records}.${suggest(records, found.map(nameOf))}`,
      );
    if (twice) throw new DqError(`An object in ${label} has the key ${records} twice. Remove one.`);
    if (array.items > 0 && !array.hasObjects)
      throw new DqError(`The items of ${records} in ${label} are not objects, so they have no columns.`);
    return array;
  });
  context.log(`Copy ${records} out of ${label}`);
  const copy = await withFolder(copyPath(file.name, context.scratch));
  await pipeline(joined(path, arrays), createWriteStream(copy));
  return { path: copy, note: { kind: 'reading', text: `only the rows in ${records}` } };
}

/** `path` has the file as plain UTF-8. */
export async function findRecords(file: DataFile, path: string, context: ReadContext): Promise<Records> {
  const { records } = context.options;
  if (records === wholeDocument) return { path };
  return records === undefined ? requireRow(file, path) : copyRecords(file, path, records, context);
}
