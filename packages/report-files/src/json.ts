import { defineReporter, type Result, type Run, z } from '@dq/core';

function toEntry(result: Result): object {
  const { check, name, table, columns, status, measure, threshold, message, details } = result;
  const { connection, target = null, qualifier, tags, owner, scope } = result;
  const findings = result.findings.map(({ title, columns, rows, total, marks }) => ({
    title,
    columns,
    rows,
    total,
    marks,
  }));
  return {
    check,
    name,
    table,
    columns,
    status,
    measure,
    threshold,
    message,
    details,
    findings,
    connection,
    target,
    qualifier,
    tags,
    owner,
    group_by: result.group_by,
    // A group's id is a digest of values that may be redacted.
    groups: result.groups?.map(({ id: _id, trend: _trend, ...group }) => group),
    failing_rows_sql: result.failing_rows_sql,
    scope,
  };
}

/** The fields of format 1, in their documented order. */
function toDocument({
  id,
  started_at,
  ended_at,
  labels,
  fail_on,
  summary,
  results,
  scope,
  splits,
}: Run): object {
  return {
    format: 1,
    run: { id, started_at, ended_at, labels, fail_on },
    summary,
    results: results.map(toEntry),
    scope,
    splits,
  };
}

export const json = defineReporter({
  type: 'json',
  aliases: ['.json'],
  description: 'The whole run as JSON, for programs',
  options: z.strictObject({}),
  render: (run) => `${JSON.stringify(toDocument(run), null, 2)}\n`,
});
