import { type ColumnType, type Kind, lookUpType, type TypeShape } from '@dq/core';
import { splitNativeType, standardNativeType } from '@dq/core/connector';

/** Names that say more than their affinity does. SQLite keeps every integer and float in 64 bits. */
const known: Record<string, TypeShape> = {
  boolean: { kind: 'boolean' },
  bool: { kind: 'boolean' },
  integer: { kind: 'integer', bits: 64 },
  decimal: { kind: 'decimal' },
  numeric: { kind: 'decimal' },
  real: { kind: 'float', bits: 64 },
  text: { kind: 'text' },
  date: { kind: 'date' },
  time: { kind: 'time' },
  datetime: { kind: 'timestamp' },
  timestamp: { kind: 'timestamp' },
  'timestamp without time zone': { kind: 'timestamp' },
  'timestamp with time zone': { kind: 'timestamp', zoned: true },
  timestamptz: { kind: 'timestamp', zoned: true },
  uuid: { kind: 'uuid' },
  blob: { kind: 'binary' },
  binary: { kind: 'binary' },
  varbinary: { kind: 'binary' },
  bytea: { kind: 'binary' },
  json: { kind: 'json' },
  jsonb: { kind: 'json' },
};

/** SQLite's rules for any other name, in their order. An interval or a point is no integer, though. */
const affinities: [RegExp, TypeShape][] = [
  [/(?<!po)int(?!erval)/, { kind: 'integer', bits: 64 }],
  [/char|clob|text/, { kind: 'text' }],
  [/blob/, { kind: 'binary' }],
  [/real|floa|doub/, { kind: 'float', bits: 64 }],
];

/** The kind is `other` where the declaration tells nothing. */
export function columnType(native: string): ColumnType {
  const { name } = splitNativeType(native);
  const byAffinity = affinities.find(([pattern]) => pattern.test(name))?.[1] ?? { kind: 'other' };
  return { ...lookUpType(native, { [name]: byAffinity, ...known }), loose: true };
}

export function nativeType(type: TypeShape): string {
  if (type.kind === 'timestamp') return type.zoned ? 'timestamptz' : 'timestamp';
  if (type.kind === 'time' || (type.kind === 'text' && !type.length)) return type.kind;
  return standardNativeType(type, known);
}

export const holdsNumbers = (kind: Kind): boolean =>
  ['boolean', 'integer', 'decimal', 'float'].includes(kind);

/** Whether values are text that has several spellings, and are read through `dq_read`. */
export const isRespelled = (kind: Kind): boolean => ['date', 'time', 'timestamp', 'uuid'].includes(kind);

/** The type of a column that has none, from the storage classes of its values. `declared` is shown beside it. */
export function typeOfValues(classes: string[], declared: string): ColumnType {
  const held = classes.filter((name) => name !== 'null').sort();
  const names: Record<string, string> = {
    integer: 'integer',
    real: 'real',
    'integer,real': 'numeric',
    blob: 'blob',
    text: 'text',
  };
  const name = names[held.join()];
  if (!name) return { ...columnType('text'), native: declared || 'ANY' };
  return { ...columnType(name), native: declared ? `${declared} of ${name}` : name };
}

/** Whether a column stores the number 1 and the text `1` as they come. */
export const keepsAnyValue = ({ native }: ColumnType): boolean => /^any\b/i.test(native);

/** Whether such a column is empty or holds a mixture, so that nothing tells which of the two it should get. */
export const isUndecided = ({ native }: ColumnType): boolean => /^any$/i.test(native);
