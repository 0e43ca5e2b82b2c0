import { realpath } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { DqError } from '../support/errors.js';
import { createProblems, type Path, type Problems } from './problems.js';
import { suiteSchema } from './schema.js';
import { expandVariables } from './variables.js';

/** A suite as it was read, before it is validated. */
export interface Source {
  value: unknown;
  /** `value`, with its numbers and booleans as a file spells them. */
  spelled?: unknown;
  locate?(path: Path): string;
  folder: string;
  file?: string;
}

/** A suite together with all that it includes. */
export interface Joined extends Omit<Source, 'folder' | 'file'> {
  /** The folder of the file in which this part was written. */
  folderOf(path: Path): string;
  /** The included files. */
  files: string[];
}

interface Including {
  env: NodeJS.ProcessEnv;
  read(file: string): Promise<Source>;
}

const maxFiles = 2000;
const listKeys = ['tables', 'reports', 'plugins', 'redact'];
const mapKeys = ['connections', 'rules', 'variables', 'labels'];
/** The including suite may give one of these another value. */
const replaceableKeys = ['variables', 'labels'];

const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const memberOf = (value: unknown, key: PropertyKey): unknown => Reflect.get(Object(value), key);

async function filesOf(written: string, folder: string): Promise<string[]> {
  if (!written.includes('*')) return [resolve(folder, written)];
  const { glob } = await import('tinyglobby');
  const found = await glob(written, { cwd: folder, absolute: true, expandDirectories: false });
  if (found.length === 0) throw new DqError(`No file matches ${written}.`);
  return found.sort();
}

/** The suite and each file that it leads to, once. */
async function readAll(main: Source, { env, read }: Including): Promise<Source[]> {
  const identityOf = (file: string): Promise<string> => realpath(file).catch(() => file);
  const seen = new Set([await identityOf(main.file ?? '')]);
  const sources = [main];
  for (const source of sources) {
    const problems = createProblems(source.locate);
    const written = expandVariables(memberOf(source.value, 'include'), env, problems, ['include']);
    const names = problems.error() ? [] : problems.parse(suiteSchema.shape.include, written, ['include']);
    for (const [i, name] of (names ?? []).entries()) {
      await problems.attempt(['include', i], async () => {
        for (const file of await filesOf(name, source.folder)) {
          const identity = await identityOf(file);
          if (seen.has(identity)) continue;
          if (seen.size > maxFiles) throw new DqError(`A suite can include at most ${maxFiles} files.`);
          seen.add(identity);
          const included = await read(relative('.', file));
          if (!isMapping(included.value))
            throw new DqError(`${file} is not a suite. It needs keys such as rules or tables.`);
          sources.push(included);
        }
      });
    }
    if (problems.error()) throw problems.error();
  }
  return sources;
}

/** One entry of a top-level list or map, and where it was written. */
interface Entry {
  source: Source;
  path: Path;
  value: unknown;
  spelled: unknown;
}

function entriesOf(source: Source, key: string, problems: Problems): Entry[] {
  const value = memberOf(source.value, key);
  const spelled = memberOf(source.spelled, key);
  const entryAt = (member: PropertyKey): Entry => ({
    source,
    path: [key, member],
    value: memberOf(value, member),
    spelled: memberOf(spelled, member),
  });
  if (value === undefined) return [];
  if (listKeys.includes(key) && Array.isArray(value)) return value.map((_, i) => entryAt(i));
  if (mapKeys.includes(key) && isMapping(value)) return Object.keys(value).map(entryAt);
  if (key === 'redact') return [{ source, path: [key], value, spelled }];
  problems.add([key], listKeys.includes(key) ? 'Expected a list.' : 'Expected keys with values.');
  return [];
}

/** A setting such as `on_empty` must not reach from one file into the checks of another. */
function refuseOwnSettings(source: Source, main: Source, problems: Problems): void {
  const joinedKeys = [...listKeys, ...mapKeys, 'include', '$schema'];
  for (const [key, value] of Object.entries(source.value ?? {})) {
    if (joinedKeys.includes(key)) continue;
    const isSetting = Object.hasOwn(suiteSchema.shape, key);
    if (isSetting && isDeepStrictEqual(value, memberOf(main.value, key))) continue;
    const fix = isSetting
      ? `Give ${key} the same value in the suite that includes this file`
      : `An included file has only ${joinedKeys.slice(0, -1).join(', ')}. Move ${key} to the suite that includes it`;
    problems.add([key], `${fix}, or name both files to dq run.`);
  }
}

/** A relative path in a connection means another place in another folder. */
function isSameEntry(first: Entry, second: Entry): boolean {
  const isServer = /^[\w+.-]+:\/\//.test(String(memberOf(first.value, 'url') ?? first.value));
  const mayHoldPath = first.path[0] === 'connections' && !isServer && !memberOf(first.value, 'host');
  const isSameFolder = resolve(first.source.folder) === resolve(second.source.folder);
  return isDeepStrictEqual(first.value, second.value) && (isSameFolder || !mayHoldPath);
}

/** Reads the files under `include`, and joins their lists and maps to the suite's own. */
export async function joinIncluded(main: Source, including: Including): Promise<Joined> {
  const sources = await readAll(main, including);
  const joined = new Map([...listKeys, ...mapKeys].map((key) => [key, new Map<string, Entry>()]));
  for (const source of sources) {
    const problems = createProblems(source.locate);
    if (source !== main) refuseOwnSettings(source, main, problems);
    for (const [key, entries] of joined) {
      for (const entry of entriesOf(source, key, problems)) {
        const name = String(listKeys.includes(key) ? entries.size : entry.path[1]);
        const earlier = entries.get(name);
        if (!earlier) entries.set(name, entry);
        else if (
          !isSameEntry(earlier, entry) &&
          !(earlier.source === main && replaceableKeys.includes(key))
        ) {
          const place = earlier.source.locate?.(earlier.path) ?? 'the suite';
          problems.add(entry.path, `${name} means something else at ${place}. Rename one, or remove it.`);
        }
      }
    }
    if (problems.error()) throw problems.error();
  }
  const documentOf = (part: 'value' | 'spelled'): unknown => {
    const members = [...joined].map(([key, entries]) => {
      const pairs = [...entries].map(([name, entry]) => [name, entry[part]]);
      return [key, listKeys.includes(key) ? pairs.map(([, member]) => member) : Object.fromEntries(pairs)];
    });
    return { ...Object(main[part]), ...Object.fromEntries(members) };
  };
  const originOf = (path: Path): { source: Source; path: Path } => {
    const entry = joined.get(String(path[0]))?.get(String(path[1]));
    return entry ? { source: entry.source, path: [...entry.path, ...path.slice(2)] } : { source: main, path };
  };
  return {
    value: documentOf('value'),
    spelled: documentOf('spelled'),
    locate(written) {
      const { source, path } = originOf(written);
      return source.locate?.(path) ?? '';
    },
    folderOf: (path) => resolve(originOf(path).source.folder),
    files: sources.slice(1).map(({ file = '' }) => resolve(file)),
  };
}
