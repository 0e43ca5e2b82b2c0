import { type Json, z } from '@dq/core';
import { parseTableName } from '@dq/core/support';
import { stringify } from 'yaml';
import { type Connection, serverOf } from './servers.js';

type Check = { type: string; [option: string]: Json };

/** A table, and the checks that were suggested for it. */
export interface Described {
  table: string;
  columns: { name: string; kind: string; native: string }[];
  key: string[];
  suggestions: { check: Check; reason: string }[];
}

interface WrittenProperty {
  id?: string;
  name: string;
  logicalType?: string;
  primaryKey?: true;
  primaryKeyPosition?: number;
  required?: true;
  unique?: true;
  logicalTypeOptions?: Record<string, Json>;
  quality?: object[];
}

const logicalTypes: Record<string, string> = {
  ...{ text: 'string', uuid: 'string', boolean: 'boolean', integer: 'integer' },
  ...{ decimal: 'number', float: 'number', number: 'number' },
  ...{ date: 'date', time: 'time', timestamp: 'timestamp' },
};

const names = z.array(z.string()).catch([]);
const hasOnly = (check: Check, keys: string[]): boolean =>
  Object.keys(check).every((key) => ['type', 'columns', ...keys].includes(key));

/** The operator for a threshold that is absent or a percentage. */
function operatorOf({ threshold }: Check): object | undefined {
  if (threshold === undefined) return { mustBe: 0 };
  const percent = /^([\d.]+)%$/.exec(String(threshold))?.[1];
  return percent ? { mustBeLessOrEqualTo: Number(percent), unit: 'percent' } : undefined;
}

function libraryRule(check: Check): object | undefined {
  const operator = hasOnly(check, ['threshold', 'values', 'pattern']) && operatorOf(check);
  if (!operator) return undefined;
  if (check.type === 'not_null') return { metric: 'nullValues', ...operator };
  if (check.type === 'unique') return { metric: 'duplicateValues', ...operator };
  if (check.type === 'one_of')
    return { metric: 'invalidValues', arguments: { validValues: check.values }, ...operator };
  if (check.type === 'matches')
    return { metric: 'invalidValues', arguments: { pattern: check.pattern }, ...operator };
  return undefined;
}

const boundNames: Record<string, string> = {
  gt: 'exclusiveMinimum',
  gte: 'minimum',
  lt: 'exclusiveMaximum',
  lte: 'maximum',
};

function typeOptions(
  check: Check,
  logicalType: string | undefined,
): Record<string, Json | undefined> | undefined {
  const { type, min, max, value, format } = check;
  if (logicalType === 'string' && type === 'length' && hasOnly(check, ['min', 'max']))
    return { minLength: min, maxLength: max };
  if (logicalType === 'string' && type === 'format' && hasOnly(check, ['format']))
    return ['email', 'uuid', 'ipv4', 'ipv6'].includes(String(format)) ? { format } : undefined;
  if (logicalType !== 'integer' && logicalType !== 'number') return undefined;
  if (
    type === 'between' &&
    hasOnly(check, ['min', 'max']) &&
    typeof min === 'number' &&
    typeof max === 'number'
  )
    return { minimum: min, maximum: max };
  const bound = boundNames[type];
  return bound && hasOnly(check, ['value']) && typeof value === 'number' ? { [bound]: value } : undefined;
}

/** Says a check in the standard's words, on its property. Gives false if the standard has none for it. */
function addToProperty(property: WrittenProperty, check: Check, description: string): boolean {
  const options = typeOptions(check, property.logicalType);
  const rule = libraryRule(check);
  if (check.type === 'not_null' && hasOnly(check, [])) property.required = true;
  else if (check.type === 'unique' && hasOnly(check, [])) property.unique = true;
  else if (options && Object.keys(options).every((key) => property.logicalTypeOptions?.[key] === undefined))
    property.logicalTypeOptions = JSON.parse(JSON.stringify({ ...property.logicalTypeOptions, ...options }));
  else if (rule) property.quality = [...(property.quality ?? []), { ...rule, description }];
  else return false;
  return true;
}

function tableRule(check: Check): object | undefined {
  const { type, min, max, columns } = check;
  if (type === 'row_count' && max === undefined && hasOnly(check, ['min']))
    return { metric: 'rowCount', mustBeGreaterOrEqualTo: min };
  const operator = type === 'unique_together' && hasOnly(check, ['threshold']) && operatorOf(check);
  return operator
    ? { metric: 'duplicateValues', arguments: { properties: columns }, ...operator }
    : undefined;
}

const lastPart = (table: string): string => parseTableName(table).at(-1) ?? table;

const isPlain = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name);

/** The standard's shorthand has room only for plain names, and cannot tell two schemas' tables apart. */
function needsIds({ table, columns }: Described, all: Described[]): boolean {
  const name = lastPart(table);
  const hasNamesake = all.some((each) => each.table !== table && lastPart(each.table) === name);
  return hasNamesake || ![name, ...columns.map((column) => column.name)].every(isPlain);
}

const tableId = (position: number): string => `table_${position + 1}`;
const columnId = (position: number): string => `column_${position + 1}`;

/** How a relationship names each of these columns. One that is no property, as a member is not, has no name. */
function referencesTo(
  described: Described,
  columns: Json | undefined,
  all: Described[],
): (string | undefined)[] {
  return names.parse(columns).map((column) => {
    const position = described.columns.findIndex(({ name }) => name === column);
    if (position < 0) return undefined;
    return needsIds(described, all)
      ? `schema/${tableId(all.indexOf(described))}/properties/${columnId(position)}`
      : `${lastPart(described.table)}.${column}`;
  });
}

function relationshipOf(own: Described, check: Check, all: Described[]): object | undefined {
  const target = z.strictObject({ table: z.string() }).safeParse(check.target).data?.table;
  if (check.type !== 'references' || !hasOnly(check, ['target', 'target_columns'])) return undefined;
  const other = all.find((each) => each.table === target);
  if (!other) return undefined;
  const from = referencesTo(own, check.columns, all);
  const to = referencesTo(other, check.target_columns ?? check.columns, all);
  if ([...from, ...to].includes(undefined)) return undefined;
  return from.length > 1 ? { from, to } : { from: from[0], to: to[0] };
}

/** A contract goes by JSON's own types, in which `"12"` is a string and mixed values have none. */
function logicalTypeOf(family: string, native: string): string | undefined {
  if (native === 'mixed') return undefined;
  return native === 'string' && family !== 'timestamp' ? 'string' : logicalTypes[family];
}

function objectOf(described: Described, all: Described[], lost: string[]): object {
  const { table, columns, key, suggestions } = described;
  const hasIds = needsIds(described, all);
  const typesCheck = suggestions.find(({ check }) => check.type === 'has_columns')?.check;
  const types = z.record(z.string(), z.string()).catch({}).parse(typesCheck?.types);
  const properties = columns.map(
    ({ name, kind, native }, position): WrittenProperty => ({
      id: hasIds ? columnId(position) : undefined,
      name,
      logicalType: logicalTypeOf(types[name] ?? kind, native),
      ...(key.includes(name) && { primaryKey: true, primaryKeyPosition: key.indexOf(name) + 1 }),
    }),
  );
  const quality: object[] = [];
  const relationships: object[] = [];
  const addOwnRule = (implementation: Check, description: string): void => {
    quality.push({ type: 'custom', engine: 'dq', implementation, description });
  };
  // The members of JSON and struct columns are no properties.
  const isMember = (name: string): boolean => !columns.some((column) => column.name === name);
  const memberTypes = Object.entries(types).filter(([name]) => isMember(name));
  if (memberTypes.length > 0)
    addOwnRule({ type: 'has_columns', types: Object.fromEntries(memberTypes) }, "These are today's members.");
  for (const { check, reason: description } of suggestions.filter((each) => each.check !== typesCheck)) {
    const own = properties.filter(({ name }) => names.parse(check.columns).includes(name));
    const members = names.parse(check.columns).filter(isMember);
    const relationship = relationshipOf(described, check, all);
    const rule = tableRule(check);
    if (relationship) relationships.push(relationship);
    else if (check.target) lost.push(`${table}: ${check.type}(${names.parse(check.columns).join(', ')})`);
    else if (rule) quality.push({ ...rule, description });
    else if (own.length === 0 || !own.every((property) => addToProperty(property, check, description)))
      addOwnRule(check, description);
    else if (members.length > 0) addOwnRule({ ...check, columns: members }, description);
  }
  return {
    id: hasIds ? tableId(all.indexOf(described)) : undefined,
    name: lastPart(table),
    physicalName: lastPart(table) === table ? undefined : table,
    properties,
    relationships: relationships.length ? relationships : undefined,
    quality: quality.length ? quality : undefined,
  };
}

/** A contract of version 3.1. A check that the standard has no words for is a rule of the engine `dq`, or else `lost`. */
export function writeContract(
  id: string,
  connection: Connection,
  tables: Described[],
): { text: string; lost: string[] } {
  const lost: string[] = [];
  const server = serverOf(connection);
  const schema = tables.map((table) => objectOf(table, tables, lost));
  const head = { apiVersion: 'v3.1.0', kind: 'DataContract', id, version: '0.1.0', status: 'draft' };
  // Other tools read YAML 1.1, in which a bare `no` or `12:30` is not text.
  const options = { lineWidth: 0, aliasDuplicateObjects: false, version: '1.1' } as const;
  return { text: stringify({ ...head, servers: server && [server], schema }, options), lost };
}
