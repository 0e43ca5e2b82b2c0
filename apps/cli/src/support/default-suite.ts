import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  createProblems,
  createRegistry,
  DqError,
  type Registry,
  readYaml,
  suiteSchema,
  type z,
} from '@dq/core';
import { hosts } from './hosts.js';

const defaultSuite = (): string | undefined => ['dq.yaml', 'dq.yml'].find((name) => existsSync(name));

export function suiteFiles(named: string[] = []): string[] {
  if (named.length) return named;
  const found = defaultSuite();
  if (!found)
    throw new DqError('There is no dq.yaml in this folder. Write one, or name a suite: dq run SUITE.');
  return [found];
}

/** Validates only some keys of a suite, so that it needs no password. Absent where there is no suite. */
async function readKeys<T>(schema: z.ZodType<T>, file: string | undefined): Promise<T | undefined> {
  if (file === undefined) return undefined;
  const { value, locate } = await readYaml(file);
  const problems = createProblems(locate);
  const keys = problems.parse(schema, value ?? {}, []);
  const error = problems.error();
  if (error) throw error;
  return keys;
}

/** The connections of `./dq.yaml`, as they are written. */
export async function namedConnections(): Promise<z.output<typeof suiteSchema.shape.connections>> {
  const schema = suiteSchema.pick({ connections: true }).partial().loose();
  return (await readKeys(schema, defaultSuite()))?.connections ?? {};
}

/** The installed plugins, and those that the suite lists. */
export async function registryOf(file: string | undefined = defaultSuite()): Promise<Registry> {
  const registry = createRegistry(resolve(dirname(file ?? '.')), hosts);
  const keys = await readKeys(suiteSchema.pick({ plugins: true }).loose(), file);
  for (const plugin of keys?.plugins ?? []) await registry.add(plugin);
  return registry;
}
