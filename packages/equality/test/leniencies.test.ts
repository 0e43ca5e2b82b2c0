import { expect, it } from 'vitest';
import { defaultLeniencies, describePair } from '../src/index.js';

const text = { kind: 'text' };
const cell = { kind: 'text', untyped: true, emptyIsNull: true };
const char = { kind: 'text', fixed: true, length: 3 };
const local = { kind: 'timestamp' };
const zoned = { kind: 'timestamp', zoned: true };
const pair = (name, source, target) => ({
  name,
  equality: describePair({ source: { type: source }, target: { type: target } }),
});

it.each([
  ['a time without a zone against one with a zone', local, zoned, ['utc']],
  ['two times without a zone', local, local, []],
  ['a cell against a time', cell, zoned, ['text_utc']],
  ['CHAR against text', text, char, ['char_padding']],
  ['CHAR against its like', char, char, []],
  ['a cell against text', cell, text, ['empty_is_null']],
  ['a cell against a number', cell, { kind: 'integer' }, []],
  ['text against JSON', text, { kind: 'json' }, ['json_text']],
  ['floats of two widths', { kind: 'float', bits: 32 }, { kind: 'float', bits: 64 }, ['float32']],
  ['a double against a decimal', { kind: 'float', bits: 64 }, { kind: 'decimal', scale: 2 }, ['float64']],
])('names the leniencies of %s', (_, source, target, names) => {
  expect(defaultLeniencies([pair('v', source, target)]).map(({ name }) => name)).toEqual(names);
});

it('gives one note for all the columns that share a leniency', () => {
  expect(defaultLeniencies([pair('a', char, text), pair('b', text, text), pair('c', text, char)])).toEqual([
    { kind: 'leniency', name: 'char_padding', default: true, text: 'CHAR padding ignored: a, c' },
  ]);
});

it.each([
  ['nested_times', { kind: 'nested', fields: [{ name: 'element', type: local }] }],
  ['nested_times', { kind: 'json' }],
  ['cell_times', cell],
])('makes %s a limit where one side of %j has a zone', (name, type) => {
  const notes = defaultLeniencies([pair('v', { ...type, zone: 'Asia/Tokyo' }, type)]);
  expect(notes.filter((note) => !note.default)).toMatchObject([
    { name, text: expect.stringMatching(/: v$/) },
  ]);
});
