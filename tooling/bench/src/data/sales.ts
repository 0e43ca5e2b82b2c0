import { countries, statuses } from './orders.js';
import { column, oneTo, pick, random, type Table } from './table.js';

export const saleRows = 4_000_000;

const secondsInYear = 365 * 86_400;

/** Eight columns with a rising key and no NULL. At `saleRows`, it is about 420 MB as CSV. */
export const sales = (rows: number, name = 'sales'): Table => ({
  name,
  numbers: oneTo(rows),
  key: ['id'],
  columns: [
    column('id', 'bigint', 'i'),
    column('customer_id', 'int', `1 + ${random(1, 500_000)}`),
    column('status', 'varchar(16)', pick(2, statuses)),
    column('amount', 'decimal(12,2)', `${random(3, 100_000)} * 0.01`),
    column('email', 'varchar(80)', `'user' || ${random(4, 5_000_000)} || '@example.com'`),
    column('country', 'char(2)', pick(5, countries)),
    column('created_at', 'timestamp(6)', `TIMESTAMP '2025-01-01' + to_seconds(${random(6, secondsInYear)})`),
    column('note', 'text', `'note ' || md5(i::VARCHAR)[:25]`),
  ],
});
