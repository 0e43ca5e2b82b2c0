import { Decimal, fields, type RowRule, rowCheck, sql } from '@dq/core';

export const divisibleBy = rowCheck({
  type: 'divisible_by',
  description: 'Numbers are whole multiples of a number',
  options: { value: fields.number.refine((digits) => Decimal(digits).gt(0), 'Expected a number above 0.') },
  as: 'number',
  rule(column, { value }, { table }): RowRule {
    const { dialect } = table.database;
    const step = dialect.typed(value, { kind: 'decimal', native: '' });
    const fault = `are not multiples of ${value}`;
    if (column.type.kind !== 'float') {
      const [, places = ''] = Decimal(value).toFixed().split('.');
      const scale = Math.max(column.type.scale ?? 0, places.length);
      const remainder = dialect.decimalMod?.(column.sql, step, scale) ?? dialect.mod(column.sql, step);
      // MariaDB leaves -0 of a negative decimal, which does not equal 0.
      return { passes: sql`ABS(${remainder}) = 0`, fault };
    }
    // No float is exactly 0.1, so a quotient may miss its whole number by the type's rounding.
    // A step such as 2 or 0.25 is exact, and gets no such room.
    const isExactStep = Decimal(value).times(1024).mod(1).eq(0);
    const rounding = sql.raw(isExactStep ? '0' : column.type.bits === 32 ? '1.2E-7' : '5E-16');
    const quotient = sql`(${dialect.float(column.sql)} / ${dialect.float(step)})`;
    const miss = sql`ABS(${quotient} - FLOOR(${quotient} + 0.5))`;
    return { passes: sql`${miss} <= ABS(${quotient}) * ${rounding} AND ${miss} <= 0.5`, fault };
  },
});
