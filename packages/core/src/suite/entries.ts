import type { z } from 'zod';
import { suggest } from '../support/nearest.js';
import type { Gone } from './gone.js';
import type { FillPath } from './paths.js';
import type { Path, Problems } from './problems.js';
import type { checkSchema, suiteSchema, tableSchema } from './schema.js';

type Written = z.infer<typeof suiteSchema>;

interface Placed<Keys> {
  written: Keys;
  /** Where the suite has it. */
  path: Path;
  /** Why its pattern could not be resolved. Its results end in this error. */
  failure?: Error;
}

export interface CheckEntry extends Placed<z.infer<typeof checkSchema>> {
  /** Those of its columns that only history knows. */
  gone?: Gone[];
}

/** An entry of `tables`, with the checks of the rules that it uses ahead of its own. */
export interface TableEntry extends Placed<Omit<z.infer<typeof tableSchema>, 'checks' | 'use'>> {
  checks: CheckEntry[];
}

export function tableEntry(
  { checks = [], use = [], ...written }: z.infer<typeof tableSchema>,
  path: Path,
  { rules, problems, fill }: { rules: Written['rules']; problems: Problems; fill: FillPath },
): TableEntry {
  const placed = (list: CheckEntry['written'][], where: Path): CheckEntry[] =>
    list.map((check, i) => ({ written: check, path: [...where, i] }));
  const shared = [...new Set(use)].flatMap((name) => {
    const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
    if (!rule)
      problems.add([...path, 'use'], `There is no rule ${name}.${suggest(name, Object.keys(rules))}`);
    return placed(rule ?? [], ['rules', name]);
  });
  const table = written.table && fill(written.table, [...path, 'table']);
  return {
    written: { ...written, ...(table && { table }) },
    path,
    checks: [...shared, ...placed(checks, [...path, 'checks'])],
  };
}
