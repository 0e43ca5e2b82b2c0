import { expect, it } from 'vitest';
import { options } from '../src/options.js';
import { columnType } from '../src/types.js';

it.each([
  ['UNSIGNED BIG INT', 'integer'],
  ['NVARCHAR(120)', 'text'],
  ['DOUBLE PRECISION', 'float'],
  ['NUMERIC(10,2)', 'decimal'],
  ['DATETIME', 'timestamp'],
  ['POINT', 'other'],
  ['', 'other'],
])('reads the declaration "%s" as %s', (native, kind) => {
  expect(columnType(native)).toMatchObject({ kind, native, loose: true });
});

it.each([
  ['sqlite://app.db', { path: 'app.db', immutable: false }],
  ['sqlite:///C:/data/app.db', { path: 'C:/data/app.db', immutable: false }],
  ['sqlite:///var/app.db?immutable=true', { path: '/var/app.db', immutable: true }],
])('reads the URL %s', (url, parsed) => {
  expect(options.parse({ url })).toEqual(parsed);
});

it('refuses an option that it does not have', () => {
  expect(() => options.parse({ url: 'sqlite://app.db?mode=rw' })).toThrow(/mode/);
});
