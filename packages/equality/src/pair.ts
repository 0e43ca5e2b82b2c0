import { type ColumnType, type Interpretation, isExact, isNumeric, isTemporal, type Kind } from '@dq/core';
import { interpretationOf } from '@dq/core/check';
import { type Both, both, otherSide } from './sides.js';

/** Two numbers may differ by `absolute`, plus `relative` times the source's. */
export interface Tolerance {
  absolute: string;
  relative: string;
}

/** The differences that a user accepts, under the names of their options. */
export interface Leniency {
  tolerance?: Tolerance;
  timestamp_precision?: number;
  trim?: boolean;
  ignore_case?: boolean;
  empty_is_null?: boolean;
}

export type Family =
  | 'text'
  | 'json'
  | 'boolean'
  | 'float'
  | 'number'
  | 'timestamp'
  | 'time'
  | 'bytes'
  | 'interval'
  | 'shape'
  | 'other';

/** How a pair of columns compares. The types are the stored ones, so a CSV's column is untyped text. */
export interface Equality extends Both<ColumnType>, Leniency {
  /** What the values are compared as. */
  family: Family;
  /** The type that an untyped side takes from its counterpart. */
  readAs: Both<Interpretation | undefined>;
  /** Neither side has a type. */
  untyped: boolean;
  /** The width up to which a side pads text with blanks, which then do not count. It is 0 if neither does. */
  padding: number;
  /** A side stores empty text as NULL, so the two are equal. */
  losesEmpty: boolean;
  /** Both have one native type, so one engine's own hash suits both. */
  sameType: boolean;
  /** An engine compares the two without converting either, which could hide a difference. */
  joinable: boolean;
  /** Equal values have the same canonical text. */
  spelledAlike: boolean;
  /** Equal decimals are printed with the same final zeros. */
  sameScale: boolean;
  /** The zone of each side's times that have none, if they must be converted to compare. `undefined` is UTC. */
  zones?: Both<string | undefined>;
  /** The sides' zones differ, so identical text does not show that two values are equal. */
  acrossZones: boolean;
}

export const isFloat32 = (type: ColumnType): boolean => type.kind === 'float' && type.bits === 32;

/**
 * Where a float meets a type of whole numbers: the size past which it skips some of them, if that type gets there.
 * Such a float counts by its exact value, which its shortest digits may not spell.
 */
export function wholeLimit(float: ColumnType, other: ColumnType): number | undefined {
  const isWhole = other.kind === 'integer' || (other.kind === 'decimal' && other.scale === 0);
  if (float.kind !== 'float' || !isWhole || float.guessed || other.guessed) return undefined;
  const bits = isFloat32(float) ? 24 : 53;
  return (other.bits ?? Infinity) > bits ? 2 ** bits : undefined;
}

/** A cell of a file that marks nothing as text, so that it may spell a value in any of the usual ways. */
export const isCell = (type: ColumnType): boolean => Boolean(type.untyped && !type.quoted);

/** Whether values equal the `other` column's bytes just when those are their UTF-8. A file's text may be hex. */
export function meetsBytes(own: ColumnType, other: ColumnType): boolean {
  const isWritten = own.kind === 'text' || own.kind === 'json' || isNumeric(own) || own.notation === 'bits';
  return other.kind === 'binary' && isWritten && !own.untyped;
}

const uuidBytes = 16;

/** The type that a column is read as, against one of type `other`. */
export function typeAgainst(own: ColumnType, other: ColumnType): ColumnType {
  const wantsBytes = other.kind === 'binary' || (other.kind === 'uuid' && own.length === uuidBytes);
  return own.holdsBytes && wantsBytes ? { kind: 'binary', native: own.native } : own;
}

const paddingOf = ({ fixed, length = Infinity }: ColumnType): number => (fixed ? length : 0);

function familyOf({ source, target }: Both<ColumnType>): Family {
  const types = [source, target];
  const notations = types.map(({ notation }) => notation);
  const either = (...kinds: Kind[]): boolean => types.some(({ kind }) => kinds.includes(kind));
  if (types.every(({ kind }) => kind === 'text')) return 'text';
  if (notations.includes('geometry') && notations.includes('coordinates')) return 'shape';
  if (meetsBytes(source, target) || meetsBytes(target, source)) return 'bytes';
  if (either('json', 'nested')) return 'json';
  // A database without booleans keeps a file's `true` as 1.
  const flags =
    types.some(({ untyped }) => untyped) && types.some(({ bits, notation }) => bits === 8 && !notation);
  if (either('boolean') || flags) return 'boolean';
  if (either('float')) return 'float';
  if (types.some(isExact)) return 'number';
  if (types.some(isTemporal)) return 'timestamp';
  if (either('interval')) return 'interval';
  if (either('time')) return 'time';
  return either('uuid', 'binary') ? 'bytes' : 'other';
}

function zonesOf(types: Both<ColumnType>, family: Family): Equality['zones'] {
  const { source, target } = types;
  const zones = both((side) => types[side].zone);
  if (source.untyped && target.untyped) return zones.source === zones.target ? undefined : zones;
  if (family !== 'timestamp' || !(zones.source || zones.target)) return undefined;
  const either = (kind: Kind): boolean => source.kind === kind || target.kind === kind;
  // A date is the same day in every zone. Only against an instant does its midnight need one.
  if (either('date') && !source.zoned && !target.zoned) return undefined;
  // Text may have an offset of its own.
  return zones.source !== zones.target || either('text') ? zones : undefined;
}

function areSpelledAlike({ source, target }: Both<ColumnType>, leniency: Leniency): boolean {
  if (isExact(source) && isExact(target)) return true;
  if (source.kind !== target.kind) return false;
  if (source.kind === 'text')
    return (
      !(leniency.trim || leniency.ignore_case || leniency.empty_is_null) && source.fixed === target.fixed
    );
  if (source.kind === 'time' || source.kind === 'timestamp')
    return leniency.timestamp_precision === undefined;
  return ['boolean', 'date', 'uuid', 'binary'].includes(source.kind);
}

/**
 * Says how two columns compare, from their types alone.
 *
 * @example
 * const { family, spelledAlike } = describePair({ source: code, target: sku }, { trim: true });
 */
export function describePair(columns: Both<{ type: ColumnType }>, leniency: Leniency = {}): Equality {
  const types = both((side) => typeAgainst(columns[side].type, columns[otherSide(side)].type));
  const { source, target } = types;
  const family = familyOf(types);
  const zones = zonesOf(types, family);
  const isBounded = (type: ColumnType): boolean => type.precision !== undefined;
  return {
    ...leniency,
    source,
    target,
    family,
    readAs: both((side) => (types[side].untyped ? interpretationOf(types[otherSide(side)]) : undefined)),
    untyped: Boolean(source.untyped && target.untyped),
    padding: Math.max(paddingOf(source), paddingOf(target)),
    losesEmpty: Boolean(source.emptyIsNull || target.emptyIsNull),
    sameType: source.native === target.native && !source.untyped,
    joinable: source.native === target.native || family === 'text',
    spelledAlike: !zones && areSpelledAlike(types, leniency),
    zones,
    acrossZones: zones?.source !== zones?.target,
    sameScale: (source.scale ?? 0) === (target.scale ?? 0) && isBounded(source) === isBounded(target),
  };
}
