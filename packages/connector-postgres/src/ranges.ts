import { sql } from '@dq/core';
import type { Ranges } from '@dq/core/connector';

const heap = sql`(SELECT oid FROM pg_am WHERE amname = 'heap')`;

export const ranges: Ranges = {
  sample: (table, share) => sql`FROM ${table} TABLESAMPLE SYSTEM (${share * 100}) REPEATABLE (1)`,
  blocks: {
    // A filter on ctid applies to each partition, and needs the right to read the whole table.
    describe: (name, column) =>
      sql`SELECT (SELECT max(pg_relation_size(p.oid)) / current_setting('block_size')::int FROM pg_class p
          WHERE (p.oid = c.oid OR p.oid IN (SELECT relid FROM pg_partition_tree(c.oid) WHERE isleaf)) AND p.relkind <> 'p'
          HAVING bool_and(p.relam = ${heap}) AND has_table_privilege(c.oid, 'SELECT')),
        (SELECT min(abs(correlation)) FROM pg_stats
          WHERE schemaname = n.nspname AND tablename = c.relname AND attname = ${column ?? null})
        FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = to_regclass(${name})`,
    position: sql`ctid`,
    start: (block) => sql`${`(${block},0)`}::tid`,
  },
};
