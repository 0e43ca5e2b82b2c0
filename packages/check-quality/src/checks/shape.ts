import { fields, rowCheck, z } from '@dq/core';
import { streamedTask } from '../common/patterns.js';
import { describeRange } from '../common/range.js';

const shapeOptions = {
  is: z.enum(['array', 'object']),
  min: fields.count.optional(),
  max: fields.count.optional(),
  distinct: fields.flag.default(false),
  required: fields.list(fields.name).default([]),
};

type Shape = z.output<z.ZodObject<typeof shapeOptions>>;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Equal for equal values, whatever the order of their members. */
const canonical = (value: unknown): string =>
  JSON.stringify(value, (_, member: unknown) =>
    isObject(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );

/** A number of more digits than a float holds is kept as marked text, so that two such numbers stay apart. */
function parse(text: string): unknown {
  try {
    JSON.parse(text);
    const token = /"(?:[^"\\]|\\.)*"|-?[\d.]{16,}(?:[eE][-+]?\d+)?/g;
    return JSON.parse(text.replace(token, (each) => (each.startsWith('"') ? each : `"\\u0000${each}"`)));
  } catch {
    return undefined;
  }
}

function hasShape(value: unknown, { is, min = 0, max = Infinity, distinct, required }: Shape): boolean {
  const hasSize = (size: number): boolean => size >= min && size <= max;
  if (is === 'object') {
    const isThere = (name: string): boolean =>
      isObject(value) && Object.hasOwn(value, name) && value[name] !== null;
    // A struct has every member in every row, so one that is NULL counts as absent.
    return isObject(value) && hasSize(Object.keys(value).filter(isThere).length) && required.every(isThere);
  }
  return (
    Array.isArray(value) &&
    hasSize(value.length) &&
    (!distinct || new Set(value.map(canonical)).size === value.length)
  );
}

function describeShape({ is, min, max, distinct, required }: Shape): string {
  const size =
    min === undefined && max === undefined
      ? []
      : [`${describeRange({ min, max })} ${is === 'array' ? 'items' : 'members'}`];
  const traits = [...size, ...(distinct ? ['no repeated item'] : []), ...required];
  return `${is}s${traits.length ? ` with ${traits.join(', ')}` : ''}`;
}

export const shape = rowCheck({
  type: 'shape',
  description: 'Values are arrays or objects, with so many items or with these members',
  options: shapeOptions,
  refine({ is, distinct, required }, context) {
    if (is === 'array' ? required.length > 0 : distinct)
      context.addIssue({ code: 'custom', message: 'distinct is for arrays, and required for objects.' });
  },
  rule: (_, options, context) =>
    streamedTask(
      { passes: (text) => hasShape(parse(text), options), fault: `are not ${describeShape(options)}` },
      options,
      context,
    ),
});
