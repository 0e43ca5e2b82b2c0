import type { CheckContext, FailingRows, Outcome } from '../contracts/check.js';
import type { RowStream } from '../contracts/connector.js';
import type { Finding } from '../contracts/result.js';
import type { Column, Table } from '../contracts/table.js';
import { sampleLocatedRows, textOf } from '../data/values.js';
import { maskRows } from '../redaction/mask.js';
import { type Sql, sql } from '../sql/tag.js';
import { failedRow, failedRowsFrom, withPlaces } from './places.js';

/** The failing rows of a check. Neither part is read unless it is wanted. */
export interface Evidence {
  sample(limit: number): Promise<Finding | undefined>;
  all(): RowStream | Promise<RowStream>;
  failing?: FailingRows;
}

/** The canonical text of every column, named `dq_text0` and so on. */
export function wholeRow(table: Table): { list: Sql; names: Sql[] } {
  return sql.numbered(
    'dq_text',
    table.columns.map((column) => textOf(table, column)),
  );
}

/** `from` is `FROM …`, and `texts` has one expression for each of the table's columns. */
export function streamRows(table: Table, texts: Sql, from: Sql): RowStream {
  const lines = table.database.export(sql`SELECT 1 AS dq_row, ${texts} ${from}`);
  const hidden = table.columns.filter(({ redacted }) => redacted).map(({ name }) => name);
  return maskRows({ columns: table.columns.map(({ name }) => name), lines }, (name) => hidden.includes(name));
}

/** The table's columns as checks read them, under their own names, for a query that people run. */
export function namedColumns({ columns, database: { dialect } }: Table): { list: Sql; names: Sql } {
  const named = ({ name, sql: value }: Column): Sql =>
    value.render(dialect) === dialect.quote(name) ? value : sql`${value} AS ${sql.id(name)}`;
  return { list: sql.join(columns.map(named)), names: sql.join(columns.map(({ name }) => sql.id(name))) };
}

/** The `total` rows that meet `filter`. A sample marks the columns that it is `about`. */
export function rowsWhere(
  table: Table,
  filter: Sql,
  about: Column[],
  total: number,
  title = 'Failing rows',
): Evidence {
  return {
    sample: async (limit) => ({
      id: 'failing_rows',
      title,
      total,
      row_values: true,
      ...(await sampleLocatedRows(table, filter, about, limit)),
    }),
    all: () => withPlaces(table, streamRows(table, failedRow(table).list, failedRowsFrom(table, filter))),
    failing: {
      // Each of thousands of groups has one, so it is written only when it is wanted.
      query: {
        render: (syntax) => sql`SELECT ${namedColumns(table).list}\n${table.rows(filter)}`.render(syntax),
      },
      where: { table, filter, about },
    },
  };
}

export const hasFailingRows = ({ tally, failing }: Outcome): boolean =>
  tally ? tally.failed > 0 : Boolean(failing);

/** Writes the failing rows if the user asked for them, and samples them for a check that `fails`. */
export async function gatherEvidence(
  evidence: Evidence,
  fails: boolean,
  context: CheckContext,
): Promise<Finding[]> {
  const { samples, saveFailedRows } = context;
  if (saveFailedRows) await saveFailedRows(await evidence.all(), evidence.failing);
  const finding = fails && samples ? await evidence.sample(samples) : undefined;
  return finding ? [finding] : [];
}
