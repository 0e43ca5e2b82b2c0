import { type ColumnType, lookUpType, type TypeShape } from '@dq/core';
import { firstFittingType } from '@dq/core/connector';

/** The first that fits a shape is the one to create. */
const known: Record<string, TypeShape> = {
  bit: { kind: 'boolean' },
  smallint: { kind: 'integer', bits: 16 },
  int: { kind: 'integer', bits: 32 },
  bigint: { kind: 'integer', bits: 64 },
  tinyint: { kind: 'integer', bits: 8, unsigned: true },
  decimal: { kind: 'decimal' },
  numeric: { kind: 'decimal' },
  money: { kind: 'decimal', precision: 19, scale: 4 },
  smallmoney: { kind: 'decimal', precision: 10, scale: 4 },
  real: { kind: 'float', bits: 32 },
  float: { kind: 'float', bits: 64 },
  nvarchar: { kind: 'text' },
  varchar: { kind: 'text' },
  nchar: { kind: 'text', fixed: true },
  char: { kind: 'text', fixed: true },
  ntext: { kind: 'text' },
  text: { kind: 'text' },
  date: { kind: 'date' },
  time: { kind: 'time', precision: 7 },
  datetime2: { kind: 'timestamp', precision: 7 },
  datetime: { kind: 'timestamp', precision: 3 },
  smalldatetime: { kind: 'timestamp', precision: 0 },
  datetimeoffset: { kind: 'timestamp', precision: 7, zoned: true },
  uniqueidentifier: { kind: 'uuid' },
  varbinary: { kind: 'binary' },
  binary: { kind: 'binary' },
  image: { kind: 'binary' },
  // The catalogue's name for rowversion.
  timestamp: { kind: 'binary', length: 8 },
  json: { kind: 'json' },
};

export const columnType = (native: string): ColumnType => lookUpType(native, known);

export function nativeType(type: TypeShape): string {
  const { kind, precision, length } = type;
  if (kind === 'decimal') return precision ? `decimal(${precision},${type.scale ?? 0})` : 'decimal(38,10)';
  if (kind === 'time') return `time(${Math.min(precision ?? 7, 7)})`;
  if (kind === 'timestamp')
    return `${type.zoned ? 'datetimeoffset' : 'datetime2'}(${Math.min(precision ?? 7, 7)})`;
  if (kind === 'binary') return `varbinary(${length && length <= 8000 ? length : 'max'})`;
  // A length counts UTF-16 units, and a character may take two.
  if (kind === 'text' && length && length <= 2000)
    return type.fixed ? `nchar(${length})` : `nvarchar(${2 * length})`;
  if (kind === 'text' || kind === 'json') return 'nvarchar(max)';
  return firstFittingType(type, known) ?? 'nvarchar(max)';
}

/** A type as `CREATE TABLE` would spell it. `bytes` is -1 or 65535 for `max`. */
export function spellType(name: string, bytes = 0, precision = 0, scale = 0): string {
  if (/^(decimal|numeric)$/.test(name)) return `${name}(${precision},${scale})`;
  if (/^(time|datetime2|datetimeoffset)$/.test(name)) return `${name}(${scale})`;
  if (!/(char|binary)$/.test(name)) return name;
  return `${name}(${bytes < 0 || bytes > 8000 ? 'max' : bytes / (name.startsWith('n') ? 2 : 1)})`;
}

/** The account that `mssql` gives of a result's column. */
export interface DriverColumn {
  name: string;
  type?: { declaration: string };
  length?: number;
  precision?: number;
  scale?: number;
  udt?: { name: string };
}

export const typeOfResult = ({ type, length, precision, scale, udt }: DriverColumn): string =>
  spellType((udt?.name || (type?.declaration ?? 'unknown')).toLowerCase(), length, precision, scale);
