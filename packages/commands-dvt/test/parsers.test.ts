import { DqError } from '@dq/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseArguments } from '../src/args/parser.js';
import { parseFilter, parseLabels, parseList, parseTables } from '../src/args/values.js';
import { ibisName, parseAllowList, parseIbisType } from '../src/translate/ibis-types.js';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 });
const textOf = (units, minLength = 1) =>
  fc.string({ unit: fc.constantFrom(...units), minLength, maxLength: 8 });
const some = (item) => fc.array(item, { minLength: 1, maxLength: 4 });
const quoted = (text, quote) => quote + text.replaceAll(quote, quote + quote) + quote;

const flags = [
  { name: 'source-conn', short: 'sc', value: 'NAME', about: '' },
  { name: 'filters', short: 'fi', value: 'SQL', about: '', repeats: true },
];
const grammar = { about: '', commands: { row: { about: '', flags } } };

test('a flag has the same value in each of its spellings', () => {
  const given = fc.tuple(fc.constantFrom(...flags), fc.nat(2), fc.boolean(), textOf('a=- "é'));
  holds(some(given), (uses) => {
    const args = uses.flatMap(([{ name, short }, spelling, attached, value]) => {
      const flag = [`--${name}`, `--${name.slice(0, 4)}`, `-${short}`][spelling];
      return attached ? `${flag}=x${value}` : [flag, `x${value}`];
    });
    const of = (flag) => uses.flatMap((use) => (use[0] === flag ? `x${use[3]}` : []));
    const { values, lists } = parseArguments(['row', ...args], grammar);
    expect([values.get('source-conn'), lists.get('filters') ?? []]).toEqual([
      of(flags[0]).at(-1),
      of(flags[1]),
    ]);
  });
});

test('a filter splits only at the colon between its sides', () => {
  const predicate = fc
    .tuple(textOf(`a:'"😀 `), textOf(`a:'"😀 `), fc.constantFrom('', '::date'))
    .map(([name, value, cast]) => `${quoted(name, '"')} > ${quoted(value, "'")}${cast}`);
  holds(predicate, predicate, (source, target) => {
    expect(parseFilter(source)).toEqual({ source, target: source });
    expect(parseFilter(`${source}:${target}`)).toEqual({ source, target });
    expect(() => parseFilter(`${source}:${target}:${source}`)).toThrow(DqError);
  });
});

test('a list of tables gives back its quoted names', () => {
  const name = textOf('a,=." 😀');
  holds(some(fc.tuple(name, name)), (pairs) => {
    const text = pairs
      .map(([source, target]) => `s.${quoted(source, '"')}=${quoted(target, '"')}`)
      .join(', ');
    const read = parseTables(text).map((table) => [
      table.schema_name,
      table.table_name,
      table.target_table_name,
    ]);
    expect(read).toEqual(pairs.map((pair) => ['s', ...pair]));
  });
});

test('lists and labels give back their items', () =>
  holds(some(textOf('aB_é.')), textOf('a=: ', 0), (items, value) => {
    expect(parseList('--x', items.join(' , '))).toEqual(items);
    expect(parseList('--x', JSON.stringify(items))).toEqual(items);
    expect(parseLabels(items.map((key) => `${key}=${value}`).join(','))).toEqual(
      items.map((key) => [key, value]),
    );
  }));

const size = fc.integer({ min: 1, max: 38 });

test('a type is read as it is printed', () => {
  const type = fc.oneof(
    fc.record({ kind: fc.constant('decimal'), precision: size, scale: fc.nat(38) }),
    fc.record({ kind: fc.constantFrom('integer', 'float'), bits: fc.constantFrom(32, 64) }),
    fc.record({ kind: fc.constantFrom('text', 'boolean', 'date', 'timestamp') }),
  );
  holds(type, fc.boolean(), (given, nullable) => {
    expect(parseIbisType(ibisName({ type: given, nullable }))).toMatchObject(given);
  });
});

test('an allow list allows the sizes in its range, one way', () =>
  holds(size, size, size, (low, high, precision) => {
    const allows = parseAllowList(`!string:string, decimal(${low}-${high}, 0):int64`);
    const decimal = `decimal(${precision}, 0)`;
    expect([allows(decimal, 'int64'), allows('int64', decimal)]).toEqual([
      low <= precision && precision <= high,
      false,
    ]);
  }));

test.each([
  ['arguments', (text) => parseArguments(text.split(' '), grammar)],
  ['a filter', parseFilter],
  ['labels', parseLabels],
  ['a list', (text) => parseList('--x', text)],
  ['tables', parseTables],
  ['a type', parseIbisType],
  ['an allow list', parseAllowList],
])('any text as %s is read or refused in words', (_, parse) =>
  holds(textOf([...`a1,.:="'[]{}()<>!- `, 'row ', '--fi', 'decimal'], 0), (text) => {
    try {
      parse(text);
    } catch (error) {
      expect(error).toBeInstanceOf(DqError);
    }
  }),
);
