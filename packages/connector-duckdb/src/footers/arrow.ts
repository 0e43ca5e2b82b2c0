import { type Sql, sql } from '@dq/core';
import { type DataType, type Field, TimeUnit, Type, tableFromIPC } from '@uwdata/flechette';
import { durationLeaf } from './durations.js';
import { geometryLeaf } from './schema.js';
import { convertValue, type Leaf, labelOf, nativeType, type Shape } from './shape.js';

// Where Parquet has no type for an Arrow one, writers store plain numbers or bytes, and keep their meaning
// in the footer's `ARROW:schema`.

export function readArrowFields(encoded: string): Field[] {
  return tableFromIPC(new Uint8Array(Buffer.from(encoded, 'base64'))).schema.fields;
}

const units = ['s', 'ms', 'us', 'ns'] as const;

/** Rust's writer stores dates in milliseconds, and times and timestamps in seconds, as plain integers. */
function integerLeaf(type: DataType): Leaf | undefined {
  const leaf = (native: string, label: string, value: (stored: Sql) => Sql): Leaf => ({
    native,
    label,
    convert: (stored) => sql`CAST(${value(stored)} AS ${sql.raw(native)})`,
  });
  const fromSeconds = (stored: Sql): Sql => sql`make_timestamp(CAST(${stored} AS BIGINT) * 1000000)`;
  if (type.typeId === Type.Duration) return durationLeaf(units[type.unit]);
  if (type.typeId === Type.Date && type.unit)
    return leaf('DATE', 'date64', (stored) => sql`epoch_ms(${stored})`);
  if (type.typeId === Type.Time && type.unit === TimeUnit.SECOND)
    return leaf('TIME', 'time32[s]', fromSeconds);
  if (type.typeId === Type.Timestamp && type.unit === TimeUnit.SECOND)
    return type.timezone
      ? leaf('TIMESTAMP WITH TIME ZONE', 'timestamp[s, UTC]', fromSeconds)
      : leaf('TIMESTAMP_S', 'timestamp[s]', fromSeconds);
  return undefined;
}

/** A period's number means nothing without its frequency, and nor do a range's ends or a tensor's list alone. */
function withParameters(shape: Shape, name: string, parameters: string): Leaf {
  return {
    native: `STRUCT("value" ${nativeType(shape)}, "parameters" VARCHAR)`,
    label: `${name}(${labelOf(shape)}, ${parameters})`,
    convert: (stored) =>
      sql`CASE WHEN ${stored} IS NOT NULL THEN {'value': ${convertValue(stored, shape)}, 'parameters': ${parameters}} END`,
  };
}

function withExtension(shape: Shape, { metadata }: Field): Shape {
  const name = metadata?.get('ARROW:extension:name');
  const parameters = (): Record<string, unknown> =>
    JSON.parse(metadata?.get('ARROW:extension:metadata') || '{}');
  const castTo = (native: string): Shape =>
    nativeType(shape) === native
      ? shape
      : { native, label: name, convert: (stored) => sql`CAST(${stored} AS ${sql.raw(native)})` };
  switch (name) {
    case 'arrow.bool8':
      return castTo('BOOLEAN');
    case 'arrow.uuid':
      return castTo('UUID');
    case 'arrow.json':
      return castTo('JSON');
    case 'geoarrow.wkb': {
      const { crs = null, edges = 'planar' } = parameters();
      return nativeType(shape) === 'BLOB' ? geometryLeaf(edges !== 'planar', crs) : shape;
    }
    case 'pandas.period':
    case 'pandas.interval':
    case 'arrow.fixed_shape_tensor':
      return withParameters(shape, name, JSON.stringify(parameters()));
    default:
      return shape;
  }
}

function withType(shape: Shape, type: DataType): Shape {
  if (type.typeId === Type.Dictionary) return withType(shape, type.dictionary);
  const children = 'children' in type ? type.children : [];
  if (type.typeId === Type.RunEndEncoded) return withArrowField(shape, children[1]);
  if (!('of' in shape)) return (['INTEGER', 'BIGINT'].includes(shape.native) && integerLeaf(type)) || shape;
  const entries = children[0]?.type;
  const fields = shape.of === 'map' && entries && 'children' in entries ? entries.children : children;
  const members = shape.members.map((member, i) => ({
    ...member,
    shape: withArrowField(member.shape, fields[i]),
  }));
  return { ...shape, members };
}

export function withArrowField(shape: Shape, field: Field | undefined): Shape {
  return field ? withExtension(withType(shape, field.type), field) : shape;
}
