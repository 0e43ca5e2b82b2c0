import { orders } from './orders.js';
import { type Column, column, oneTo, pick, random, type Table } from './table.js';

/** `orders` with other key columns in place of `id`. */
function rekeyed(rows: number, name: string, key: Column[]): Table {
  const table = orders(rows, name);
  const others = table.columns.filter((each) => each.name !== 'id');
  return { ...table, key: key.map((each) => each.name), columns: [...key, ...others] };
}

export const textKey = (rows: number): Table =>
  rekeyed(rows, 'text_key', [column('code', 'varchar(24)', `'K' || upper(left(md5(i::VARCHAR), 19))`)]);

export const uuidKey = (rows: number): Table =>
  rekeyed(rows, 'uuid_key', [column('id', 'uuid', 'md5(i::VARCHAR)')]);

export const compositeKey = (rows: number): Table =>
  rekeyed(rows, 'composite_key', [column('order_id', 'int', 'i // 8'), column('line', 'int', 'i % 8')]);

/** Every 997th row is a copy of its neighbour, so that no search can find a key. */
export function noKey(rows: number): Table {
  const table = rekeyed(rows, 'no_key', []);
  const seed = '(i - (i % 997 = 0)::INTEGER)';
  return {
    ...table,
    columns: table.columns.map((each) => ({ ...each, value: each.value.replace(/\bi\b/g, seed) })),
  };
}

function generated(rows: number, name: string, count: number, make: (index: number) => Column): Table {
  const rest = Array.from({ length: count }, (_, index) => make(index));
  return { name, numbers: oneTo(rows), key: ['id'], columns: [column('id', 'bigint', 'i'), ...rest] };
}

export const wide = (rows: number, columns = 200): Table =>
  generated(rows, 'wide', columns - 1, (index) => {
    const name = index === 0 ? 'amount' : `c${index}`;
    switch (index % 4) {
      case 0:
        return column(name, 'decimal(12,2)', `${random(index, 100_000)} * 0.01`);
      case 1:
        return column(name, 'int', random(index, 1_000_000));
      case 2:
        return column(name, 'text', pick(index, ['north', 'south', 'east', 'west']));
      default:
        return column(name, 'date', `DATE '2025-01-01' + ${random(index, 400)}::INTEGER`);
    }
  });

export const floats = (rows: number): Table =>
  generated(rows, 'floats', 8, (index) =>
    column(
      index === 0 ? 'amount' : `reading${index}`,
      index < 6 ? 'double precision' : 'real',
      `${random(index, 1_000_000_000)} / 999983`,
    ),
  );
