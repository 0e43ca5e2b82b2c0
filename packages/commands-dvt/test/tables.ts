import type { TestTable } from '@dq/testkit';

export const traps = (source: boolean): TestTable => ({
  name: 'traps',
  columns: { id: 'int', a: 'varchar(9)', b: 'varchar(9)', at: 'timestamp', n: 'decimal(18,0)' },
  rows: source
    ? [
        [1, '1', '23', null, 0],
        [2, 'x ', '', null, 0],
        [3, '', '', '2024-01-01 00:00:00.5', 0],
        [4, '', '', null, 16_777_216],
      ]
    : [
        [1, '12', '3', null, 0],
        [2, 'x', '', null, 0],
        [3, '', '', '2024-01-01 00:00:00', 0],
        [4, '', '', null, 16_777_217],
      ],
});

export const shapes = (source: boolean): TestTable => ({
  name: 'shapes',
  columns: source
    ? { id: 'int', n: 'int', price: 'decimal(9,2)', code: 'decimal(12,0)', old: 'date' }
    : { id: 'int', n: 'bigint', price: 'decimal(12,2)', code: 'bigint' },
  rows: [source ? [1, 1, 1, 1, null] : [1, 1, 1, 1]],
});

export const keys = (...names: string[]): TestTable => ({
  name: 'keyed',
  columns: { k: 'varchar(9)', v: 'varchar(9)' },
  rows: names.map((k) => [k, 'v']),
});
