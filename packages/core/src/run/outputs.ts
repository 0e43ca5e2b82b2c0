import { resolve } from 'node:path';
import type { Suite } from '../suite/types.js';
import { DqError } from '../support/errors.js';
import { fileIdentity } from '../support/file-identity.js';

const identity = (path: string): Promise<string | undefined> => fileIdentity(path).catch(() => undefined);

/** Makes an output's path absolute, and refuses one that is, or links to, a file that the suite reads. */
export async function outputPath(suite: Suite, path: string): Promise<string> {
  const output = resolve(suite.folder, path);
  const existing = await identity(output);
  if (!existing) return output;
  const inputs = await Promise.all(
    [...suite.connections.values()].map(
      ({ connector, options, folder = suite.folder }) =>
        connector.inputs?.(options, folder).catch(() => []) ?? [],
    ),
  );
  const identities = await Promise.all(
    [...inputs.flat(), suite.file ?? '', ...(suite.included ?? [])].map(identity),
  );
  if (identities.includes(existing)) throw new DqError(`${path} is one of the inputs. Choose another name.`);
  return output;
}
