import { type Cell, DqError } from '@dq/core';
import { floatText } from '@dq/core/support';
import type * as valueParser from 'tedious/lib/value-parser.js';

/** Reads a value's bytes, as the TDS protocol lays them out, into canonical text. */
type Decoder = (bytes: Buffer, scale: number) => string;

const daysFromYear1 = 719_162;
const daysFrom1900 = 25_567;

const unsigned = (bytes: Buffer): bigint => BigInt(`0x${Buffer.from(bytes).reverse().toString('hex')}`);

/** The canonical text of `units` / 10^`scale`. */
export function scaled(units: bigint, scale: number): string {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  const point = digits.length - scale;
  const fraction = digits.slice(point).replace(/0+$/, '');
  return `${units < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`;
}

/** `Date` only names whole days and seconds here. */
const day = (since1970: number): string => new Date(since1970 * 86_400_000).toISOString().slice(0, 10);

function clock(units: bigint, scale: number): string {
  const [seconds, fraction] = scaled(units, scale).split('.');
  return new Date(Number(seconds) * 1000).toISOString().slice(11, 19) + (fraction ? `.${fraction}` : '');
}

const decimal: Decoder = (bytes, scale) => scaled(unsigned(bytes.subarray(1)) * (bytes[0] ? 1n : -1n), scale);

const money: Decoder = (bytes) => {
  const high = BigInt(bytes.readInt32LE());
  return scaled(bytes.length === 4 ? high : (high << 32n) + BigInt(bytes.readUInt32LE(4)), 4);
};

const date: Decoder = (bytes) => day(bytes.readUIntLE(0, 3) - daysFromYear1);

const time: Decoder = (bytes, scale) => clock(unsigned(bytes), scale);

const datetime2: Decoder = (bytes, scale) =>
  `${date(bytes.subarray(-3), 0)} ${time(bytes.subarray(0, -3), scale)}`;

/** Four bytes count minutes. Eight count 300ths of a second, which the server shows as milliseconds. */
const datetime: Decoder = (bytes) => {
  const [days, milliseconds] =
    bytes.length === 4
      ? [bytes.readUInt16LE(), bytes.readUInt16LE(2) * 60_000]
      : [bytes.readInt32LE(), Math.round((bytes.readUInt32LE(4) * 10) / 3)];
  return `${day(days - daysFrom1900)} ${clock(BigInt(milliseconds), 3)}`;
};

/** By type id: the decoder, and whether a length byte comes first. */
const decoders = new Map<number, [Decoder, boolean]>([
  [0x6a, [decimal, true]],
  [0x6c, [decimal, true]],
  [0x6e, [money, true]],
  [0x3c, [money, false]],
  [0x7a, [money, false]],
  [0x28, [date, true]],
  [0x29, [time, true]],
  [0x2a, [datetime2, true]],
  // The time is in UTC already, and the last two bytes are the offset to show it in.
  [0x2b, [(bytes, scale) => datetime2(bytes.subarray(0, -2), scale), true]],
  [0x6f, [datetime, true]],
  [0x3d, [datetime, false]],
  [0x3a, [datetime, false]],
]);

const sqlVariant = 0x62;

function decode(bytes: Buffer, id: number, scale: number): string | undefined {
  if (id === sqlVariant) {
    // After the length come the base type, the count of its properties, and those. The scale is the last.
    const start = 6 + bytes.readUInt8(5);
    return decoders.get(bytes.readUInt8(4))?.[0](bytes.subarray(start), bytes.readUInt8(start - 1));
  }
  const [decoder, prefixed] = decoders.get(id) ?? [];
  return decoder?.(prefixed ? bytes.subarray(1) : bytes, scale);
}

const exactConnections = new WeakSet<object>();
const wrappedParsers = new WeakSet<object>();

export type ValueParser = Pick<typeof valueParser, 'readValue'>;

/**
 * tedious turns decimals into doubles and times into `Date`s before `mssql` sees them, and has no option against
 * it. This wraps its value reader, for the connection with these settings only, to read those bytes as text.
 */
export function readExactly(parser: ValueParser, exactSettings: object): void {
  exactConnections.add(exactSettings);
  if (wrappedParsers.has(parser)) return;
  wrappedParsers.add(parser);
  const { readValue } = parser;
  const wrapped: typeof readValue = (buffer, offset, metadata, settings) => {
    const result = readValue(buffer, offset, metadata, settings);
    const { id } = metadata.type;
    if (result.value !== null && (decoders.has(id) || id === sqlVariant) && exactConnections.has(settings)) {
      result.value = decode(buffer.subarray(offset, result.offset), id, metadata.scale ?? 0) ?? result.value;
    }
    return result;
  };
  Object.assign(parser, { readValue: wrapped });
}

const tooWideForDoubles = /^(decimal|numeric|money|smallmoney|bigint)/;

/** A value that the driver may have rounded is refused. */
export function cellOf(value: unknown, type: string): Cell {
  if (value === null || typeof value === 'string') return value;
  if (typeof value === 'boolean') return value ? '1' : '0';
  if (Buffer.isBuffer(value)) return value.toString('hex');
  if (typeof value !== 'number' || tooWideForDoubles.test(type)) {
    throw new DqError(`The driver cannot read ${type} values without loss. Cast them to text.`);
  }
  return floatText(value, type === 'real' ? 32 : 64);
}
