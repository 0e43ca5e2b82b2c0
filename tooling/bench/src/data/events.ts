import { column, oneTo, pick, random, type Table } from './table.js';

export const eventKinds = ['view', 'click', 'achat réglé', '返品'];

/** Unlike `orders` in most ways: a UUID key in no order, zones, floats, JSON, and text that needs escapes. */
export const events = (rows: number, name = 'events'): Table => ({
  name,
  numbers: oneTo(rows),
  key: ['id'],
  columns: [
    column('id', 'uuid', 'md5(i::VARCHAR)'),
    column('kind', 'text', pick(1, eventKinds)),
    column('seen', 'timestamptz', `TIMESTAMPTZ '2026-01-01 00:00:00+00' + to_milliseconds(i * 777)`),
    column('mobile', 'boolean', `${random(2, 3)} = 0`),
    column('amount', 'double precision', `${random(3, 1_000_000)} / 7`),
    column('depth', 'smallint', random(4, 300)),
    column('url', 'text', `'https://example.com/p/' || ${random(5, 900_000)} || '?q=' || ${random(6, 50)}`),
    column('remark', 'text', `CASE WHEN i % 9 = 0 THEN 'a "line"' || chr(10) || 'and\\another, ' || i END`),
    column('extra', 'json', `'{"slot": ' || ${random(7, 40)} || ', "tags": ["a", "b"]}'`),
    column('unused', 'int', 'NULL'),
  ],
});
