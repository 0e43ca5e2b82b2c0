import { type CheckInput, notChecked } from '@dq/core/host';
import {
  type Contract,
  type Property,
  physicalName,
  type Relationship,
  type SchemaObject,
} from './contract.js';
import { propertiesOf } from './properties.js';
import type { Place } from './servers.js';

interface Found {
  object: SchemaObject;
  column: string;
  property: Property;
}

/** Finds `orders.id`, by names or else physical names, or `schema/orders_tbl/properties/id_pk`, by ids. */
export function findProperty(reference: string, { schema }: Contract): Found | undefined {
  const byIds = /^#?\/?schema\//.test(reference);
  const [first = '', ...rest] = byIds
    ? reference.replace(/^#?\/?schema\//, '').split('/properties/')
    : reference.split('.');
  const pick = <T extends Pick<Property, 'id' | 'name' | 'physicalName'>>(
    list: T[],
    key: string,
  ): T | undefined =>
    list.find((each) => (byIds ? each.id : each.name) === key) ??
    list.find((each) => [each.name, each.physicalName].includes(key));
  const object = pick(schema, first);
  const path: Property[] = [];
  for (const key of rest) {
    const property = pick((path.at(-1) ?? object)?.properties ?? [], key);
    if (!property) return undefined;
    path.push(property);
  }
  const property = path.at(-1);
  return object && property && { object, property, column: path.map(physicalName).join('.') };
}

function referenceCheck(
  { type, to }: Relationship,
  columns: (string | undefined)[],
  contract: Contract,
  placeOf: (object: SchemaObject) => Place,
): CheckInput {
  const name = `relationship(${to.join(', ')})`;
  const targets = to.map((reference) => findProperty(reference, contract));
  const [first] = targets;
  if (type !== 'foreignKey') return notChecked(name, `dq does not know relationships of the type ${type}`);
  if (!first || targets.includes(undefined))
    return notChecked(name, 'what it leads to is not in this contract');
  if (columns.includes(undefined)) return notChecked(name, 'from is not a property of this table');
  if (columns.length !== to.length || targets.some((each) => each?.object !== first.object))
    return notChecked(name, 'from and to must name as many properties, each of one table');
  return {
    type: 'references',
    columns,
    target: placeOf(first.object),
    target_columns: targets.map((each) => each?.column),
  };
}

export function relationshipChecks(
  object: SchemaObject,
  contract: Contract,
  placeOf: (object: SchemaObject) => Place,
): CheckInput[] {
  const ownColumn = (reference: string): string | undefined => {
    const found = findProperty(reference, contract) ?? findProperty(`${object.name}.${reference}`, contract);
    return found?.object === object ? found.column : undefined;
  };
  return [
    ...propertiesOf(object).flatMap(({ property, column }) =>
      property.relationships.map((each) => referenceCheck(each, [column], contract, placeOf)),
    ),
    ...object.relationships.map((each) =>
      referenceCheck(each, (each.from ?? []).map(ownColumn), contract, placeOf),
    ),
  ];
}
