import { isPlugin } from '../plugins/registry.js';
import type { Path, Problems } from './problems.js';

const placeholder = /\$(\$?)\{([A-Za-z_]\w*)\}/g;
const maxDepth = 64;

/** Replaces `${NAME}` in every text with that environment variable. `$${NAME}` stays as `${NAME}`. */
export function expandVariables(
  value: unknown,
  env: NodeJS.ProcessEnv,
  problems: Problems,
  path: Path = [],
): unknown {
  if (typeof value === 'string') {
    return value.replace(placeholder, (all: string, escaped: string, name: string, at: number) => {
      if (escaped) return all.slice(1);
      const text = env[name];
      if (text === undefined) {
        problems.add(path, `The environment variable ${name} is not set.`);
        return all;
      }
      // A password may hold any character, so in a URL it is percent-encoded.
      const inUserInfo = /^[\w+.-]+:\/\/[^/@]*$/.test(value.slice(0, at)) && /^[^/@]*@/.test(value.slice(at));
      return inUserInfo ? encodeURIComponent(text) : text;
    });
  }
  if (typeof value !== 'object' || value === null || value instanceof Date || isPlugin(value)) return value;
  if (path.length > maxDepth)
    return problems.add(path.slice(0, 3), `This nests more than ${maxDepth} levels deep.`);
  const expand = (member: unknown, key: PropertyKey): unknown =>
    expandVariables(member, env, problems, [...path, key]);
  if (Array.isArray(value)) return value.map(expand);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, expand(member, key)]));
}

/** Data or another tool's text, as a suite must write it so that no `${…}` in it reads the environment. */
export function literally<T>(value: T): T;
export function literally(value: unknown): unknown {
  if (typeof value === 'string') return value.replace(/\$\{[A-Za-z_]\w*\}/g, (text) => `$${text}`);
  if (Array.isArray(value)) return value.map(literally);
  if (typeof value !== 'object' || value === null) return value;
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(members.map(([key, member]) => [key, literally(member)]));
}
