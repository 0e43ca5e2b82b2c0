import {
  type CheckContext,
  type Column,
  countRows,
  type Dialect,
  DqError,
  defineCheck,
  fields,
  type Outcome,
  type Reader,
  type Sql,
  sql,
  type Table,
  type Task,
  task,
  textOf,
  z,
} from '@dq/core';
import {
  checkWarnThreshold,
  type Evidence,
  failedRow,
  failedRowsFrom,
  judgeShare,
  namedColumns,
  wholeRowOptions,
  withPlaces,
} from '@dq/core/check';
import { findByName, linkedController } from '@dq/core/support';
import {
  type Both,
  both,
  defaultLeniencies,
  equalityFunctions,
  normalForm,
  pairNeeds,
  type Side,
  sides,
} from '@dq/equality';
import { equalityOption, isLeftToEngine } from '../common/equality.js';
import { type KeyPair, pairKeys } from '../common/key-pairs.js';
import { allPresent, countComplete, countedValues } from '../common/keys.js';

interface Reference {
  tables: Both<Table>;
  pairs: KeyPair[];
  columns: Column[];
  strict: boolean;
  judge(counts: { rows: number; nulls: number; orphans: number }, evidence: Evidence): Promise<Outcome>;
}

/** `FROM …`: the rows that are whole and have no parent, with `cells`. `withNulls` adds those that are not whole. */
type Orphans = (cells: Sql[], withNulls?: boolean) => Sql;

const numbered = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, i) => prefix + i);

/** `children` takes more cells to select. A cell that does not parse is whole, and its key is NULL, so it has no parent. */
function orphansOf(
  children: (cells: Sql[], withNulls?: boolean) => Sql,
  parents: Sql,
  width: number,
): Orphans {
  const equal = numbered('dq_key', width).map((key) => sql.raw(`dq_parents.${key} = dq_children.${key}`));
  const alone = sql`NOT EXISTS (SELECT 1 FROM (${parents}) dq_parents WHERE ${sql.and(equal)})`;
  return (cells, withNulls) => sql`FROM (${children(cells, withNulls)}) dq_children WHERE ${alone}`;
}

/** A side's keys in these forms, and whether a row has every part of its key. */
function selectKeys(
  { tables, columns }: Reference,
  side: Side,
  forms: Both<Sql>[],
  cells: Sql[] = [],
  filters: Sql[] = [],
): Sql {
  const keys = sql.numbered(
    'dq_key',
    forms.map((form) => form[side]),
  ).list;
  const whole = side === 'source' ? sql`CASE WHEN ${allPresent(columns)} THEN 1 ELSE 0 END` : sql`1`;
  return sql`SELECT ${sql.join([keys, sql`${whole} AS dq_whole`, ...cells])} ${failedRowsFrom(tables[side], ...filters)}`;
}

function shownKey({ tables, columns }: Reference): { list: Sql; names: Sql[] } {
  return sql.numbered(
    'dq_shown',
    columns.map((column) => textOf(tables.source, column)),
  );
}

function evidenceOf(reference: Reference, engine: Reader, dialect: Dialect, orphans: Orphans): Evidence {
  const { tables, columns, strict } = reference;
  return {
    async sample(limit) {
      const { list, names } = shownKey(reference);
      const key = sql.join(names);
      const commonest = sql`SELECT ${key}, ${dialect.count(sql`*`)} AS dq_total ${orphans([list])} GROUP BY ${key} ORDER BY dq_total DESC, ${key}`;
      const rows = await engine.query(dialect.limit(commonest, limit));
      return rows.length
        ? { id: 'missing_values', ...countedValues('Missing from the target', columns, 'rows', rows) }
        : undefined;
    },
    all() {
      const { list, names } = failedRow(tables.source);
      const lines = engine.export(sql`SELECT 1 AS dq_row, ${sql.join(names)} ${orphans([list], strict)}`);
      return withPlaces(tables.source, { columns: tables.source.columns.map(({ name }) => name), lines });
    },
  };
}

function inOneEngine(reference: Reference, forms: Both<Sql>[]): Task {
  const table = reference.tables.source;
  const { database } = table;
  // An engine can estimate this filter. With one on `dq_whole`, it expects few rows, and looks each up by itself.
  const children = (cells: Sql[], withNulls?: boolean): Sql =>
    selectKeys(reference, 'source', forms, cells, withNulls ? [] : [allPresent(reference.columns)]);
  const orphans = orphansOf(children, selectKeys(reference, 'target', forms), forms.length);
  const count = database.dialect.count(sql`*`);
  const named = namedColumns(table);
  const failing = { query: sql`SELECT ${named.names}\n${orphans([named.list], reference.strict)}` };
  return task({
    measures: {
      rows: countRows(table),
      present: countComplete(table, reference.columns),
      orphans: {
        table,
        query: sql`SELECT ${count} AS dq_total ${orphans([])}`,
        byGroup: ({ list, names }) =>
          sql`SELECT ${names}, ${count} AS dq_value ${orphans([list])} GROUP BY ${names}`,
      },
    },
    judge(values) {
      const rows = Number(values.rows);
      const counts = { rows, nulls: rows - Number(values.present), orphans: Number(values.orphans) };
      return reference.judge(counts, {
        ...evidenceOf(reference, database, database.dialect, orphans),
        failing,
      });
    },
  });
}

/** Exports both sides' keys and joins them in the embedded DuckDB, which spills to disk. */
function inEmbeddedEngine(reference: Reference, { signal, failedRowsFile }: CheckContext): Task {
  const { tables, pairs } = reference;
  const texts = pairs.map(({ typed }) => both((side) => textOf(tables[side], typed[side])));
  const cells = [shownKey(reference).list, ...(failedRowsFile ? [failedRow(tables.source).list] : [])];
  const statements = {
    source: selectKeys(reference, 'source', texts, cells),
    target: selectKeys(reference, 'target', texts),
  };
  const keyNames = [...numbered('dq_key', pairs.length), 'dq_whole'];
  const cellNames = [
    ...numbered('dq_shown', pairs.length),
    ...numbered('dq_text', failedRowsFile ? failedRow(tables.source).names.length : 0),
  ];
  function keys(side: Side): Sql {
    const forms = pairs.map(({ equality }, i) => normalForm(sql.raw(`dq_key${i}`), equality, side));
    return sql.numbered('dq_key', forms).list;
  }
  return {
    explain: async () =>
      sides.map((side) => ({ database: tables[side].database, statement: statements[side] })),
    async judge() {
      const { dialect, openWorkspace } = await import('@dq/connector-duckdb');
      const workspace = await openWorkspace(signal, { functions: equalityFunctions });
      try {
        const [own = null, other = null] = await allOrNone(signal, (stop) => [
          workspace.load(tables.source.database.export(statements.source, stop), [...keyNames, ...cellNames]),
          workspace.load(tables.target.database.export(statements.target, stop), keyNames),
        ]);
        const children = sql`SELECT ${keys('source')}, CAST(dq_whole AS INTEGER) AS dq_whole, ${sql.join(cellNames.map(sql.raw))} FROM ${own}`;
        const chosen = (_: Sql[], withNulls?: boolean): Sql =>
          withNulls ? children : sql`FROM (${children}) WHERE dq_whole = 1`;
        const orphans = orphansOf(chosen, sql`SELECT ${keys('target')} FROM ${other}`, pairs.length);
        const [[rows, nulls, alone] = []] = await workspace.query(
          sql`SELECT count(*), count(*) FILTER (dq_whole = 0), (SELECT count(*) ${orphans([])}) FROM (${children})`,
        );
        const counts = { rows: Number(rows), nulls: Number(nulls), orphans: Number(alone) };
        return await reference.judge(counts, evidenceOf(reference, workspace, dialect, orphans));
      } finally {
        await workspace.close();
      }
    },
  };
}

/** Waits for all the work, and stops the rest as soon as one part fails. */
async function allOrNone<T>(signal: AbortSignal, start: (stop: AbortSignal) => Promise<T>[]): Promise<T[]> {
  const controller = linkedController(signal);
  const parts = start(controller.signal);
  try {
    return await Promise.all(parts);
  } finally {
    controller.abort();
    controller.release();
    await Promise.allSettled(parts);
  }
}

/** The same for every spelling of a table's name. */
const sourceOf = ({ reference, from, database }: Table): string =>
  (reference ?? from).render(database.dialect);

function isOneTable(table: Table, target: Table): boolean {
  const isQuery = table.name === 'query';
  if (table.identity && target.identity && !isQuery) return table.identity === target.identity;
  const alike = (table.name === target.name && !isQuery) || sourceOf(table) === sourceOf(target);
  return table.database === target.database && alike;
}

const filtersOf = ({ where, database }: Table): string[] =>
  where.map((test) => test.render(database.dialect));

/** Whether the target has every row that the table has, were they one table. */
const addsNoFilter = (table: Table, target: Table): boolean =>
  filtersOf(target).every((filter) => filtersOf(table).includes(filter));

export const references = defineCheck({
  type: 'references',
  description: 'Values are found in another table, as a foreign key demands',
  compares: true,
  looksUp: true,
  options: z
    .strictObject({
      columns: fields.columns,
      target_columns: fields.columns.optional(),
      equality: equalityOption,
      ...wholeRowOptions,
    })
    .superRefine(checkWarnThreshold)
    .refine(({ columns, target_columns = columns }) => columns.length === target_columns.length, {
      path: ['target_columns'],
      message: 'Name as many target_columns as columns.',
    }),
  needs: ({ columns, target_columns = columns }, { table, target }) =>
    pairNeeds(
      columns.flatMap((name, i) => {
        const theirs = findByName(target?.columns ?? [], target_columns[i] ?? name, (column) => column.name);
        return theirs ? [{ source: table.column(name), target: theirs }] : [];
      }),
    ),
  async plan(
    { columns: names, target_columns, threshold, warn_threshold, nulls: onNull, equality },
    context,
  ) {
    const { table } = context;
    const target = await context.target();
    const hasNames = names.every((name) => findByName(target.columns, name, (column) => column.name));
    const theirs = target_columns ?? (hasNames ? names : undefined);
    if (!theirs)
      throw new DqError(
        `${target.name} has no ${names.join(', ')}. Say what to look in, with target_columns.`,
      );
    const tables = { source: table, target };
    const pairs = await Promise.all(names.map((name, i) => pairKeys(tables, name, theirs[i] ?? name)));
    const together = table.database === target.database;
    if (equality === 'engine' && !together)
      throw new DqError(
        'equality: engine needs both tables on one connection. Remove it to compare exactly.',
      );
    const isEngines = ({ stored }: KeyPair): boolean =>
      sides.every((side) => isLeftToEngine(stored[side], equality));
    const itself = isOneTable(table, target) && addsNoFilter(table, target);
    if (itself && pairs.every(({ stored }) => stored.source.name === stored.target.name)) {
      throw new DqError('A column always refers to itself. Name other target_columns, or another table.');
    }
    const strict = onNull === 'fail';
    const fault = `are not in ${target.name} (${theirs.join(', ')})`;
    const reference: Reference = {
      tables,
      pairs,
      strict,
      columns: pairs.map(({ stored }) => stored.source),
      async judge({ rows, nulls, orphans }, evidence) {
        const failed = orphans + (strict ? nulls : 0);
        const outcome = await judgeShare(
          { rows, nulls, failed, threshold, warn_threshold, onNull, fault },
          context,
          evidence,
        );
        const named = pairs
          .filter((pair) => !isEngines(pair))
          .map((pair) => ({ name: pair.stored.source.name, equality: pair.equality }));
        return { ...outcome, scope: [...(outcome.scope ?? []), ...defaultLeniencies(named)] };
      },
    };
    const forms = pairs.flatMap((pair) =>
      isEngines(pair) ? both((side) => pair.stored[side].sql) : (pair.native ?? []),
    );
    return together && forms.length === pairs.length
      ? inOneEngine(reference, forms)
      : inEmbeddedEngine(reference, context);
  },
});
