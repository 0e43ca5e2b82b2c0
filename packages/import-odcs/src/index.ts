import { DqError, namesNote, type ScopeNote, type SuiteInput } from '@dq/core';
import { createProblems, type Path } from '@dq/core/host';
import { literally } from '@dq/core/support';
import { type Contract, contractSchema, type SchemaObject } from './contract.js';
import { isLatency, latencyChecks } from './latency.js';
import { objectChecks, propertiesOf } from './properties.js';
import { relationshipChecks } from './relationships.js';
import { type Choice, placesOf } from './servers.js';
import { unknownKeys } from './unknown-keys.js';
import type { writeContract } from './write.js';

export { type Choice, startingAt } from './servers.js';

/** Writes a contract for suggested checks. The YAML writer loads only now. */
export const contractOf = async (
  ...args: Parameters<typeof writeContract>
): Promise<ReturnType<typeof writeContract>> => (await import('./write.js')).writeContract(...args);

/** What a contract says that no single result stands for. */
function scopeOf({ schema, slaProperties }: Contract): ScopeNote[] {
  const agreements = slaProperties.filter((each) => !isLatency(each)).map(({ property }) => property);
  const hasPhysicalTypes = schema
    .flatMap((object) => propertiesOf(object))
    .some(({ property }) => property.physicalType);
  return [
    ...namesNote(
      'left_out',
      'check',
      hasPhysicalTypes ? ['physicalType'] : [],
      'only logical types are checked',
    ),
    ...namesNote('left_out', 'check', [...new Set(agreements)], 'of service levels, only latency is checked'),
  ];
}

/**
 * The suite that checks a contract. Its relative paths start at the contract's folder.
 *
 * @example suiteOfContract((await readYaml('orders.odcs.yaml')).value, { server: 'prod' })
 */
export function suiteOfContract(
  written: unknown,
  choice: Choice & { locate?(path: Path): string } = {},
): SuiteInput & { scope?: ScopeNote[] } {
  const problems = createProblems(choice.locate);
  const contract = problems.parse(contractSchema, written, []);
  const unknown = contract ? unknownKeys(contract, problems) : [];
  if (!contract || problems.error()) throw problems.error();
  const { connections, placeOf } = placesOf(contract, choice);
  const latencies = latencyChecks(contract);
  const tableOf = (object: SchemaObject, position: number) => {
    const place = placeOf(object);
    const checks = [
      ...objectChecks({ object, isFile: place.table === undefined }, /^v?3\.0/.test(contract.apiVersion)),
      ...relationshipChecks(object, contract, placeOf),
      ...latencies
        .filter((each) => (each.object ? each.object === object : position === 0))
        .map(({ check }) => check),
    ];
    if (checks.every(({ type }) => type === 'not_checked'))
      checks.unshift({ type: 'row_count', name: 'exists', min: 0 });
    return { ...place, ...(object.tags?.length && { tags: object.tags }), checks };
  };
  const tables = contract.schema.map(tableOf);
  if (tables.every(({ checks }) => checks[0]?.name === 'exists' && checks[0].type === 'row_count'))
    throw new DqError(
      'The contract has no property and no rule that dq can check. List properties under its schema.',
    );
  const scope = [
    ...scopeOf(contract),
    ...namesNote('left_out', 'check', unknown, 'no key of the standard at that place'),
  ];
  const labels = Object.entries({ contract: contract.id, contract_version: contract.version }).flatMap(
    ([key, value]) => (value ? [[key, value]] : []),
  );
  return {
    connections,
    labels: literally(Object.fromEntries(labels)),
    // A contract demands rows with `rowCount`.
    on_empty: 'warn',
    tables: literally(tables),
    ...(scope.length > 0 && { scope: literally(scope) }),
  };
}
