import { sql } from '@dq/core';
import type { MembersDialect } from '@dq/core/connector';

export const members: MembersDialect = {
  json: {
    member(value, keys) {
      const part = sql`((${value})::jsonb #> ARRAY[${sql.join(keys)}]::text[])`;
      return { json: sql`${part}::text`, text: sql`((${part} #>> '{}') COLLATE "C")` };
    },
    maxDigits: { precision: 1000, scale: 1000 },
    // The session's zone is UTC.
    timestamp: (text) => sql`(${text})::timestamptz::timestamp`,
  },
};
