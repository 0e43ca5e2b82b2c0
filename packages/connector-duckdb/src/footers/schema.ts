import { sql } from '@dq/core';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { geometryType } from '../geometry.js';
import { type Leaf, noType, type Shape } from './shape.js';

const integerNames: Record<number, string> = { 8: 'TINYINT', 16: 'SMALLINT', 32: 'INTEGER', 64: 'BIGINT' };

const byAnnotation: Record<string, string> = {
  STRING: 'VARCHAR',
  UTF8: 'VARCHAR',
  ENUM: 'VARCHAR',
  JSON: 'JSON',
  UUID: 'UUID',
  DATE: 'DATE',
  FLOAT16: 'FLOAT',
  INTERVAL: 'INTERVAL',
  TIME_MILLIS: 'TIME',
  TIME_MICROS: 'TIME',
  TIMESTAMP_MILLIS: 'TIMESTAMP',
  TIMESTAMP_MICROS: 'TIMESTAMP',
  NULL: noType,
};

const byStorage: Record<string, string> = {
  BOOLEAN: 'BOOLEAN',
  INT32: 'INTEGER',
  INT64: 'BIGINT',
  INT96: 'TIMESTAMP',
  FLOAT: 'FLOAT',
  DOUBLE: 'DOUBLE',
};

function leafType({
  type,
  converted_type: converted,
  logical_type: logical,
  ...element
}: SchemaElement): string {
  if (logical?.type === 'DECIMAL') return `DECIMAL(${logical.precision},${logical.scale})`;
  if (converted === 'DECIMAL') return `DECIMAL(${element.precision},${element.scale ?? 0})`;
  if (logical?.type === 'INTEGER') return `${logical.isSigned ? '' : 'U'}${integerNames[logical.bitWidth]}`;
  if (logical?.type === 'TIMESTAMP') {
    if (logical.unit === 'NANOS') return logical.isAdjustedToUTC ? 'TIMESTAMPTZ_NS' : 'TIMESTAMP_NS';
    return logical.isAdjustedToUTC ? 'TIMESTAMP WITH TIME ZONE' : 'TIMESTAMP';
  }
  if (logical?.type === 'TIME') {
    if (logical.isAdjustedToUTC) return 'TIME WITH TIME ZONE';
    return logical.unit === 'NANOS' ? 'TIME_NS' : 'TIME';
  }
  const [, unsigned, bits] = /^(U?)INT_(\d+)$/.exec(converted ?? '') ?? [];
  if (bits) return `${unsigned}${integerNames[Number(bits)]}`;
  return byAnnotation[logical?.type ?? converted ?? ''] ?? byStorage[type ?? ''] ?? 'BLOB';
}

/** A missing `crs` means longitude and latitude, and `null` that it is unknown. */
export function geometryLeaf(isSpherical: boolean, crs: unknown = 'OGC:CRS84'): Leaf {
  return {
    native: geometryType(isSpherical ? 'GEOGRAPHY' : 'GEOMETRY', crs),
    convert: (stored) => sql`ST_GeomFromWKB(CAST(${stored} AS BLOB))`,
  };
}

const maxDecimalDigits = 38;

function leafOf(element: SchemaElement): Leaf {
  const { logical_type: logical, type } = element;
  if (logical?.type === 'GEOMETRY' || logical?.type === 'GEOGRAPHY')
    return geometryLeaf(logical.type === 'GEOGRAPHY', logical.crs);
  const native = leafType(element);
  if (type === 'INT96') return { native, isInt96: true };
  // DuckDB would round these, and so miss differences.
  if (Number(/^DECIMAL\((\d+)/.exec(native)?.[1]) > maxDecimalDigits)
    return { native, unreadable: `decimals of more than ${maxDecimalDigits} digits` };
  if (logical?.type === 'TIME' && logical.isAdjustedToUTC && logical.unit === 'NANOS')
    return { native, unreadable: 'times in nanoseconds that are marked as UTC' };
  return { native };
}

const listOf = (shape: Shape): Shape => ({ of: 'list', members: [{ name: 'element', shape }] });

/** One occurrence of a node, by the rules of Parquet's "Logical Types", old lists included. */
function valueShape({ element, children }: SchemaTree): Shape {
  const [only] = children;
  if (!only) return leafOf(element);
  const annotation = element.logical_type?.type ?? element.converted_type;
  if (annotation === 'VARIANT') return { native: 'VARIANT' };
  if (annotation?.startsWith('MAP') && only.children.length === 2) {
    return {
      of: 'map',
      members: only.children.map((child, i) => ({ name: i ? 'value' : 'key', shape: shapeOf(child) })),
    };
  }
  if (annotation === 'LIST') {
    const [item, second] = only.children;
    const isItem = !item || second || ['array', `${element.name}_tuple`].includes(only.element.name);
    return listOf(isItem ? valueShape(only) : shapeOf(item));
  }
  return {
    of: 'struct',
    members: children.map((child) => ({ name: child.element.name, shape: shapeOf(child) })),
  };
}

export const shapeOf = (node: SchemaTree): Shape =>
  node.element.repetition_type === 'REPEATED' ? listOf(valueShape(node)) : valueShape(node);
