import { type ColumnType, isNumeric, sql } from '@dq/core';
import type { ColumnLimits, LimitsCatalog } from '@dq/core/connector';
import { bareSql, present } from '@dq/core/support';
import { lexicon } from './definitions.js';

/** NaN is stored as NULL. The other hazards would be stored, but not as values of the column's type. */
function limitsOf(type: ColumnType): ColumnLimits {
  if (isNumeric(type)) return { cannotHold: type.kind === 'integer' ? ['nan', 'infinity'] : ['nan'] };
  return { cannotHold: ['infinity', 'zero_date', 'zero_in_date', 'zero_year', 'invalid_date', 'beyond_day'] };
}

export const limits: LimitsCatalog = {
  statements: (table) => [
    sql`SELECT type, sql FROM sqlite_schema WHERE tbl_name = ${present(table.at(-1))} COLLATE NOCASE AND sql IS NOT NULL`,
  ],
  read([objects = []], columns) {
    const has = (pattern: RegExp): boolean =>
      objects.some(([, definition]) => pattern.test(bareSql(present(definition), lexicon)));
    const rules = {
      'CHECK constraints': /\bCHECK\b/i,
      collations: /\bCOLLATE\b/i,
      triggers: /^CREATE TRIGGER/,
      'the rules of the tables behind it': /^CREATE (VIEW|VIRTUAL)/,
    };
    return {
      columns: new Map(columns.map(({ name, type }) => [name, limitsOf(type)])),
      otherRules: Object.entries(rules).flatMap(([rule, pattern]) => (has(pattern) ? rule : [])),
    };
  },
};
