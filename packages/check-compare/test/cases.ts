import { none } from './support.js';

const uuid = '00aa00aa-00aa-40aa-80aa-00aa00aa00aa';
const long = 'x'.repeat(9000);
const numbered = (values) => values.map((value, i) => [i, value]);

/** One value on each side, with its type on each side, and whether the two are equal. */
const values = [
  ['NULL and empty text', 'text', null, 'text', '', false, { csv: true }],
  ['NULL and empty text, when folded', 'text', null, 'text', '', true, { empty_is_null: true }],
  ['text and NULL', 'text', 'x', 'text', null, false],
  ['NULL and its marker', 'text', null, 'text', '\\N', false],
  ['NULL and 0', 'int', null, 'int', 0, false],
  ['bytes that are not text', 'binary', 'fe', 'binary', 'ff', false],
  ['bytes and NULL', 'binary', 'ff', 'binary', null, false],
  ['NULL as a UUID and as bytes', 'binary', null, 'uuid', null, true],
  ['a UUID and its bytes', 'binary', uuid.replaceAll('-', ''), 'uuid', uuid, true, { typed: true }],
  ['a final newline', 'varchar(20)', 'end\n', 'varchar(20)', 'end\n', true],
  ['a lost final newline', 'varchar(20)', 'end\n', 'varchar(20)', 'end', false],
  ['a lost final blank', 'varchar(20)', 'end ', 'varchar(20)', 'end', false],
  ['blanks, when trimmed', 'varchar(20)', ' end\n', 'varchar(20)', 'end', true, { trim: true }],
  ['long text', 'text', `${long}1`, 'text', `${long}2`, false],
  ['accents', 'varchar(9)', 'crème', 'text', 'crème', true],
  ['a lost accent', 'varchar(9)', 'crème', 'text', 'creme', false],
  ['letter case', 'varchar(9)', 'abc', 'varchar(9)', 'ABC', false],
  ['letter case, when ignored', 'varchar(9)', 'é', 'varchar(9)', 'É', true, { ignore_case: true }],
  ['final zeros', 'decimal(9,3)', '6.5', 'decimal(9,1)', '6.5', true],
  ['a whole decimal', 'decimal(9,3)', '40', 'int', '40', true],
  ['40 and 4', 'decimal(9,3)', '40', 'decimal(9,3)', '4', false],
  ['a zero before the point', 'decimal(2,2)', '-0.25', 'decimal(6,2)', '-0.25', true],
  ['small fractions', 'decimal(8,2)', '0.27', 'decimal(8,2)', '0.31', false],
  ['a sign', 'decimal(8,2)', '0.27', 'decimal(8,2)', '-0.27', false],
  ['the 17th digit', 'decimal(18,0)', '9007199254740992', 'bigint', '9007199254740993', false],
  ['a big integer and the nearest double', 'bigint', '9007199254740993', 'double', '9007199254740992', false],
  ...[
    [
      'a big integer that a double only spells',
      '1700000000123000000',
      'double',
      '1700000000123000000',
      false,
    ],
    ['a big integer that a double holds', '1700000000123000064', 'double', '1700000000123000000', true],
    ['an integer that a float only spells', '123456790', 'float', '123456790', false],
    ['an integer that a float holds', '123456792', 'float', '123456790', true],
  ].map(([title, ...rest]) => [title, 'bigint', ...rest, { typed: true }]),
  ['a float and the double that it spells', 'float', '0.1', 'double', '0.1', true],
  ['a float and the decimal that it spells', 'float', '0.1', 'decimal(9,4)', '0.1', true],
  ['neighbouring floats', 'float', '1.0000001', 'float', '1.0000002', false],
  ['neighbouring doubles', 'double', '0.3', 'double', '0.30000000000000004', false],
  ['a large double', 'double', '1e+20', 'decimal(38,0)', `1${'0'.repeat(20)}`, true, { typed: true }],
  ['exactly the tolerance', 'decimal(8,2)', '1', 'decimal(8,2)', '1.01', true, { tolerance: 0.01 }],
  ['past the tolerance', 'double', '1', 'double', '1.0100001', false, { tolerance: 0.01 }],
  [
    'a tolerance on an identifier that became a float',
    'int',
    1000,
    'double',
    1001,
    false,
    { tolerance: '1%', typed: true },
  ],
  ['a tolerance on whole numbers', 'int', 1000, 'int', 1001, false, { tolerance: '1%' }],
  [
    'a zoneless time and the same instant',
    'timestamp',
    '2023-07-10 08:15:00',
    'timestamptz',
    '2023-07-10 08:15:00',
    true,
  ],
  [
    'a time that summer time skips',
    'timestamp',
    '2024-03-10 02:30:00',
    'timestamp',
    '2024-03-10 02:30:00',
    true,
  ],
  [
    'a date and its midnight',
    'date',
    '2024-01-31',
    'timestamp',
    '2024-01-31 00:00:00',
    true,
    { typed: true },
  ],
  ['a date and its morning', 'date', '2024-01-31', 'timestamp', '2024-01-31 00:00:01', false],
  ...[
    ['.123', true],
    ['.124', true],
    ['.125', false],
  ].flatMap(([digits, accepted]) => {
    const pair = ['timestamptz', '2024-01-01 09:00:00.1239', 'timestamp(3)', `2024-01-01 09:00:00${digits}`];
    return [
      [`.1239 and ${digits}`, ...pair, false],
      [`.1239 and ${digits}, to three digits`, ...pair, accepted, { timestamp_precision: 3, typed: true }],
    ];
  }),
  ['true and 1', 'boolean', true, 'int', 1, true, { typed: true }],
  ['true and 2', 'boolean', true, 'int', 2, false],
  ['true and true', 'boolean', true, 'boolean', true, true],
  [
    'JSON in another key order',
    'text',
    '{"z":1,"c":2.50}',
    'json',
    '{"c": 2.5, "z": 1}',
    true,
    { json: true },
  ],
  ['JSON in another array order', 'json', '[1,2]', 'json', '[2,1]', false],
  ['JSON with a big integer', 'json', '[9007199254740993]', 'json', '[9007199254740992]', false],
  ['a code and its number', 'varchar(9)', '007', 'int', 7, false, { typed: true }],
];

/** Cases with the same options share a table. Each has a column, and a row that is NULL in all the others. */
const shared = new Map();
for (const [title, sourceType, source, targetType, target, equal, flags = {}] of values) {
  const id = JSON.stringify(flags);
  shared.set(id, [...(shared.get(id) ?? []), { title, sourceType, source, targetType, target, equal }]);
}
const cells = [...shared].map(([flags, group]) => {
  const { csv, typed, json, ...options } = JSON.parse(flags);
  const side = (name) => ({
    columns: { id: 'int', ...Object.fromEntries(group.map((each) => [each.title, each[`${name}Type`]])) },
    rows: group.map((each, i) => [i, ...group.map((other) => (other === each ? each[name] : null))]),
  });
  const changed = group.filter(({ equal }) => !equal);
  return {
    ...{ title: flags, csv, typed, json, source: side('source'), target: side('target') },
    options: { key: ['id'], ...options },
    details: {
      ...{ ...none, equal: group.length - changed.length, changed: changed.length },
      by_column: Object.fromEntries(changed.map(({ title }) => [title, 1])),
    },
  };
});

const table = (columns, ...rows) => ({ columns, rows });
const text = { id: 'int', v: 'varchar(40)' };
const textKeys = [
  ...Array.from({ length: 200 }, (_, i) => `${uuid.slice(0, -3)}${100 + i}`),
  '17',
  'k-Zb',
  'k-aB',
  'k-Ab',
];

const shapes = [
  {
    title: 'separators as data',
    source: table({ a: 'text', b: 'text' }, ['m~n', 'o'], ['m|n', 'o'], ['m\tn', 'o'], ['~N', 'o']),
    target: table({ a: 'text', b: 'text' }, ['m', 'n~o'], ['m', 'n|o'], ['m', 'n\to'], [null, 'o']),
    options: { key: [] },
    details: { ...none, equal: 0, only_source: 4, only_target: 4 },
  },
  {
    title: 'an absent row and a NULL',
    source: table(text, [1, null], [2, null]),
    target: table(text, [2, 'k']),
    details: { ...none, changed: 1, only_source: 1, by_column: { v: 1 } },
  },
  {
    title: 'text keys in any order and collation',
    source: table({ id: 'varchar(40)' }, ...textKeys.map((key) => [key])),
    target: table({ id: 'varchar(40)' }, ...textKeys.toReversed().map((key) => [key])),
    details: { ...none, equal: 204 },
  },
  {
    title: 'a NULL in the key',
    source: table({ a: 'int', b: 'text', v: 'int' }, [1, null, 1], [1, 'x', 2], [2, null, 3]),
    target: table({ a: 'int', b: 'text', v: 'int' }, [1, null, 1], [1, 'x', 2], [2, null, 4]),
    options: { key: ['a', 'b'] },
    details: { ...none, equal: 2, changed: 1 },
  },
  {
    title: 'a key that is bytes on one side and a UUID on the other',
    typed: true,
    source: table({ id: 'binary', v: 'int' }, [uuid.replaceAll('-', ''), 1]),
    target: table({ id: 'uuid', v: 'int' }, [uuid, 2]),
    details: { ...none, changed: 1 },
  },
  {
    title: 'an empty target',
    source: table({ id: 'uuid' }, [uuid], [uuid.replace('00', '11')]),
    target: table({ id: 'text' }),
    details: { ...none, only_source: 2, target_rows: 0 },
  },
  {
    title: 'a row copied twice',
    source: table(text, [1, 'a'], [2, 'b']),
    target: table(text, [1, 'a'], [1, 'a'], [2, 'b']),
    details: { ...none, equal: 2, only_target: 1, duplicate_keys: 1 },
  },
  {
    title: 'a key that both sides repeat alike',
    source: table(text, [1, 'a'], [1, 'b'], [2, 'c']),
    target: table(text, [1, 'b'], [1, 'a'], [2, 'd']),
    details: { ...none, equal: 2, changed: 1, duplicate_keys: 1 },
  },
  {
    title: 'copies that would cancel each other',
    source: table(text, [1, 'a'], [1, 'a']),
    target: table(text, [2, 'b'], [2, 'b']),
    options: { key: [] },
    details: { ...none, only_source: 2, only_target: 2 },
  },
  {
    title: 'values that changed rows',
    source: table({ id: 'int', v: 'int' }, [1, 10], [2, 20]),
    target: table({ id: 'int', v: 'int' }, [1, 20], [2, 10]),
    details: { ...none, changed: 2 },
  },
];

const aggregate = (title, type, source, target, options, failed, more) => ({
  title,
  source: { columns: { id: 'int', v: type }, rows: numbered(source) },
  target: { columns: { id: 'int', v: type }, rows: numbered(target) },
  options: { type: 'aggregates_match', ...options },
  details: { failed },
  ...more,
});
const huge = `9${'0'.repeat(37)}`;

const aggregates = [
  aggregate(
    '17 digits',
    'decimal(18,0)',
    ['9007199254740992'],
    ['9007199254740993'],
    { sum: 'v', min: 'v', max: 'v' },
    3,
  ),
  aggregate('a sum past 32 bits', 'int', [19e8, 18e8], [18e8, 19e8], { sum: 'v' }, 0, {
    shows: '3700000000',
  }),
  aggregate('the mean of integers', 'int', [3, 4], [4, 3], { avg: 'v' }, 0, { shows: '3.5' }),
  aggregate('the mean of wide decimals', 'decimal(38,0)', [huge, huge], [huge, huge], { avg: 'v' }, 0, {
    shows: huge,
  }),
  aggregate('two NULL sums', 'int', [null, null], [null, null], { sum: 'v', bit_xor: 'v' }, 0),
  aggregate('a NULL sum and 0', 'int', [null, null], [null, 0], { sum: 'v' }, 1),
  aggregate('lengths', 'varchar(10)', ['mño', 'ab '], ['abc', 'xyz'], { sum: 'v', min: 'v' }, 0, {
    shows: '6',
  }),
  aggregate('negative bits', 'bigint', [-5, 3], [3, -5], { bit_xor: 'v' }, 0, { shows: '-8' }),
  aggregate('floats in another order', 'double', [0.1, 0.2, 0.3], [0.3, 0.2, 0.1], { sum: 'v', std: 'v' }, 0),
  aggregate('floats that differ', 'double', [0.1, 0.2], [0.1, 0.2000001], { sum: 'v', std: 'v' }, 2),
  aggregate(
    'timestamps',
    'timestamp',
    ['1969-12-31 23:59:59.5'],
    ['1969-12-31 23:59:59.25'],
    { sum: 'v', max: 'v' },
    1,
  ),
  aggregate('a threshold', 'int', [100], [105], { sum: 'v', threshold: '5%' }, 0),
  aggregate('no sum of UUIDs', 'uuid', [uuid], [uuid], { count: '*', sum: '*' }, 0),
  aggregate('one-sided groups', 'text', ['n', 's'], ['e', 'w'], { group_by: 'v', count: [] }, 4),
  aggregate(
    'groups that differ in case',
    'varchar(5)',
    ['a', 'A'],
    ['a', 'a'],
    { group_by: 'v', count: [] },
    2,
  ),
];

export const cases = [...cells, ...shapes, ...aggregates];
