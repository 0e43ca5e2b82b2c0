import { sql } from '@dq/core';
import type { Ranges } from '@dq/core/connector';

const heap = sql`(SELECT oid FROM pg_am WHERE amname = 'heap')`;

export const ranges: Ranges = {
  sample: (table, share) => sql`FROM ${table} TABLESAMPLE SYSTEM (${share * 100}) REPEATABLE (1)`,
  blocks: {
    // A filter on ctid applies to each partition, and needs the right to read the whole table.
    describe: (name, column) =>
      sql`SELECT max(pg_relation_size(p.oid)) / current_setting('block_size')::int, sum(p.relfilenode::bigint),
          (SELECT min(correlation) FROM pg_stats WHERE schemaname = n.nspname AND tablename = c.relname AND attname = ${column ?? null} AND NOT inherited)
        FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        CROSS JOIN LATERAL (SELECT c.oid UNION SELECT relid FROM pg_partition_tree(c.oid)) part (oid)
        JOIN pg_class p ON p.oid = part.oid AND p.relkind <> 'p'
        WHERE c.oid = to_regclass(${name}) AND has_table_privilege(c.oid, 'SELECT') AND (c.relkind = 'p' OR NOT c.relhassubclass)
        GROUP BY n.nspname, c.relname HAVING bool_and(p.relam = ${heap})`,
    position: sql`ctid`,
    literal: (block, row) => sql`${`(${block},${row})`}::tid`,
  },
};
