import type { Path, Problems } from '@dq/core/host';
import { suggest } from '@dq/core/support';
import { type Contract, knownKeys, type Property, type SchemaObject } from './contract.js';

/** The standard's keys that only describe. */
const describing = new Set(
  `name status tenant domain dataProduct description tags support price team roles contractCreatedTs $schema
  authoritativeDefinitions customProperties businessName dataGranularityDescription logicalType physicalType
  partitioned partitionKeyPosition classification encryptedName transformSourceObjects transformLogic
  transformDescription examples criticalDataElement dimension method businessImpact schedule scheduler`.split(
    /\s+/,
  ),
);

/**
 * The keys that are not the standard's, and so may be claims that nothing checks. One that looks like a misspelt
 * `required` or `quality` is a mistake.
 */
export function unknownKeys(contract: Contract, problems: Problems): string[] {
  const unknown = new Set<string>();
  const check = (element: object, known: string[], path: Path): void => {
    for (const key of Object.keys(element).filter((each) => !known.includes(each) && !describing.has(each))) {
      const advice = suggest(key, known);
      if (advice.includes('Did you mean')) problems.add([...path, key], `Unknown key ${key}.${advice}`);
      else unknown.add(key);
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
  return [...unknown];
}
