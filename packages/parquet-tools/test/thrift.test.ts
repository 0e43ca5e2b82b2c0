import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, encode, types } from '../src/format/thrift.js';

const seeded = { seed: 1, numRuns: 200 };
const bytes = (size) => fc.uint8Array(size).map((each) => Buffer.from(each));

function structs(depth) {
  const kinds = [
    [types.bool, fc.boolean()],
    [types.byte, fc.bigInt(-128n, 127n)],
    [types.i64, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
    [types.double, bytes({ minLength: 8, maxLength: 8 })],
    [types.binary, bytes()],
    ...(depth ? [[types.struct, structs(depth - 1)]] : []),
  ];
  const lists = kinds.map(([type, item]) => [
    types.list,
    fc.array(item, { maxLength: 17, size: 'max' }).map((items) => ({ type, items })),
  ]);
  const field = fc.oneof(
    ...[...kinds, ...lists].map(([type, values]) => values.map((value) => ({ type, value }))),
  );
  return fc
    .array(fc.tuple(fc.integer({ min: 1, max: 40 }), field), { maxLength: 4 })
    .map((all) => new Map(all));
}

test('metadata is read as it was written, and no part of it is taken for the whole', () => {
  const property = fc.property(structs(1), fc.nat(), (struct, cut) => {
    const written = encode(struct);
    expect(decode(Buffer.concat([written, Buffer.from('more')]))).toEqual({ struct, length: written.length });
    expect(() => decode(written.subarray(0, cut % written.length))).toThrow(RangeError);
  });
  fc.assert(property, seeded);
});
