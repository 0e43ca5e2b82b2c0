import { dialect } from '@dq/connector-duckdb';
import { type Sql, sql, type TableInfo } from '@dq/core';
import type { Relation } from './relation.js';

interface Opened {
  from: Sql;
  /** The query in `from`. It ends with the relation's `rows`. */
  selected: Sql;
  alias: string;
  /** The name under which `from` has a column as it is written. */
  hidden(name: string): Sql;
}

/** The quicker ways to a table's rows that a diff may take. */
export function shortcutsOf(
  { records, position, columns, blocksOf }: Relation,
  { from, selected, alias, hidden }: Opened,
): Pick<TableInfo, 'records' | 'slices'> {
  const positions = new Map(records?.columns.map((name, i) => [hidden(name).render(dialect), i]));
  const isAsStored = ({ name, type, sql: value }: Relation['columns'][number]): boolean =>
    !type.untyped && value.render(dialect) === sql.id(name).render(dialect);
  const storedNames = new Map(
    (blocksOf ? columns.filter(isAsStored) : []).map(({ name, sql: value }) => [value.render(dialect), name]),
  );
  return {
    records: records && { ...records, from, positionOf: (value) => positions.get(value.render(dialect)) },
    slices: position && {
      from,
      between: (start, end) =>
        sql`(${selected} WHERE ${position} >= ${start} AND ${position} < ${end}) AS ${sql.id(alias)}`,
      async blocksOf(value) {
        const name = storedNames.get(value.render(dialect));
        return name === undefined || !blocksOf ? [] : blocksOf(name);
      },
    },
  };
}
