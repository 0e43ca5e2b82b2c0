import type { ColumnFill, ForeignKey, Index, Table } from '@dq/core';
import type { ColumnLimits } from '@dq/core/connector';
import { parseTableName } from '@dq/core/support';

export interface ColumnRules extends ColumnLimits {
  /** What gives the column a value when a load has none for it. A `generated` column takes no other. */
  filledBy?: ColumnFill['kind'];
}

export interface KeyRule {
  /** With a `prefix`, only so many characters or bytes count. */
  columns: { name: string; prefix?: number }[];
  nullsCollide?: boolean;
}

/** What a table demands of its rows, besides their types. */
export interface Rules {
  columns: Map<string, ColumnRules>;
  /** The primary key is among them. */
  keys: KeyRule[];
  foreignKeys: ForeignKey[];
  /** Those that dq does not evaluate. */
  otherRules: string[];
}

/** Gives nothing for a partial index, or one on an expression. */
function keyOf({ columns, database }: Table, { parts, where, nullsCollide }: Index): KeyRule | undefined {
  const named = parts.flatMap(({ column, expression, prefix }) =>
    columns
      .filter(
        ({ name }) => [column, expression].includes(name) || expression === database.dialect.quote(name),
      )
      .map(({ name }) => ({ name, prefix })),
  );
  return where === undefined && named.length === parts.length ? { columns: named, nullsCollide } : undefined;
}

/** Gives nothing where the connector or the account cannot tell them. */
export async function readRules(table: Table): Promise<Rules | undefined> {
  const { database, name } = table;
  const { structure, dialect } = database;
  if (!dialect.limits) return undefined;
  const statements = dialect.limits.statements(parseTableName(table.from.render(dialect)));
  const [answers, indexes, foreignKeys, fills] = await Promise.all([
    Promise.all(statements.map((statement) => database.query(statement))),
    structure?.read('indexes', name) ?? [],
    structure?.read('foreignKeys', name) ?? [],
    structure?.read('fills', name) ?? [],
  ]);
  if (indexes === 'hidden' || foreignKeys === 'hidden' || fills === 'hidden') return undefined;

  const { columns, otherRules } = dialect.limits.read(answers, table.columns);
  const fillers = new Map(fills.map(({ column, kind }) => [column, kind]));
  const keys = indexes
    .filter(({ kind }) => kind === 'primary' || kind === 'unique')
    .map((index) => keyOf(table, index));
  return {
    columns: new Map(
      [...columns].map(([column, own]) => [
        column,
        { ...own, filledBy: fillers.get(column) ?? (own.hasDefault ? 'default' : undefined) },
      ]),
    ),
    keys: keys.filter((key) => key !== undefined),
    foreignKeys,
    otherRules: [...otherRules, ...(keys.includes(undefined) ? ['partial and expression indexes'] : [])],
  };
}
