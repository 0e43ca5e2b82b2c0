import { type Sql, sql } from '@dq/core';
import type { MembersDialect } from '@dq/core/connector';

/** MariaDB's cast knows no offsets. */
function timestamp(text: Sql): Sql {
  const local = sql`CAST(REPLACE(REGEXP_SUBSTR(${text}, '^.{10}(.[0-9:.]+)?'), 'T', ' ') AS DATETIME(6))`;
  const offset = sql`RPAD(REPLACE(REGEXP_SUBSTR(SUBSTR(${text}, 11), '[+-].*'), ':', ''), 5, '0')`;
  const minutes = sql`CAST(NULLIF(${offset}, '00000') AS SIGNED)`;
  return sql`(${local} - INTERVAL COALESCE(${minutes} DIV 100 * 60 + ${minutes} % 100, 0) MINUTE)`;
}

const pathOf = (keys: string[]): string => ['$', ...keys.map((key) => JSON.stringify(key))].join('.');

export function createMembers(collation: string): MembersDialect {
  const exact = (text: Sql): Sql => sql`(CONVERT(${text} USING utf8mb4) COLLATE ${sql.raw(collation)})`;
  return {
    json: {
      member(value, keys) {
        const part = sql`JSON_EXTRACT(${value}, ${pathOf(keys)})`;
        const json = exact(part);
        return { json, text: exact(sql`IF(${json} <> 'null', JSON_UNQUOTE(${part}), NULL)`) };
      },
      // MySQL keeps the last of two, and MariaDB keeps both.
      isRepeated: (value, keys) =>
        sql`JSON_CONTAINS_PATH(JSON_REMOVE(${value}, ${pathOf(keys)}), 'one', ${pathOf(keys)})`,
      maxDigits: { precision: 65, scale: 30 },
      // MariaDB's JSON is another name for it.
      storedAs: 'longtext',
      bigint: 'SIGNED',
      addSeconds: (time, seconds) => sql`(${time} + INTERVAL (${seconds}) SECOND)`,
      timestamp,
    },
  };
}
