import { type CheckInput, notChecked } from '@dq/core/host';
import { type Property, physicalName, type SchemaObject } from './contract.js';
import { ruleCheck, type Subject } from './rules.js';
import { optionChecks } from './type-options.js';

/** A property, with the name by which a check reaches it. */
export interface Placed {
  property: Property;
  column: string;
  nested: boolean;
}

export function propertiesOf({ properties }: Pick<SchemaObject, 'properties'>, parent?: string): Placed[] {
  return properties.flatMap((property) => {
    const column = [parent ?? [], physicalName(property)].flat().join('.');
    return [{ property, column, nested: parent !== undefined }, ...propertiesOf(property, column)];
  });
}

/** The families of `has_columns` that hold a logical type. An array or an object is proved by `shape`. */
function familiesOf({ logicalType, logicalTypeOptions }: Property, isVersion30: boolean): string[] {
  if (logicalType === 'string') return ['text', 'uuid'];
  if (logicalType === 'integer') return ['whole'];
  if (logicalType === 'number' || logicalType === 'boolean') return [logicalType];
  if (logicalType !== 'date' && logicalType !== 'timestamp' && logicalType !== 'time') return [];
  // Before 3.1, `date` was the only type for all three.
  const own = isVersion30 && logicalType === 'date' ? ['date', 'timestamp', 'time'] : [logicalType];
  // The `format` check proves text.
  return logicalTypeOptions.format ? [...own, 'text'] : own;
}

function typeCheck(placed: Placed[], isVersion30: boolean): CheckInput[] {
  const typed = placed.map(({ column, property, nested }) => ({
    column,
    nested,
    families: familiesOf(property, isVersion30),
  }));
  const columns = typed
    .filter(({ families, nested }) => families.length === 0 && !nested)
    .map(({ column }) => column);
  const types = typed
    .filter(({ families }) => families.length > 0)
    .map(({ column, families }) => [column, families.length > 1 ? families : families[0]]);
  if (columns.length + types.length === 0) return [];
  return [
    {
      type: 'has_columns',
      name: 'schema',
      columns: columns.length ? columns : undefined,
      types: types.length ? Object.fromEntries(types) : undefined,
      strict: types.length ? true : undefined,
    },
  ];
}

function keyChecks(placed: Placed[]): CheckInput[] {
  const columnsWith = (test: (each: Placed) => unknown): string[] =>
    placed.filter(test).map(({ column }) => column);
  const key = placed
    .filter(({ property }) => property.primaryKey)
    .sort((a, b) => (a.property.primaryKeyPosition ?? 0) - (b.property.primaryKeyPosition ?? 0))
    .map(({ column }) => column);
  // A required member of an object may be absent with its object, which `shape` sees to.
  const required = columnsWith(
    ({ property, nested }) => property.primaryKey || (property.required && !nested),
  );
  const unique = columnsWith(({ property }) => property.unique || (property.primaryKey && key.length === 1));
  return [
    ...(required.length ? [{ type: 'not_null', columns: required }] : []),
    ...(unique.length ? [{ type: 'unique', columns: unique }] : []),
    ...(key.length > 1 ? [{ type: 'unique_together', name: 'primaryKey', columns: key }] : []),
  ];
}

/** All that an object and its properties claim of their own table. */
export function objectChecks(subject: Subject, isVersion30: boolean): CheckInput[] {
  const placed = propertiesOf(subject.object);
  const checksOf = ({ column, property }: Placed): CheckInput[] => [
    ...optionChecks(column, property),
    ...(property.items
      ? [notChecked(`items(${column})`, 'dq does not check the items of an array one by one')]
      : []),
    ...property.quality.map((rule) => ruleCheck(rule, { ...subject, column, property })),
  ];
  return [
    ...typeCheck(placed, isVersion30),
    ...keyChecks(placed),
    ...placed.flatMap(checksOf),
    ...subject.object.quality.map((rule) => ruleCheck(rule, subject)),
  ];
}
