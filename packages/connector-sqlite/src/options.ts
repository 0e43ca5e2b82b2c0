import { z } from '@dq/core';

export interface Options {
  path: string;
  /** Reads without locks, and writes nothing beside the file. Nothing may change it meanwhile. */
  immutable: boolean;
}

function fromUrl(given: unknown): unknown {
  if (typeof given !== 'object' || given === null || !('url' in given)) return given;
  const { url, ...rest } = given;
  const [, path, query] = /^\w+(?:\+\w+)?:\/\/([^?]*)\??(.*)$/s.exec(String(url)) ?? [];
  // On Windows, `/C:/app.db` would be a folder named `C:`.
  const local = path?.replace(/^\/(?=[a-z]:[\\/])/i, '');
  return { ...Object.fromEntries(new URLSearchParams(query)), path: local, ...rest };
}

const noPath = 'Give the path of a database file.';

export const options: z.ZodType<Options> = z.preprocess(
  fromUrl,
  z.strictObject({
    path: z.string(noPath).min(1, noPath),
    immutable: z.union([z.boolean(), z.stringbool()]).default(false),
  }),
);
