import {
  type CheckContext,
  type Column,
  defineCheck,
  exactOf,
  fields,
  type Measure,
  rowCheck,
  type Sql,
  sql,
  type Table,
  type Task,
  z,
} from '@dq/core';
import {
  checkWarnThreshold,
  duplicatesOf,
  type Evidence,
  failedRow,
  namedColumns,
  placedRows,
  type RowCounts,
  streamRows,
  type Thresholds,
  thresholdsOf,
  wholeRowOptions,
  withPlaces,
} from '@dq/core/check';
import { byValue } from '../common/by-value.js';
import { type EqualityOption, equalityOption, isLeftToEngine } from '../common/equality.js';
import { allPresent, countedValues, keyTask } from '../common/keys.js';

/** The repeats among a small file's cells, NULL aside. `DISTINCT` slows the shared scan less than a statement would. */
function surplusInScan(table: Table, [only, second]: Column[]): Measure | undefined {
  if (!table.isSmall || !only?.type.untyped || only.text || second) return undefined;
  const aggregate = (cell: Sql): Sql => sql`COUNT(${cell}) - COUNT(DISTINCT ${cell})`;
  return { table, input: exactOf(table, only), aggregate };
}

/** Without `onNull`, NULL is a value like any other. */
function duplicatesTask(
  columns: Column[],
  { equality, ...thresholds }: Thresholds & { equality?: EqualityOption },
  onNull: RowCounts['onNull'],
  context: CheckContext,
): Task {
  const { table } = context;
  const { database } = table;
  const asStored = columns.filter((column) => isLeftToEngine(column, equality));
  const duplicates = duplicatesOf(table, columns, onNull ? [allPresent(columns)] : [], asStored);
  /** `FROM …`: the rows that repeat an earlier one, with the cells of `list`. */
  const laterCopies = (list: Sql): Sql => {
    const keys = sql.join(
      columns.map((column) => (asStored.includes(column) ? column.sql : exactOf(table, column))),
    );
    const byKey = table.key ? sql.join(table.key.columns.map((name) => table.column(name).sql)) : keys;
    const order = table.files ? sql`dq_place` : byKey;
    const copy = sql`ROW_NUMBER() OVER (PARTITION BY ${keys} ORDER BY ${order})`;
    const place = onNull
      ? sql`CASE WHEN ${allPresent(columns)} THEN ${copy} ELSE ${onNull === 'fail' ? 2 : 1} END`
      : copy;
    return sql`FROM (SELECT ${list}, ${place} AS dq_copy ${placedRows(table)}) dq_copies WHERE dq_copy > 1`;
  };
  const named = namedColumns(table);
  const evidence: Evidence = {
    async sample(limit) {
      const commonest = sql`SELECT ${sql.join(duplicates.texts)}, copies ${duplicates.rows} ORDER BY copies DESC, 1`;
      const rows = await database.query(database.dialect.limit(commonest, limit));
      return rows.length
        ? { id: 'repeated_values', ...countedValues('Repeated values', columns, 'copies', rows) }
        : undefined;
    },
    all() {
      const { list, names } = failedRow(table);
      return withPlaces(table, streamRows(table, sql.join(names), laterCopies(list)));
    },
    failing: { query: sql`SELECT ${named.names}\n${laterCopies(named.list)}` },
  };
  const terms = { ...thresholds, onNull, fault: 'repeat an earlier value' };
  const inScan = onNull && surplusInScan(table, columns);
  const surplus = inScan ?? { table, query: duplicates.surplus, byGroup: duplicates.surplusByGroup };
  return keyTask(columns, surplus, terms, evidence, context);
}

export const unique = rowCheck({
  type: 'unique',
  description: 'No value appears twice in a column',
  options: { equality: equalityOption },
  rule: (column, options, context) =>
    byValue(context.table, [column], (read) =>
      duplicatesTask(read, { ...thresholdsOf(options), equality: options.equality }, options.nulls, context),
    ),
});

export const uniqueTogether = defineCheck({
  type: 'unique_together',
  description: 'No combination of values appears twice',
  options: z
    .strictObject({ columns: fields.columns, equality: equalityOption, ...wholeRowOptions })
    .omit({ nulls: true })
    .superRefine(checkWarnThreshold),
  plan: ({ columns, ...terms }, context) =>
    byValue(context.table, columns.map(context.table.column), (read) =>
      duplicatesTask(read, terms, undefined, context),
    ),
});
