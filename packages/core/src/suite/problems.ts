import type { z } from 'zod';
import { DqError, messageOf } from '../support/errors.js';
import { suggest } from '../support/nearest.js';

export type Path = readonly PropertyKey[];

export const valueAt = (root: unknown, path: Path): unknown =>
  path.reduce<unknown>((node, key) => Reflect.get(Object(node), key), root);

/** Gathers a suite's mistakes, so that one run reports them all. */
export interface Problems {
  add(path: Path, message: string): void;
  /** `siblings` are keys that are valid beside the schema's own. */
  parse<T>(schema: z.ZodType<T>, value: unknown, path: Path, siblings?: string[]): T | undefined;
  /** Notes what `work` throws. */
  attempt<T>(path: Path, work: () => Promise<T>): Promise<T | undefined>;
  /** An error that lists the mistakes, if there are any. */
  error(): DqError | undefined;
}

const maxListed = 20;

const nouns: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  bigint: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys with values',
  record: 'keys with values',
};

/** Never quotes the input, which may be a password. */
function explain(issue: z.core.$ZodRawIssue, siblings: string[]): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const definition = issue.inst?._zod.def;
    const own = definition && 'shape' in definition ? Object.keys(definition.shape ?? {}) : [];
    const valid = issue.path?.length ? own : [...own, ...siblings];
    return issue.keys.map((key) => `Unknown key ${key}.${suggest(key, valid)}`).join('\n');
  }
  if (issue.input === undefined) return 'This key is required.';
  if (issue.code === 'invalid_type') return `Expected ${nouns[issue.expected] ?? issue.expected}.`;
  if (issue.code === 'invalid_value') return `Expected ${issue.values.map(String).join(' or ')}.`;
  if (issue.code === 'too_small' && Number(issue.minimum) === 1) return 'This cannot be empty.';
  return undefined;
}

function isWrongType(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length > 0) return false;
  if (issue.code === 'invalid_union') return issue.errors.every((branch) => branch.some(isWrongType));
  return issue.code === 'invalid_type';
}

function flatten(issue: z.core.$ZodIssue, base: Path): { path: Path; message: string }[] {
  const path = [...base, ...issue.path];
  if (issue.code === 'unrecognized_keys') {
    return issue.message.split('\n').map((message, i) => ({ path: [...path, issue.keys[i] ?? ''], message }));
  }
  if (issue.code !== 'invalid_union') return [{ path, message: issue.message }];
  // The branch that the user meant is the one of the right type with the fewest faults.
  const [meant] = issue.errors
    .filter((branch) => !branch.some(isWrongType))
    .sort((a, b) => a.length - b.length);
  const branch = meant ?? (issue.message.startsWith('Invalid') ? issue.errors[0] : undefined);
  return branch ? branch.flatMap((inner) => flatten(inner, path)) : [{ path, message: issue.message }];
}

function formatPath(path: Path): string {
  return path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1);
}

/** `locate` turns a path into `file:line:column`. */
export function createProblems(locate?: (path: Path) => string): Problems {
  const found: { path: Path; message: string; cause?: unknown }[] = [];
  return {
    add: (path, message) => void found.push({ path, message }),
    parse(schema, value, path, siblings = []) {
      const parsed = schema.safeParse(value, { error: (issue) => explain(issue, siblings) });
      for (const issue of parsed.error?.issues ?? []) found.push(...flatten(issue, path));
      return parsed.data;
    },
    attempt: (path, work) =>
      work().catch((error: unknown) => void found.push({ path, message: messageOf(error), cause: error })),
    error() {
      // A mistake in a rule is met once for each table that uses it.
      const distinct = [
        ...new Map(found.map((each) => [formatPath(each.path) + each.message, each])).values(),
      ];
      const lines = distinct
        .slice(0, maxListed)
        .map(({ path, message }) => [locate?.(path), formatPath(path), message].filter(Boolean).join(': '));
      if (distinct.length > maxListed) lines.push(`There are ${distinct.length - maxListed} more mistakes.`);
      const cause = found.find((problem) => problem.cause)?.cause;
      return found.length ? new DqError(lines.join('\n'), { cause }) : undefined;
    },
  };
}

/** Validates one value, or throws. `place` names it in the error, as in `--timeout`. */
export function parseAt<T>(place: string, schema: z.ZodType<T>, value: unknown): T {
  const problems = createProblems(() => place);
  const parsed = problems.parse(schema, value, []);
  if (parsed === undefined) throw problems.error();
  return parsed;
}

/** The parser's own error is left out, because it quotes the text, which may hold a password. */
export function parseJson(place: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new DqError(`${place} is not valid JSON. Check its quotes and commas.`);
  }
}
