import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import type { Kind } from '@dq/core';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import Decimal from 'big.js';
import { strayMark } from '../forms.js';
import {
  bufferOf,
  type Decoded,
  isNumber,
  readInstant,
  readTime,
  readUuid,
  respell,
  roundNumber,
  spell,
  type Value,
} from './values.js';

function decoderOf(encoding: string): (bytes: Uint8Array) => Decoded {
  if (encoding === 'UTF-8') return (bytes) => ({ text: bufferOf(bytes).toString(), isValid: isUtf8(bytes) });
  return (bytes) => {
    const units = encoding === 'UTF-16be' ? Buffer.from(bytes).swap16() : bufferOf(bytes);
    const written = units.toString('utf16le');
    const text = Buffer.from(written).toString();
    return { text, isValid: text === written };
  };
}

/** SQLite's own arithmetic would take any text for 0. */
export function requireNumber(value: NonNullable<Value>): string | number | bigint {
  if (!(value instanceof Uint8Array) && (typeof value !== 'string' || isNumber(value))) return value;
  throw new Error(
    "A column of numbers holds text or a blob. Find those rows with typeof(column) IN ('text', 'blob').",
  );
}

function canonicalOf(read: string, kind: Kind): string {
  if (read.startsWith(strayMark)) return read.slice(strayMark.length);
  return kind === 'timestamp' && !read.includes(' ') ? `${read} 00:00:00` : read;
}

/** Adds what the dialect calls and SQLite lacks. Text that may hold a NUL comes as bytes. */
export function addFunctions(database: DatabaseSyncInstance, encoding: string, timezone?: string): void {
  const decode = decoderOf(encoding);
  const patterns = new Map<string, RegExp>();
  const add = <Rest extends unknown[], First>(
    name: string,
    work: (first: First, ...rest: Rest) => Value,
  ): void =>
    database.function(
      name,
      { deterministic: true, useBigIntArguments: true, varargs: true },
      (first: First | null, ...rest: Rest) => (first === null ? null : work(first, ...rest)),
    );

  add('dq_spell', spell);
  add('dq_respell', (bytes: Uint8Array, kind: Kind) => respell(bytes, decode(bytes), kind));
  add('dq_read', (value: Value, hasNul: bigint, kind: Kind) => {
    if (typeof value !== 'string' || hasNul) return null;
    if (kind === 'uuid') return readUuid(value);
    return kind === 'time' ? readTime(value) : readInstant(value, timezone);
  });
  add('dq_canonical', (read: Value, kind: Kind) => canonicalOf(String(read), kind));
  add('dq_float', (value: NonNullable<Value>) => Number(requireNumber(value)));
  add('dq_mod', (value: NonNullable<Value>, divisor: Value) => {
    // What is no number is a multiple of nothing.
    if (typeof value !== 'bigint' && !Number.isFinite(value)) return Number.POSITIVE_INFINITY;
    return Decimal(String(value)).mod(String(divisor)).toNumber();
  });
  add('dq_number', (text: Value, bits: bigint, scale: bigint) =>
    roundNumber(String(text), Number(bits), Number(scale)),
  );
  add('dq_digits', (text: Value) =>
    String(text)
      .replace(/e.*|\D/gis, '')
      .replace(/^0+|0+$/g, ''),
  );
  add('dq_length', (bytes: Uint8Array) => BigInt([...decode(bytes).text].length));
  add('dq_utf8', (bytes: Uint8Array) => Buffer.from(decode(bytes).text).toString('hex'));
  add('dq_md5', (bytes: Uint8Array) =>
    BigInt(`0x${createHash('md5').update(decode(bytes).text).digest('hex').slice(-15)}`),
  );
  add('dq_matches', (bytes: Uint8Array, source: string) => {
    const pattern = patterns.get(source) ?? new RegExp(source, 'u');
    patterns.set(source, pattern);
    return pattern.test(decode(bytes).text) ? 1n : 0n;
  });
}
