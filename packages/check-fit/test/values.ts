import { Decimal } from '@dq/core';

/** A seeded source of whole numbers below a bound. */
export function randomOf(seed) {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

const pick = (random, items) => items[random(items.length)];
const joined = (random, items, max) =>
  Array.from({ length: 1 + random(max) }, () => pick(random, items)).join('');
const two = (number) => String(number).padStart(2, '0');
const digits = [...'0123456789099'];
const fraction = (random) => pick(random, ['', `.${joined(random, digits, 6)}`]);
const date = (random) =>
  `${pick(random, [1969, 1970, 2000, 2023, 2024, 2038, 2100])}-${two(random(13))}-${two(pick(random, [0, 1, 19, 28, 29, 30, 31]))}`;

const sameNumber = (text) => {
  if (/^\s*[+-]?(nan|inf)/i.test(text)) return text.trim().toLowerCase().slice(0, 4).replace('infi', 'inf');
  return Decimal(text.trim().replace(/^\+/, '')).plus(0).toString().replace(/^-0$/, '0');
};
const withoutZeros = (text) => text.replace(/(\.\d*?)0+(?=$|[+-])/, '$1').replace(/\.(?=$|[+-])/, '');

function sameInstant(text) {
  const [, day, time = '00:00:00', rest = '', zone = ''] =
    /^(\S{10})(?:[ T](\d\d:\d\d(?::\d\d)?)(\.\d+)?(.*))?$/.exec(text) ?? [];
  if (!day) return text;
  const local = `${day}T${time.padEnd(8, ':00')}`;
  const whole = /[1-9]/.test(zone)
    ? new Date(local + zone.padEnd(6, ':00')).toISOString().slice(0, 19)
    : local;
  return whole + withoutZeros(rest);
}

/** For each family: values at the edges, a way to draw more, and the form in which equal values look alike. */
export const families = {
  number: {
    edges: [
      '0',
      '127',
      '128',
      '-128',
      '-129',
      '255',
      '256',
      '32767',
      '32768',
      '-32769',
      '99.99',
      '99.994',
      '99.995',
      '-99.995',
      '0.001',
      '1.0',
      '1.5',
      '2147483648',
      '16777217',
      '1234.567',
      '9007199254740993',
      '1700000000123000000',
      '1700000000123000064',
      '9223372036854775807',
      '9223372036854775808',
      '1e3',
      '1e-7',
      '1.5e1',
      '1e39',
      '1e-50',
      '1e308',
      'NaN',
      'Infinity',
      '-Infinity',
      'x',
      '1,000',
      ' 7 ',
      '+7',
    ],
    draw: (random) =>
      `${pick(random, ['', '-'])}${joined(random, digits, pick(random, [2, 5, 11]))}${fraction(random)}`,
    normal: sameNumber,
  },
  text: {
    edges: [
      'a',
      'A',
      'á',
      'a ',
      'ss',
      'ß',
      'abcd',
      'abcde',
      'abcd ',
      'éééé',
      'a\0b',
      '😀',
      '😁',
      '€',
      'Ā',
      '?',
      'æ',
      'ae',
      'lo',
      'LO',
      'hi',
      'lo,hi',
      'hi,lo',
      'lo,x',
      "it's",
      'a\\b',
      'é'.repeat(128),
      'e'.repeat(255),
      'e\u0301',
      'é',
      '漢',
      'a\u0001',
    ],
    draw: (random) => joined(random, [...'aAáeÉsßł €😀'], 5),
    normal: (text, type) => (/^char/.test(type) ? text.replace(/ +$/, '') : text),
  },
  instant: {
    edges: [
      '0000-00-00',
      '0000-00-00 00:00:00',
      '2024-02-29',
      '2023-02-29',
      '1900-02-29',
      '2024-00-10',
      '2024-01-00',
      '1970-01-01 00:00:00',
      '1970-01-01 00:00:01',
      '2038-01-19 03:14:07',
      '2038-01-19 03:14:08',
      '9999-12-31 23:59:59.9',
      '0001-01-01',
      '2024-01-01 10:00:00.4',
      '2024-01-01 10:00:00.5',
      '2024-01-01 10:00:01',
      '2024-01-01 10:00:00',
      '2024-01-01T10:00:00.120',
      '2024-01-01 10:00:00Z',
      'infinity',
      'soon',
    ],
    draw: (random) => `${date(random)}${pick(random, ['', ` ${two(random(24))}:59:59${fraction(random)}`])}`,
    normal: sameInstant,
  },
  time: {
    edges: [
      '00:00:00',
      '23:59:59.9',
      '24:00:00',
      '24:00:01',
      '-00:00:01',
      '838:59:59',
      '10:00:00.25',
      'noon',
    ],
    draw: (random) => `${two(random(30))}:${two(random(60))}:00${fraction(random)}`,
    normal: withoutZeros,
  },
  json: {
    edges: ['{"a": 1}', '["\\u0000"]', '["\\\\u0000"]', '[1,]', '{a}', '"😀"', 'nan'],
    draw: (random) => JSON.stringify([random(100)]),
    normal: (text) => JSON.stringify(JSON.parse(text)),
  },
  uuid: {
    edges: [
      '00aa00aa-00aa-40aa-80aa-00aa00aa00aa',
      '00AA00AA-00AA-40AA-80AA-00AA00AA00AA',
      '00aa00aa00aa40aa80aa00aa00aa00ab',
      'abc',
    ],
    draw: (random) => joined(random, [...'0af'], 33),
    normal: (text) => text.toLowerCase().replaceAll('-', ''),
  },
  boolean: {
    edges: ['0', '1', '2', '-1', 'true', 'F', 'Yes', 'maybe'],
    draw: (random) => String(random(3)),
    normal: (text) => /^[1ty]/i.test(text),
  },
};
