import { type ColumnType, isTemporal, listNames, type ScopeNote } from '@dq/core';
import { type Equality, isFloat32 } from './pair.js';
import { otherSide, sides } from './sides.js';

/** A difference that the rules let through without being asked. */
interface DefaultLeniency {
  name: string;
  text: string;
  /** Set where it may hide a wrong load, so that it qualifies the verdict. */
  isLimit?: boolean;
  /** Asked both ways round. */
  applies(own: ColumnType, other: ColumnType, equality: Equality): boolean | undefined;
}

const leniencies: DefaultLeniency[] = [
  {
    name: 'utc',
    text: 'times without a zone read as UTC',
    applies: (own, other, { acrossZones }) =>
      isTemporal(own) && !own.zoned && !own.zone && (other.zoned || acrossZones),
  },
  {
    name: 'text_utc',
    text: 'times in text read as UTC unless they have a zone',
    applies: (own, other, { acrossZones }) =>
      own.kind === 'text' && !own.zone && (isTemporal(other) || acrossZones),
  },
  {
    name: 'repeated_hour',
    text: 'a time in the hour that clocks repeat taken for either instant',
    applies: (own, _, { zones }) => Boolean(zones && own.zone) && own.kind !== 'date',
  },
  {
    name: 'nested_times',
    text: 'times inside values not converted between the zones',
    isLimit: true,
    applies: (own, other, { family }) => family === 'json' && own.zone !== other.zone,
  },
  {
    name: 'cell_times',
    text: 'times that are not in ISO form not converted between the zones',
    isLimit: true,
    applies: (_, __, { untyped, acrossZones }) => untyped && acrossZones,
  },
  {
    name: 'char_padding',
    text: 'CHAR padding ignored',
    applies: (own, other) =>
      own.fixed && other.kind === 'text' && !(other.fixed && other.length === own.length),
  },
  {
    name: 'empty_is_null',
    text: 'empty text and NULL not told apart',
    applies: (own, other, { empty_is_null }) =>
      own.emptyIsNull && !empty_is_null && !other.emptyIsNull && ['text', 'binary'].includes(other.kind),
  },
  {
    name: 'json_text',
    text: 'text read as JSON, in any spacing and key order',
    applies: (own, other) => own.kind === 'text' && !own.untyped && other.kind === 'json',
  },
  {
    name: 'float32',
    text: '32-bit floats compared by their shortest digits',
    applies: (own, other) => isFloat32(own) && !isFloat32(other) && other.kind !== 'text',
  },
  {
    name: 'float64',
    text: 'floats compared with decimals by their shortest digits',
    applies: (own, other) =>
      own.kind === 'float' && !isFloat32(own) && other.kind === 'decimal' && other.scale !== 0,
  },
];

/**
 * What the rules let through for these pairs of columns without being asked: one note for each leniency.
 *
 * @example defaultLeniencies([{ name: 'code', equality }]) // CHAR padding ignored: code
 */
export function defaultLeniencies(pairs: { name: string; equality: Equality }[]): ScopeNote[] {
  return leniencies.flatMap(({ name, text, isLimit, applies }): ScopeNote[] => {
    const affected = pairs.filter(({ equality }) =>
      sides.some((side) => applies(equality[side], equality[otherSide(side)], equality)),
    );
    if (affected.length === 0) return [];
    const columns = listNames([...new Set(affected.map((pair) => pair.name))], isLimit ? undefined : 3);
    return [{ kind: 'leniency', name, default: !isLimit, text: `${text}: ${columns}` }];
  });
}
