import { createRequire } from 'node:module';
import type { Kind } from '@dq/core';
import Decimal from 'big.js';
import { sortableInstant } from '../forms.js';

/** Few statements need core, and loading it would double the time that the process takes to start. */
const support = (): typeof import('@dq/core/support') => createRequire(import.meta.url)('@dq/core/support');

/** A value as the driver gives it. An INTEGER is a bigint, and a REAL a number. */
export type Value = string | number | bigint | Uint8Array | null;

export const bufferOf = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Core's way to show a value that is no text. See `ColumnType.loose`. */
const withBytes = (shown: string, bytes: Uint8Array): string =>
  `${shown} (bytes ${bufferOf(bytes).toString('hex').toUpperCase()})`;

/** The shortest digits that read back as this float, without an exponent. */
function digitsOf(value: number): string {
  const text = String(value);
  return text.includes('e') ? Decimal(text).toFixed() : text;
}

/** The text of a number or a blob in a column of this kind, or in a bare `cell` of a result. */
export function spell(value: Value, kind: Kind | 'cell'): string | null {
  if (value === null || typeof value === 'string') return value;
  if (value instanceof Uint8Array)
    return kind === 'binary' || kind === 'cell' ? bufferOf(value).toString('hex') : withBytes('blob', value);
  if (kind === 'float' && Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER && typeof value === 'number')
    return value.toExponential();
  const digits = typeof value === 'number' && kind !== 'float' ? digitsOf(value) : String(value);
  return kind === 'binary' ? `${digits} (number)` : digits;
}

const number = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const likeNumber = /^'|^([+-]?(nan|inf|infinity)|t|f|true|false)$/i;

export const isNumber = (text: string): boolean => number.test(text.trim());

function needsQuotes(text: string, kind: Kind): boolean {
  if (kind === 'binary') return true;
  const holdsNumbers = ['integer', 'decimal', 'float', 'boolean'].includes(kind);
  return holdsNumbers && (isNumber(text) || likeNumber.test(text.trim()));
}

export interface Decoded {
  text: string;
  isValid: boolean;
}

/** How to show text that would else pass for another value, in a column of this kind. NULL for any other text. */
export function respell(bytes: Uint8Array, { text, isValid }: Decoded, kind: Kind): string | null {
  const isMarked = text.endsWith(')') && / \(bytes [\dA-F]*\)$/.test(text);
  if (!isValid || isMarked || (kind !== 'text' && text.includes('\0')))
    return withBytes(`'${text.replaceAll('\0', '\ufffd')}'`, bytes);
  return needsQuotes(text, kind) ? `'${text}'` : null;
}

const clock = String.raw`((?:[01]\d|2[0-3]):[0-5]\d)(?:(:[0-5]\d)(\.\d+)?)?`;
const zone = String.raw`(Z|[+-](?:0\d|1[0-4])(?::?[0-5]\d)?)`;
const isoTime = new RegExp(`^${clock}$`);
const isoInstant = new RegExp(
  String.raw`^(?!0000)(\d{4}-(?:0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01]))(?:[ T]${clock} ?${zone}?)?$`,
);
const daysOfEveryMonth = '28';

const withoutZeros = (fraction: string): string => fraction.replace(/\.?0*$/, '');

export function readTime(text: string): string | null {
  const [, minutes, seconds = ':00', fraction = ''] = isoTime.exec(text) ?? [];
  return minutes ? minutes + seconds + withoutZeros(fraction) : null;
}

function inUtc(local: string, offset: string): string {
  const full = offset === 'Z' ? offset : `${offset.slice(0, 3)}:${offset.slice(3).replace(':', '') || '00'}`;
  return new Date(local.replace(' ', 'T') + full).toISOString().replace('T', ' ').replace('.000Z', '');
}

/** ISO text in the form that `sortableInstant` gives. A time that has an offset is put on the clocks of `timezone`. */
export function readInstant(text: string, timezone: string | undefined): string | null {
  const [, date, day = '', minutes = '00:00', seconds = ':00', fraction = '', offset] =
    isoInstant.exec(text) ?? [];
  if (!date || (day > daysOfEveryMonth && new Date(date).getUTCDate() !== Number(day))) return null;
  let whole = `${date} ${minutes}${seconds}`;
  if (offset) whole = inUtc(whole, offset);
  if (offset && timezone) whole = support().toLocal(whole, timezone);
  return sortableInstant(whole + withoutZeros(fraction));
}

export function readUuid(text: string): string | null {
  const groups = /^([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})$/i.exec(text);
  return groups?.slice(1).join('-').toLowerCase() ?? null;
}

/** As `ValueProbes.number`; a decimal has 0 `bits`. A whole number that fits 64 bits keeps all its digits. */
export function roundNumber(text: string, bits: number, scale: number): Value {
  const double = Number(text);
  if (!isNumber(text) || !Number.isFinite(bits === 32 ? Math.fround(double) : double)) return null;
  if (bits === 32) return support().shortestFloat32(double);
  if (bits || double === 0) return double;
  const rounded = Decimal(text.trim().replace(/^\+/, '')).round(scale);
  if (!rounded.eq(rounded.round())) return rounded.toNumber();
  const whole = BigInt(rounded.toFixed());
  if (BigInt.asIntN(64, whole) === whole) return whole;
  // The float nearest to a number just below the least integer is that integer.
  return Number(whole) === -(2 ** 63) ? Number(whole) * (1 + Number.EPSILON) : Number(whole);
}
