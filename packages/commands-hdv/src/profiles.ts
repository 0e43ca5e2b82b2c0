import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { DqError, z } from '@dq/core';
import { refusePasswordCommand } from '@dq/core/connector';
import { createProblems, readYaml } from '@dq/core/host';
import { saveFile } from '@dq/core/support';

type Keys = Record<string, unknown>;
type Connection = Keys & { type: string };

/** One connection, under the name of its type. */
const side = z
  .record(z.string(), z.record(z.string(), z.unknown()))
  .refine((types) => Object.keys(types).length === 1, 'Expected one connection, under the name of its type.');

const profilesSchema = z.object({ source: side, sink: side });

const blank = `source:
  jdbc:
    host: # such as jdbc:mysql://localhost
    port:
    database:
    user:
    password:
    jar_file: # not needed for MySQL, MariaDB, PostgreSQL or SQL Server
    driver:
sink:
  snowflake:
    username:
    password:
    account:
    database:
    schema:
    role:
    warehouse:
`;

const filled = (keys: Keys): Keys =>
  Object.fromEntries(Object.entries(keys).filter(([, value]) => value != null));

/** An engine that has a connector of its own needs no Java. */
function fromJdbc(keys: Keys, file: string): Connection {
  const { host, port, database, jar_file: jar, driver, ...rest } = keys;
  if (rest.url !== undefined) return { type: 'jdbc', ...filled({ jar, driver }), ...rest };
  if (typeof host !== 'string' || !host.startsWith('jdbc:'))
    throw new DqError(
      `${file}: The host under jdbc must start like a JDBC URL, as in jdbc:mysql://localhost.`,
    );
  const [, type, name] = /^jdbc:(mysql|mariadb|postgresql|sqlserver):\/\/([\w.-]+)$/.exec(host) ?? [];
  if (type && !/[?;]/.test(String(database)))
    return { type, host: name, ...filled({ port, database }), ...rest };
  const url = `${host}${port === undefined ? '' : `:${port}`}${database === undefined ? '' : `/${database}`}`;
  return { type: 'jdbc', url, ...filled({ jar, driver }), ...rest };
}

/** Reads `hdv_profiles.yml`. `overrides` replace keys of each side. A missing default file is created, blank. */
export async function loadProfiles(
  path: string | undefined,
  overrides: Record<'source' | 'sink', Keys>,
): Promise<Record<'source' | 'sink', Connection>> {
  const file = path ?? join(homedir(), '.hashmap_data_validator', 'hdv_profiles.yml');
  if (path === undefined && !existsSync(file)) {
    await saveFile(file, blank, 0o600);
    throw new DqError(`There were no profiles, so ${file} was created. Fill it in, and run this again.`);
  }
  const { value, locate } = await readYaml(file);
  const problems = createProblems(locate);
  const profiles = problems.parse(profilesSchema, value ?? {}, []);
  if (!profiles) throw problems.error();
  const connection = (name: 'source' | 'sink'): Connection => {
    const [type = '', written = {}] = Object.entries(profiles[name])[0] ?? [];
    const keys = { ...filled(written), ...filled(overrides[name]) };
    refusePasswordCommand(keys, file);
    return type.toLowerCase() === 'jdbc' ? fromJdbc(keys, file) : { ...keys, type };
  };
  return { source: connection('source'), sink: connection('sink') };
}
