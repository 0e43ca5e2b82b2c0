import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, extname, join, resolve } from 'node:path';
import { DqError, type SuiteInput, z } from '@dq/core';
import { readYaml } from '@dq/core/host';
import { isSecretKey, suggest } from '@dq/core/support';
import { type Place, requireCompiledFor } from './compiled-for.js';
import type { Project } from './project.js';

export interface ProfileOptions {
  target?: string;
  profilesDir?: string;
  env?: NodeJS.ProcessEnv;
}

const mysql = ['mysql', 'server:host host port schema:database username:user user password'];

/** For each adapter, dq's connector, and the keys that it takes, as `theirs` or `theirs:ours`. */
const adapters: Record<string, string[]> = {
  postgres: [
    'postgres',
    'host port user password pass:password dbname:database database sslmode sslcert sslkey sslrootcert',
  ],
  duckdb: ['duckdb', 'path'],
  mysql,
  mariadb: mysql,
  snowflake: [
    'snowflake',
    'account user password role database schema warehouse token private_key private_key_path private_key_passphrase authenticator workload_identity_provider workload_identity_entra_resource',
  ],
  bigquery: [
    'bigquery',
    'project database:project dataset schema:dataset execution_project:billing_project location keyfile:credentials_path token:access_token maximum_bytes_billed',
  ],
  sqlserver: [
    'mssql',
    'server:host host port database schema user password tenant_id client_id client_secret encrypt trust_cert:trust_server_certificate',
  ],
  oracle: [
    'oracle',
    'host port service:service_name protocol user password pass:password schema connection_string:connect_string',
  ],
  trino: ['trino', 'host port user password jwt_token:token database:catalog catalog schema'],
  athena: [
    'athena',
    'region_name:region s3_staging_dir:output_location database:catalog schema work_group:workgroup aws_profile_name:profile',
  ],
  clickhouse: ['clickhouse', 'host port user password schema:database'],
};

/** Keys that change what a test's SQL means, or who runs it, and that dq's connection cannot repeat. */
const untranslated: Record<string, string[]> = {
  postgres: ['role', 'search_path'],
  duckdb: ['attach', 'extensions', 'plugins', 'settings'],
  // With a client, dbt takes `token` for a refresh token.
  snowflake: ['oauth_client_id', 'oauth_client_secret'],
  bigquery: ['keyfile_json', 'impersonate_service_account', 'refresh_token'],
};

const outputSchema = z.looseObject({ type: z.string() });
const profileSchema = z.object({
  target: z.string().default('default'),
  outputs: z.record(z.string(), outputSchema),
});

type Output = z.output<typeof outputSchema>;

const variable =
  /\{\{\s*env_var\(\s*['"](\w+)['"]\s*(?:,\s*(?:['"]([^'"]*)['"]|([\w.]+))\s*)?\)\s*(?:\|\s*\w+\s*)*\}\}/g;

/** Each `env_var(…)` becomes `${NAME}`. A suite has no defaults, so one that is in force now is written out. */
function withVariables(value: unknown, key: string, env: NodeJS.ProcessEnv): unknown {
  if (typeof value !== 'string') return value;
  const text = value.replace(variable, (_, name: string, quoted?: string, bare = quoted) =>
    bare !== undefined && env[name] === undefined && !isSecretKey(key) ? bare : `\${${name}}`,
  );
  if (!isSecretKey(key) && /\{[{%]/.test(text))
    throw new DqError(
      `The profile's ${key} has Jinja other than env_var. Give the connection with --connection URL.`,
    );
  return text;
}

const valueNow = (value: unknown, env: NodeJS.ProcessEnv): string =>
  String(value).replace(variable, (_, name: string, quoted = '', bare = quoted) => env[name] ?? bare);

/** The database whose tables need no third part in their names. */
function databaseOf(output: Output, env: NodeJS.ProcessEnv): string {
  const path = valueNow(output.path, env);
  if (output.type === 'duckdb') return basename(path, extname(path));
  return valueNow(output.dbname ?? output.database ?? output.project ?? output.catalog, env);
}

const placeOf = (output: Output, env: NodeJS.ProcessEnv): Place => ({
  adapter: valueNow(output.type, env),
  database: databaseOf(output, env).toLowerCase(),
  schema: valueNow(output.schema ?? output.dataset ?? 'main', env).toLowerCase(),
});

async function readProfile(project: Project, { profilesDir, env = process.env }: ProfileOptions) {
  const chosen = profilesDir ?? env.DBT_PROFILES_DIR;
  const folders = chosen ? [chosen] : [...new Set(['.', project.folder, join(homedir(), '.dbt')])];
  const file = folders.map((folder) => join(folder, 'profiles.yml')).find((each) => existsSync(each));
  if (!file)
    throw new DqError(
      `There is no profiles.yml in ${folders.join(' or ')}. Give --profiles-dir, or --connection URL.`,
    );
  const profiles = z
    .record(z.string(), z.unknown())
    .catch({})
    .parse((await readYaml(file)).value);
  const names = Object.keys(profiles).filter((name) => name !== 'config');
  const name =
    project.profile === undefined
      ? names.length === 1
        ? names[0]
        : project.manifest.metadata.project_name
      : valueNow(project.profile, env);
  if (!name || !names.includes(name))
    throw new DqError(`${file} has no profile ${name}.${suggest(name ?? '', names)}`);
  const profile = profileSchema.safeParse(profiles[name]).data;
  if (!profile) throw new DqError(`The profile ${name} in ${file} needs outputs, each with a type.`);
  return profile;
}

export interface Target {
  connection: SuiteInput['connections'][string];
  database: string;
  /** The profile's keys that the connection leaves out, and that may matter. */
  leftOut: string[];
}

export async function targetOf(project: Project, options: ProfileOptions): Promise<Target> {
  const { env = process.env } = options;
  const { outputs, target: usual } = await readProfile(project, options);
  const target = options.target ?? env.DBT_TARGET ?? valueNow(usual, env);
  const output = Object.hasOwn(outputs, target) ? outputs[target] : undefined;
  if (!output)
    throw new DqError(`The profile has no target ${target}.${suggest(target, Object.keys(outputs))}`);
  const [type, keys = ''] = (Object.hasOwn(adapters, output.type) && adapters[output.type]) || [];
  if (!type)
    throw new DqError(
      `dq does not translate profiles of the type ${output.type}. Give the connection with --connection URL.`,
    );
  const places = new Map(Object.entries(outputs).map(([name, each]) => [name, placeOf(each, env)]));
  requireCompiledFor(target, places, project);
  const own = Object.fromEntries(
    keys.split(' ').flatMap((pair) => {
      const [theirs = '', ours = theirs] = pair.split(':');
      return output[theirs] == null || output[theirs] === ''
        ? []
        : [[ours, withVariables(output[theirs], ours, env)]];
    }),
  );
  if (type === 'duckdb') {
    const path = String(own.path ?? ':memory:');
    if (/^(:memory:|\w{2,}:)/.test(path))
      throw new DqError(`The target ${target} is no DuckDB file that dq could open. Give --connection.`);
    if (!path.startsWith('$')) own.path = resolve(project.folder, path);
  }
  if (type === 'trino' && (output.http_scheme === 'https' || (output.method ?? 'none') !== 'none'))
    own.ssl = true;
  // This is dbt's own name for a token that is used as it is.
  if (type === 'snowflake' && own.authenticator === 'jwt') own.authenticator = 'oauth';
  if (type === 'clickhouse' && output.secure) own.ssl = true;
  const leftOut = untranslated[output.type]?.filter((key) => key in output) ?? [];
  return { connection: { type, ...own }, database: databaseOf(output, env), leftOut };
}
