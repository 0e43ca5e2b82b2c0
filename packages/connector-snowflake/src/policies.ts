import { type Cell, type Dialect, type Session, type Sql, sql, type TableName } from '@dq/core';
import { type Policies, queryOn } from '@dq/core/connector';
import { present } from '@dq/core/support';
import { StatementError } from './errors.js';

/** These columns of a statement's rows, or no rows if the role may not run it. */
export async function readIfAllowed(
  session: Session,
  dialect: Dialect,
  statement: Sql,
  wanted: string[],
  signal: AbortSignal,
): Promise<Cell[][]> {
  try {
    const { columns, rows } = await queryOn(session, dialect)(statement, signal);
    return rows.map((row) => wanted.map((name) => row[columns.indexOf(name)] ?? null));
  } catch (error) {
    if (error instanceof StatementError) return [];
    throw error;
  }
}

/** A projection policy may show a column as NULL. The other two merge small groups, or add noise. */
const hidesValues = ['MASKING_POLICY', 'PROJECTION_POLICY'];
const hidesRows = ['ROW_ACCESS_POLICY', 'AGGREGATION_POLICY', 'PRIVACY_POLICY'];

/** A plan shows row access policies to any role that may read, and beneath a view or a query too. */
export async function readPlan(
  session: Session,
  dialect: Dialect,
  from: Sql,
  isTable: boolean,
  signal: AbortSignal,
): Promise<Policies> {
  const explain = sql`EXPLAIN USING TABULAR SELECT * FROM ${from}`;
  const steps = await readIfAllowed(session, dialect, explain, ['operation', 'objects'], signal);
  const isOpaque = steps.length === 0 || steps.some(([operation]) => operation === 'SecureView');
  return {
    masked: [],
    filtersRows: steps.some(([, objects]) => objects?.includes('(+ RowAccessPolicy)')),
    unchecked: [...(isOpaque ? ['row policies'] : []), ...(isTable ? [] : ['masks beneath a view or query'])],
  };
}

/** `POLICY_REFERENCES` tells only a role that owns the table or may apply the policy, so two more are asked. */
export async function readPolicies(
  session: Session,
  dialect: Dialect,
  name: TableName,
  isView: boolean,
  signal: AbortSignal,
): Promise<Policies> {
  const table = sql.id(...name);
  const references = sql`SELECT POLICY_KIND, REF_COLUMN_NAME FROM TABLE(${sql.id(present(name[0]))}.INFORMATION_SCHEMA.POLICY_REFERENCES(
    REF_ENTITY_NAME => ${table.render(dialect)}, REF_ENTITY_DOMAIN => ${isView ? 'view' : 'table'}))`;
  const [columns, policies, plan] = await Promise.all([
    readIfAllowed(session, dialect, sql`DESCRIBE TABLE ${table}`, ['policy name', 'name'], signal),
    readIfAllowed(session, dialect, references, ['POLICY_KIND', 'REF_COLUMN_NAME'], signal),
    readPlan(session, dialect, table, !isView, signal),
  ]);
  const masks = [
    ...columns.filter(([policy]) => policy),
    ...policies.filter(([kind]) => hidesValues.includes(String(kind))),
  ];
  return {
    masked: [...new Set(masks.flatMap(([, column]) => column ?? []))],
    filtersRows: plan.filtersRows || policies.some(([kind]) => hidesRows.includes(String(kind))),
    // Every table has a column, so no rows mean that `DESCRIBE` was refused.
    unchecked: [...(columns.length === 0 ? ['masks'] : []), ...(plan.unchecked ?? [])],
  };
}
