import { dirname, join, sep } from 'node:path';
import { DqError, z } from '@dq/core';
import { fileIdentity, memoize, messageOf } from '@dq/core/support';
import { fileFields } from './format/fields.js';
import { keyValuesOf, readFooter, withFile } from './format/file.js';
import { countRows } from './format/pages.js';
import { type Field, fieldsOf } from './format/schema.js';
import { bytesAt, encode } from './format/thrift.js';
import { type Entry, list, walk } from './walk.js';

/** What is remembered of a file between checking it and copying it. */
export interface Input {
  name: string;
  path: string;
  rows: number;
  fingerprint: string;
  fields: Field[];
  keyValues: Map<string, string>;
  writer: string;
  /** How the file's statistics order values. */
  ordering: string;
}

/** The key under which an output lists the files that it was made from. */
export const originKey = 'dq.combined';

const originSchema = z.object({ inputs: z.array(z.string()), deleted: z.boolean() });

export type Origin = z.infer<typeof originSchema>;

export function originOf({ keyValues }: Input): Origin | undefined {
  const text = keyValues.get(originKey);
  return text ? originSchema.safeParse(JSON.parse(text)).data : undefined;
}

const identityOf = (path: string): Promise<string | undefined> => fileIdentity(path).catch(() => undefined);

export const isParquetName = ({ name, kind }: Entry): boolean =>
  kind !== 'folder' && /\.parquet$/i.test(name);

/** Returns a reader of files. Those with equal schemas share one in memory, however many they are. */
export function createReader(): (path: string, name: string) => Promise<Input> {
  const schemas = new Map<string, Field[]>();
  const shared = memoize((text) => text);
  return (path, name) =>
    withFile(path, (file): Input => {
      const footer = readFooter(file);
      const { metadata, fingerprint } = footer;
      const only = (id: number): string =>
        encode(new Map([...metadata].filter(([own]) => own === id))).toString('hex');
      const schema = only(fileFields.schema);
      const fields = schemas.get(schema) ?? fieldsOf(metadata);
      schemas.set(schema, fields);
      return {
        ...{ name, path, fingerprint, fields, rows: countRows(file, footer) },
        keyValues: new Map([...keyValuesOf(metadata)].map(([key, value]) => [key, shared(value)])),
        writer: String(bytesAt(metadata, fileFields.createdBy) ?? ''),
        ordering: shared(only(fileFields.columnOrders)),
      };
    }).catch((error: unknown) => {
      const known = error instanceof DqError || (error instanceof Error && 'syscall' in error);
      const reason = known ? messageOf(error) : 'It is damaged: its metadata cannot be read.';
      throw new DqError(
        `Cannot combine ${name}. ${reason.replace(/\.?$/, '.')} Mend the file or move it away.`,
      );
    });
}

/** An earlier output, under whatever name, would double the rows of the files that it was made from. */
function withoutEarlierOutputs(inputs: Input[], notes: string[]): Input[] {
  const present = new Set(inputs.map(({ fingerprint }) => fingerprint));
  return inputs.filter((input) => {
    const sources = originOf(input)?.inputs ?? [];
    const here = sources.filter((fingerprint) => present.has(fingerprint)).length;
    if (here === 0) return true;
    if (here < sources.length) {
      throw new DqError(
        `${input.name} was combined from ${sources.length} files, of which only ${here} are still here. With it their rows would count twice, and without it the others' would be lost. Move it, or them, away.`,
      );
    }
    notes.push(`Left out ${input.name}, which was combined from the other files.`);
    return false;
  });
}

/** A folder such as year=2026 gives its files a column that they do not hold. */
function refusePartitions({ name, fields }: Input): void {
  for (const folder of dirname(name).split(sep)) {
    const [, column] = /^([^=]+)=/.exec(folder) ?? [];
    if (!column || fields.some((field) => field.name === column)) continue;
    throw new DqError(
      `Cannot combine ${name}: the column ${column} is only in its folder's name, and would be lost. Combine each folder apart, with --each-folder.`,
    );
  }
}

/** Finds and checks the files to combine. */
export async function findInputs(
  folder: string,
  output: string,
  recursive: boolean,
  notes: string[],
): Promise<Input[]> {
  const entries = recursive ? [] : await list(folder);
  if (recursive) for await (const entry of walk(folder)) entries.push(entry);
  const own = await identityOf(output);
  const seen = new Map<string, string>();
  const read = createReader();
  const inputs: Input[] = [];
  for (const { name } of entries.filter(isParquetName)) {
    const path = join(folder, name);
    const identity = (await identityOf(path)) ?? path;
    if (identity === own) continue;
    const twin = seen.get(identity);
    if (twin)
      throw new DqError(
        `${twin} and ${name} are links to one file, whose rows would count twice. Remove one.`,
      );
    seen.set(identity, name);
    inputs.push(await read(path, name));
  }
  inputs.forEach(refusePartitions);
  return withoutEarlierOutputs(inputs, notes);
}
