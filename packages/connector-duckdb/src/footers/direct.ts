import { basename } from 'node:path';
import { DqError } from '@dq/core';
import { asyncBufferFromFile } from 'hyparquet';
import { refuseAncientValues } from './calendar.js';
import { readFooter } from './footer.js';
import { leavesOf, type Shape } from './shape.js';

const isMisread = (shape: Shape): boolean =>
  leavesOf(shape).some(({ convert, unreadable }) => convert || unreadable);

/** `FROM 'x.parquet'` gets DuckDB's own reading, which rounds wide decimals and drops a duration's unit. */
export async function refuseMisreadFile(path: string, fix: string): Promise<void> {
  const file = await asyncBufferFromFile(path);
  const { fields, calendar } = await readFooter({
    name: path,
    size: async () => file.byteLength,
    slice: async (start, end) => new Uint8Array(await file.slice(start, end)),
  });
  for (const [name, { shape }] of fields)
    if (isMisread(refuseAncientValues(name, shape, [calendar])))
      throw new DqError(`The column ${name} of ${basename(path)} is not read exactly by its path. ${fix}`);
}
