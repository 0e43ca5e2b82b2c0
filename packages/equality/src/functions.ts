import { Decimal } from '@dq/core';
import { looksLikeNumber, plainNumber, shortestFloat32, toUtc } from '@dq/core/support';
import { isLosslessNumber, parse } from 'lossless-json';
import {
  arrayAsJson,
  bitsAsNumber,
  geometryAsCoordinates,
  instantsInUtc,
  normalCoordinates,
} from './notations.js';
import { type Equality, isFloat32, wholeLimit } from './pair.js';
import { type Both, both, otherSide, type Side } from './sides.js';

/** Plain digits, one spelling for NaN and each infinity, and any other text unchanged. */
function normalNumber(text: string): string {
  if (/^[+-]?nan$/i.test(text)) return 'nan';
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? '-inf' : 'inf';
  return looksLikeNumber(text) ? plainNumber(text) : text;
}

const shortest = (value: number, narrow: boolean): string =>
  normalNumber(String(narrow ? shortestFloat32(value) : value));

/** Text that prints a float to more digits than it needs stands for that float. Other text keeps its digits. */
function printedFloat(text: string, narrow: boolean): string {
  if (!looksLikeNumber(text)) return normalNumber(text);
  const exact = Decimal(plainNumber(text));
  const value = narrow ? Math.fround(Number(text)) : Number(text);
  const prints =
    Number.isFinite(value) && exact.c.length <= 100 && exact.eq(value.toPrecision(exact.c.length));
  return prints ? shortest(value, narrow) : normalNumber(text);
}

function printJson(value: unknown): string {
  if (isLosslessNumber(value)) return normalNumber(value.value);
  if (Array.isArray(value)) return `[${value.map(printJson)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${printJson(member)}`);
  return `{${members.sort()}}`;
}

/** Sorted keys and exact numbers. Text that is not JSON, or repeats a key with another value, is unchanged. */
function normalJson(text: string): string {
  const bounds = /^(\[-?\d+:-?\d+\])+=/.exec(text)?.[0];
  if (bounds) return bounds + normalJson(text.slice(bounds.length));
  // The prefix on each key keeps `__proto__` an ordinary one. Engines write NaN with or without quotes.
  const prepared = text.replace(
    /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|NaN|-?Infinity/gs,
    (all, string?: string, colon?: string) => {
      if (!string) return `"${all}"`;
      return colon ? `"_${all.slice(1)}` : all;
    },
  );
  try {
    return `json ${printJson(parse(prepared))}`;
  } catch {
    return `text ${text}`;
  }
}

/** Takes `source target absolute relative`. */
function withinTolerance(text: string): string {
  const [source, target, absolute, relative] = text.split(' ').map((part) => Decimal(plainNumber(part)));
  return String(
    source &&
      target &&
      absolute &&
      relative &&
      source.minus(target).abs().lte(source.abs().times(relative).plus(absolute)),
  );
}

/** Takes `zone occurrence time`. */
function timeInUtc(text: string): string {
  const [zone, occurrence, ...time] = text.split(' ');
  return toUtc(time.join(' '), zone, occurrence === 'first' ? 'first' : 'second');
}

/** The steps of `areEqual` that SQL cannot take exactly. SQL calls each only on the few values that need it. */
export const equalityFunctions: Record<string, (text: string) => string> = {
  dq_number: normalNumber,
  dq_float32: (text) => printedFloat(text, true),
  dq_float64: (text) => printedFloat(text, false),
  dq_whole: (text) => String(BigInt(Number(text))),
  dq_json: normalJson,
  dq_within: withinTolerance,
  dq_utc: timeInUtc,
  dq_array: arrayAsJson,
  dq_instants: instantsInUtc,
  dq_bits: bitsAsNumber,
  dq_geometry: geometryAsCoordinates,
  dq_coordinates: normalCoordinates,
};

/** What `exactForm` gives for a typed number. */
function valueForm(text: string, equality: Equality, side: Side): string {
  const other = equality[otherSide(side)];
  if (equality[side].guessed && other.kind === 'float') return printedFloat(text, isFloat32(other));
  const value = Number(text);
  if (equality[side].kind !== 'float' || !Number.isFinite(value)) return normalNumber(text);
  if (Math.abs(value) > (wholeLimit(equality[side], other) ?? Infinity))
    return String(BigInt(isFloat32(equality[side]) ? Math.fround(value) : value));
  // A double that a 32-bit float holds exactly is the same IEEE value as that float.
  const widened = isFloat32(other) && Math.fround(value) === value;
  return shortest(value, widened || isFloat32(equality[side]));
}

/**
 * `areEqual` for two typed numbers or points in time that are already in hand, such as two maximums. It needs
 * no DuckDB, and takes no leniency.
 *
 * @example areEqualValues({ source: '0.1', target: '0.100' }, describePair({ source: real, target: decimal }))
 */
export function areEqualValues(texts: Both<string>, equality: Equality): boolean {
  if (equality.family !== 'timestamp')
    return valueForm(texts.source, equality, 'source') === valueForm(texts.target, equality, 'target');
  const instants = both((side) =>
    (['first', 'second'] as const).map((occurrence) =>
      toUtc(texts[side], equality.zones?.[side], occurrence).replace(/ 00:00:00$/, ''),
    ),
  );
  return instants.source.some((instant) => instants.target.includes(instant));
}
