import type { Connection, TableInfo } from '../contracts/connector.js';
import type { Column, Database, Table } from '../contracts/table.js';
import { type Sql, sql } from '../sql/tag.js';
import { DqError } from '../support/errors.js';
import { findByName, suggest } from '../support/nearest.js';

export interface TableState {
  name: string;
  info: TableInfo;
  where: Sql[];
  conditions: Sql[];
  database: Database;
  connection: Connection;
  signal: AbortSignal;
}

export function fromWhere(from: Sql, filters: Sql[]): Sql {
  return filters.length ? sql`FROM ${from} WHERE ${sql.join(filters, ' AND ')}` : sql`FROM ${from}`;
}

export function createTable(state: TableState): Table {
  const { name, info, where, conditions, database, connection, signal } = state;
  const columns = info.columns.map(
    (column): Column => Object.assign({}, column, { sql: column.sql ?? sql.id(column.name) }),
  );
  const bound = async (expressions: string[]): Promise<TableInfo> =>
    expressions.length && connection.bind ? connection.bind(info, expressions, signal) : info;
  const table: Table = {
    ...info,
    name,
    database,
    columns,
    where,
    conditions,
    exactRows: where.length + conditions.length ? undefined : info.exactRows,
    column(wanted) {
      const found = findByName(columns, wanted, (column) => column.name);
      if (found) return found;
      const names = columns.map((column) => column.name);
      throw new DqError(`${name} has no column ${wanted}.${suggest(wanted, names)}`);
    },
    rows: (...filters) => fromWhere(info.from, [...where, ...conditions, ...filters]),
    async narrow(condition) {
      const written = typeof condition === 'string';
      return createTable({
        ...state,
        info: await bound(written ? [condition] : []),
        conditions: [...conditions, written ? sql.user(condition) : condition],
      });
    },
    async bind(expressions) {
      const typed = await bound(expressions);
      return typed === info ? table : createTable({ ...state, info: typed });
    },
    async interpret(column, as) {
      if (!column.type.untyped || !connection.interpret) return column;
      return { ...column, ...(await connection.interpret(info, column.name, as, signal)) };
    },
  };
  return table;
}
