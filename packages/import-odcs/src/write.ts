import { type Json, z } from '@dq/core';
import { parseTableName } from '@dq/core/support';
import { stringify } from 'yaml';
import { type Connection, serverOf } from './servers.js';

type Check = { type: string; [option: string]: Json };

/** A table, and the checks that were suggested for it. */
export interface Described {
  table: string;
  columns: { name: string; kind: string }[];
  key: string[];
  suggestions: { check: Check; reason: string }[];
}

interface WrittenProperty {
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

function relationshipOf(table: string, check: Check, all: Described[]): object | undefined {
  const target = z.strictObject({ table: z.string() }).safeParse(check.target).data?.table;
  if (check.type !== 'references' || !hasOnly(check, ['target', 'target_columns'])) return undefined;
  if (!target || !all.some((each) => each.table === target)) return undefined;
  const ends = (own: string, columns: Json | undefined): string[] =>
    names.parse(columns).map((column) => `${lastPart(own)}.${column}`);
  const from = ends(table, check.columns);
  const to = ends(target, check.target_columns ?? check.columns);
  // The standard's shorthand has room for plain names only.
  if (![...from, ...to].every((name) => /^[A-Za-z_]\w*\.[A-Za-z_]\w*$/.test(name))) return undefined;
  return from.length > 1 ? { from, to } : { from: from[0], to: to[0] };
}

function objectOf({ table, columns, key, suggestions }: Described, all: Described[], lost: string[]): object {
  const typesCheck = suggestions.find(({ check }) => check.type === 'has_columns')?.check;
  const types = z.record(z.string(), z.string()).catch({}).parse(typesCheck?.types);
  const properties = columns.map(
    ({ name, kind }): WrittenProperty => ({
      name,
      logicalType: logicalTypes[types[name] ?? kind],
      ...(key.includes(name) && { primaryKey: true, primaryKeyPosition: key.indexOf(name) + 1 }),
    }),
  );
  const quality: object[] = [];
  const relationships: object[] = [];
  for (const { check, reason: description } of suggestions.filter((each) => each.check !== typesCheck)) {
    const own = properties.filter(({ name }) => names.parse(check.columns).includes(name));
    const relationship = relationshipOf(table, check, all);
    const rule = tableRule(check);
    if (relationship) relationships.push(relationship);
    else if (check.target) lost.push(`${table}: ${check.type}(${names.parse(check.columns).join(', ')})`);
    else if (rule) quality.push({ ...rule, description });
    else if (own.length === 0 || !own.every((property) => addToProperty(property, check, description)))
      quality.push({ type: 'custom', engine: 'dq', implementation: check, description });
  }
  return {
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
