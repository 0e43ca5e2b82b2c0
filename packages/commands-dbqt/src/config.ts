import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { DqError, fields, z } from '@dq/core';
import { refusePasswordCommand } from '@dq/core/connector';
import { createProblems, readYaml } from '@dq/core/host';
import { suggest } from '@dq/core/support';
import { type Connection, translateConnection } from './connection.js';
import type { DbqtHost } from './host.js';

const names = fields
  .list(fields.name)
  .nullish()
  .transform((list) => list ?? []);

const keys = {
  description: z.unknown().optional(),
  connection: z.looseObject({ type: z.string() }).optional(),
  tables_file: z.string().nullish(),
  max_workers: fields.positive.nullish(),
  excluded_tables: names,
  excluded_cols: names,
  type_mappings: z.record(z.string(), names).nullish(),
};

const fileSchema = z.object(keys);

/** Reads a connection config or a file of type mappings. dbqt allows any key, so an unknown one is a warning. */
export async function readKeys(file: string, { warn }: DbqtHost): Promise<z.output<typeof fileSchema>> {
  const { value, locate } = await readYaml(file);
  const problems = createProblems(locate);
  const parsed = problems.parse(fileSchema, value ?? {}, []);
  if (!parsed) throw problems.error();
  for (const key of Object.keys(value ?? {}).filter((name) => !Object.hasOwn(keys, name)))
    warn(`${locate([key])}: The key ${key} is not used.${suggest(key, Object.keys(keys))}`);
  return parsed;
}

/** One side of a command. */
export interface Config extends Connection {
  file: string;
  tablesFile?: string;
  maxWorkers?: number;
  excludedTables: string[];
  excludedCols: string[];
}

export async function loadConfig(file: string, host: DbqtHost): Promise<Config> {
  const written = await readKeys(file, host);
  if (!written.connection) throw new DqError(`${file} has no connection. Add one, with its type.`);
  refusePasswordCommand(written.connection, file);
  const translated = translateConnection(written.connection);
  const input = { connections: { connection: translated.connection } };
  await host.parseSuite(input, { locate: () => file }).catch((cause: Error) => {
    throw new DqError(cause.message.replaceAll(': connections.connection', ': connection'), { cause });
  });
  const list = written.tables_file || undefined;
  const beside = list && resolve(dirname(file), list);
  return {
    ...translated,
    file,
    tablesFile: list && beside && !existsSync(list) && existsSync(beside) ? beside : list,
    maxWorkers: written.max_workers ?? undefined,
    excludedTables: written.excluded_tables,
    excludedCols: written.excluded_cols,
  };
}

/** Guards the files that a command reads before it has a suite. */
export function refuseInputs(output: string, inputs: (string | undefined)[]): void {
  const real = (path?: string): string | undefined =>
    path && existsSync(path) ? realpathSync(path) : undefined;
  if (real(output) && inputs.map(real).includes(real(output)))
    throw new DqError(`${output} is one of the inputs. Choose another name.`);
}
