import type { Path, Problems } from '@dq/core/host';
import { suggest } from '@dq/core/support';
import { type Contract, knownKeys, type Property, type SchemaObject } from './contract.js';

/** The standard's other keys that look like one that dq reads. */
const lookalikes = ['team', 'roles', 'schedule', 'scheduler', 'method', 'examples'];

/** A misspelt `required` or `quality` would leave its claim unchecked, and unnoticed. */
export function refuseMisspellings(contract: Contract, problems: Problems): void {
  const check = (element: object, known: string[], path: Path): void => {
    for (const key of Object.keys(element)) {
      const nearest = known.includes(key) || lookalikes.includes(key) ? '' : suggest(key, known);
      if (nearest) problems.add([...path, key], `Unknown key ${key}.${nearest}`);
    }
  };
  const checkElement = (element: SchemaObject | Property, known: string[], path: Path): void => {
    check(element, known, path);
    for (const [i, rule] of element.quality.entries()) check(rule, knownKeys.rule, [...path, 'quality', i]);
    for (const [i, property] of element.properties.entries())
      checkElement(property, knownKeys.property, [...path, 'properties', i]);
  };
  check(contract, knownKeys.contract, []);
  for (const [i, object] of contract.schema.entries()) checkElement(object, knownKeys.object, ['schema', i]);
}
