import { z } from 'zod';
import { type Moment, templateOf } from '../run/placeholders.js';
import { fillText } from '../sql/template.js';
import { messageOf } from '../support/errors.js';
import { toLocal } from '../support/zones.js';
import { fields } from './fields.js';
import type { Path, Problems } from './problems.js';
import type { connectionSchema } from './schema.js';

/** Fills `{{name}}` into the path of a file or the name of a table, which the suite has at `where`. */
export type FillPath = (text: string, where: Path) => string;

/** A file's name can hold no colon: `2026-03-14` at midnight, and else `2026-03-14T02-00-00`. */
const timeInName = ({ taskTs, timezone }: Moment): string =>
  toLocal(taskTs, timezone).slice(0, 19).replace(' 00:00:00', '').replace(' ', 'T').replaceAll(':', '-');

export function pathFiller(moment: Moment, problems: Problems): FillPath {
  return (text, where) => {
    if (!text.includes('{{')) return text;
    const template = templateOf({
      ...moment,
      variables: { ...moment.variables, task_ts: timeInName(moment) },
    });
    // Braces in a URL with a password may be part of it, and so no error quotes them.
    const lenient = text.includes('@') || Object.keys(moment.variables).length === 0;
    try {
      return fillText(text, { ...template, lenient });
    } catch (error) {
      problems.add(where, messageOf(error));
      return text;
    }
  };
}

type Connection = z.infer<typeof connectionSchema>;

export function fillConnection(written: Connection, where: Path, fill: FillPath): Connection {
  if (typeof written === 'string') return fill(written, where);
  const filled = { ...written };
  for (const key of ['path', 'url', 'database', 'schema']) {
    const text = written[key];
    if (typeof text === 'string') filled[key] = fill(text, [...where, key]);
  }
  return filled;
}

/** The keys of a plugin's options. */
export const shapeOf = (options: z.ZodType): Record<string, unknown> =>
  options instanceof z.ZodObject ? options.shape : {};

/** The options that a plugin declares with `fields.path`. */
export function pathKeysOf(options: z.ZodType): string[] {
  const isPath = (field: unknown): boolean =>
    (field instanceof z.ZodOptional ? field.unwrap() : field) === fields.path;
  return Object.entries(shapeOf(options)).flatMap(([key, field]) => (isPath(field) ? key : []));
}
