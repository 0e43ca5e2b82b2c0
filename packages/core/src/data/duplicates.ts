import type { GroupColumns } from '../contracts/check.js';
import type { Column, Table } from '../contracts/table.js';
import { type Sql, sql } from '../sql/tag.js';
import { exactOf, textOf, textOfExact } from './values.js';

export interface Duplicates {
  /** `FROM …`: one row for each combination of values that appears more than once, with its `copies`. */
  rows: Sql;
  /** The canonical text of each value, to select from `rows`. */
  texts: Sql[];
  /** A statement for the number of copies beyond the first. It gives NULL or 0 for none. */
  surplus: Sql;
  surplusByGroup(groups: GroupColumns): Sql;
}

/**
 * Groups exactly, whatever the collation, but for the columns in `asStored`, which the engine groups by its own
 * rules. NULL is a value, unless there are `filters`, which must leave it out.
 */
export function duplicatesOf(
  table: Table,
  columns: Column[],
  filters: Sql[] = [],
  asStored: Column[] = [],
): Duplicates {
  const { dialect } = table.database;
  const values = columns.map((column) => {
    if (asStored.includes(column)) return column.sql;
    return column.text ? textOf(table, column) : exactOf(table, column);
  });
  const { list, names } = sql.numbered('dq_key', values);
  const copies = dialect.count(sql`*`);
  const [only, second] = columns;
  const quick =
    only && !second && !only.text && filters.length > 0
      ? dialect.countSurplus?.(only.sql, only.type, table.rows(...filters))
      : undefined;
  const repeated = (selected: Sql, keys: Sql, more: Sql[] = []): Sql =>
    sql`FROM (SELECT ${keys}, ${copies} AS copies FROM (SELECT ${selected} ${table.rows(...filters, ...more)}) dq_keys GROUP BY ${keys} HAVING ${copies} > 1) dq_repeated`;
  const rows = repeated(list, sql.join(names));
  // No group has a repeat unless the table has one. The engine asks that once, and may then skip the slow search.
  // A CSV's cells gain nothing by it.
  const ifAnyRepeat = quick && !only?.type.untyped ? [sql`(${quick}) > 0`] : [];
  return {
    rows,
    surplus: quick ?? sql`SELECT SUM(copies - 1) AS dq_surplus ${rows}`,
    surplusByGroup: (groups) =>
      sql`SELECT ${groups.names}, SUM(copies - 1) AS dq_value ${repeated(sql.join([list, groups.list]), sql.join([...names, groups.names]), ifAnyRepeat)} GROUP BY ${groups.names}`,
    texts: names.map((name, i) => {
      const column = columns[i];
      if (column && asStored.includes(column)) return dialect.text(name, column.type);
      return column && !column.text ? textOfExact(table, column, name) : name;
    }),
  };
}
