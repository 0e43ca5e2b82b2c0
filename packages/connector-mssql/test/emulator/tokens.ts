import type { Answer } from '@dq/sqlglot';

/** A whole number in little-endian bytes. */
export function bytesOf(value: bigint | number | string, width: number): Buffer {
  const digits = BigInt.asUintN(8 * width, BigInt(value)).toString(16);
  return Buffer.from(digits.padStart(2 * width, '0'), 'hex').reverse();
}

const join = (...parts: (Buffer | number[])[]): Buffer =>
  Buffer.concat(parts.map((part) => Buffer.from(part)));
const wide = (text: string): Buffer => Buffer.from(text, 'utf16le');
const sized = (bytes: Buffer, width = 1): Buffer => join(bytesOf(bytes.length, width), bytes);
const counted = (text: string, width = 1): Buffer => join(bytesOf(text.length, width), wide(text));

export const done = (status = 0): Buffer => join([0xfd], bytesOf(status, 2), bytesOf(0, 10));

export const loginAck: Buffer = join(
  [0xad],
  sized(join([1, 0x74, 0, 0, 4], counted('emulator'), [16, 0, 0, 0]), 2),
  done(),
);

/** Asks for a Microsoft Entra token. Each address is given by its id, its length and its offset. */
export function askForToken(resource: string): Buffer {
  const address = wide(resource);
  const entry = (id: number): Buffer => join([id], bytesOf(address.length, 4), bytesOf(22, 4));
  return join([0xee], sized(join(bytesOf(2, 4), entry(1), entry(2), address), 4));
}

export const errors = (...messages: string[]): Buffer => numberedErrors(50_000, ...messages);

export function numberedErrors(number: number, ...messages: string[]): Buffer {
  const tokens = messages.map((message) =>
    join([0xaa], sized(join(bytesOf(number, 4), [1, 16], counted(message, 2), [0, 0], bytesOf(1, 4)), 2)),
  );
  return join(...tokens, done(2));
}

/** A column as it travels: its TYPE_INFO, and each row's bytes. */
export interface WireColumn {
  name: string;
  info: number[];
  cells: Buffer[];
}

export function result(columns: WireColumn[]): Buffer {
  const header = columns.map(({ name, info }) =>
    join(bytesOf(0, 4), [1, 0], info, counted(name.slice(0, 128))),
  );
  const rows = (columns[0]?.cells ?? []).map((_, row) =>
    join([0xd1], ...columns.map(({ cells }) => cells[row] ?? [])),
  );
  return Buffer.concat([join([0x81], bytesOf(columns.length, 2), ...header), ...rows]);
}

function units(text: string, scale: number): bigint {
  const [whole, fraction = ''] = text.split('.');
  return BigInt(`${whole}${fraction.padEnd(scale, '0')}`);
}

const days = (text: string): Buffer => bytesOf(Date.parse(text.slice(0, 10)) / 86_400_000 + 719_162, 3);

function ticks(text: string): Buffer {
  const [hours = '', minutes = '', seconds = ''] = text.split(':');
  return bytesOf((BigInt(hours) * 60n + BigInt(minutes)) * 600_000_000n + units(seconds, 7), 5);
}

function guid(text: string): Buffer {
  const groups = text.split('-').map((group) => Buffer.from(group, 'hex'));
  return Buffer.concat(groups.map((group, i) => (i < 3 ? group.reverse() : group)));
}

/** The TYPE_INFO and the encoder for one of DuckDB's types. */
function wireType(type: string): [number[], (text: string) => Buffer] {
  const [precision = 38, scale = 0] = type.match(/\d+/g)?.map(Number) ?? [];
  if (/^(DECIMAL|HUGEINT)/.test(type)) {
    const encode = (text: string): Buffer =>
      join([text[0] === '-' ? 0 : 1], bytesOf(units(text.replace('-', ''), scale), 16));
    return [[0x6a, 17, precision, scale], encode];
  }
  if (/INT/.test(type)) return [[0x26, 8], (text) => bytesOf(text, 8)];
  if (type === 'BOOLEAN') return [[0x68, 1], (text) => Buffer.of(text === 'true' ? 1 : 0)];
  if (type === 'FLOAT') return [[0x6d, 4], (text) => Buffer.from(Float32Array.of(Number(text)).buffer)];
  if (type === 'DOUBLE') return [[0x6d, 8], (text) => Buffer.from(Float64Array.of(Number(text)).buffer)];
  if (type === 'DATE') return [[0x28], days];
  if (type === 'TIME') return [[0x29, 7], ticks];
  if (type === 'TIMESTAMP') return [[0x2a, 7], (text) => join(ticks(text.slice(11)), days(text))];
  if (type === 'UUID') return [[0x24, 16], guid];
  if (type === 'BLOB') return [[0xa5, 0xff, 0xff], (text) => Buffer.from(text, 'hex')];
  return [[0xe7, 0xff, 0xff, 0x09, 0x04, 0xd0, 0x00, 0x34], wide];
}

/** A value of a `max` type travels as its length, then chunks, then an empty chunk. */
function chunked(bytes: Buffer | null): Buffer {
  if (!bytes) return bytesOf(-1, 8);
  return join(bytesOf(bytes.length, 8), bytes.length ? sized(bytes, 4) : [], bytesOf(0, 4));
}

export function encodeAnswer({ columns, rows }: Answer): Buffer {
  if (columns.length === 0) return done();
  const encoded = columns.map(({ name, type }, i): WireColumn => {
    const [info, encode] = wireType(type);
    const values = rows.map((row) => (row[i] == null ? null : encode(row[i])));
    return {
      name,
      info,
      cells: values.map((bytes) => (info[1] === 0xff ? chunked(bytes) : sized(bytes ?? Buffer.of()))),
    };
  });
  return join(result(encoded), done());
}
