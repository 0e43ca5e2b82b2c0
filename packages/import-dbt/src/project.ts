import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { DqError, z } from '@dq/core';
import { readYaml } from '@dq/core/host';
import { parseAt, parseJson } from '@dq/core/support';
import { type Manifest, manifestSchema, requireManifest } from './manifest.js';

export interface Project {
  folder: string;
  /** The name that dbt_project.yml gives, if that was found. */
  profile?: string;
  manifest: Manifest;
  manifestFile: string;
  /** The `--target` of the command that wrote the manifest, if it had one and dbt kept it. */
  compiledFor?: string;
}

/** Node.js can hold no text of more than 512 MB. */
const maxManifestBytes = 500e6;

const settingsSchema = z
  .object({ profile: z.string().optional(), 'target-path': z.string().optional() })
  .catch({});

const resultsSchema = z.object({
  metadata: z.object({ invocation_id: z.string() }),
  args: z.object({ target: z.string() }),
});

/** dbt keeps a command's arguments in run_results.json. One that is missing, broken or older tells nothing. */
async function recordedTarget(manifestFile: string, { metadata }: Manifest): Promise<string | undefined> {
  const results = await readFile(join(dirname(manifestFile), 'run_results.json'), 'utf8')
    .then((text) => resultsSchema.parse(JSON.parse(text)))
    .catch(() => undefined);
  return results?.metadata.invocation_id === metadata.invocation_id ? results?.args.target : undefined;
}

/** `path` is a project's folder, a file in it such as dbt_project.yml, or its manifest. */
export async function readProject(path: string, env: NodeJS.ProcessEnv): Promise<Project> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) throw new DqError(`${path} does not exist.`);
  const isManifest = stats.isFile() && !/\.ya?ml$/i.test(path);
  let folder = stats.isFile() ? dirname(path) : path;
  if (stats.isFile() && !isManifest && basename(path) !== 'dbt_project.yml')
    throw new DqError(
      `dq reads what dbt has compiled, and not ${path}. Run dbt compile, and name the project's folder.`,
    );
  if (!existsSync(join(folder, 'dbt_project.yml')) && existsSync(join(folder, '..', 'dbt_project.yml')))
    folder = join(folder, '..');
  const settingsFile = join(folder, 'dbt_project.yml');
  if (!isManifest && !existsSync(settingsFile))
    throw new DqError(`${path} has no dbt_project.yml. Name a dbt project, or its manifest.json.`);
  const settings = settingsSchema.parse(existsSync(settingsFile) ? (await readYaml(settingsFile)).value : {});
  const manifestFile = isManifest
    ? path
    : join(folder, env.DBT_TARGET_PATH ?? settings['target-path'] ?? 'target', 'manifest.json');
  if (!existsSync(manifestFile)) throw new DqError(`${manifestFile} does not exist. Run dbt compile first.`);
  if ((await stat(manifestFile)).size > maxManifestBytes)
    throw new DqError(`${manifestFile} is larger than the 500 MB that dq reads.`);
  const value = parseJson(manifestFile, new TextDecoder().decode(await readFile(manifestFile)));
  requireManifest(value, manifestFile);
  const manifest = parseAt(manifestFile, manifestSchema, value);
  const compiledFor = await recordedTarget(manifestFile, manifest);
  return { folder, profile: settings.profile, manifest, manifestFile, compiledFor };
}
