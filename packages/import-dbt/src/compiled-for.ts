import { DqError } from '@dq/core';
import type { Node } from './manifest.js';
import type { Project } from './project.js';

/** Where one of a profile's targets puts its tables. The names are in lower case. */
export interface Place {
  adapter: string;
  database: string;
  schema: string;
}

const isInDatabase = ({ database }: Node, place: Place): boolean =>
  !database || database.toLowerCase() === place.database;

function isInSchema(model: Node, { schema }: Place): boolean {
  const [actual, custom] = [model.schema?.toLowerCase(), model.config.schema?.toLowerCase()];
  if (!custom) return actual === schema;
  // The second is dbt's generate_schema_name_for_env, which ignores a custom schema outside production.
  return actual === `${schema}_${custom}` || (actual === schema && actual !== custom);
}

/** How well a place fits the manifest, from 0 to 3. A project's own macros may keep every place from fitting fully. */
function fitOf(place: Place, { manifest }: Project): number {
  if (place.adapter !== (manifest.metadata.adapter_type ?? place.adapter)) return 0;
  const models = Object.values(manifest.nodes).filter(({ resource_type }) => resource_type !== 'test');
  const there = models.filter((model) => isInDatabase(model, place));
  if (there.some((model) => isInSchema(model, place))) return 3;
  return there.some(({ config }) => !config.database) ? 2 : 1;
}

function likelierTarget(target: string, places: Map<string, Place>, project: Project): string {
  const fits = new Map([...places].map(([name, place]) => [name, fitOf(place, project)]));
  const best = Math.max(...fits.values());
  return [target, ...fits.keys()].find((name) => fits.get(name) === best) ?? target;
}

/** A manifest names the tables of the target that it was compiled for. With another's connection, the wrong ones would be checked. */
export function requireCompiledFor(target: string, places: Map<string, Place>, project: Project): void {
  const { compiledFor } = project;
  const compiled =
    compiledFor && places.has(compiledFor) ? compiledFor : likelierTarget(target, places, project);
  // Two targets may differ only in their account or their host.
  if (JSON.stringify(places.get(compiled)) === JSON.stringify(places.get(target))) return;
  throw new DqError(
    `The manifest names the tables of the target ${compiled}, and not of ${target}. Give --target ${compiled}, or run: dbt compile --target ${target}`,
  );
}
