import type { Outcome } from '../contracts/check.js';
import type { Finding, Result } from '../contracts/result.js';
import { listNames, type ScopeNote } from '../contracts/scope.js';
import type { Table } from '../contracts/table.js';
import type { SuiteCheck, SuiteTable } from '../suite/types.js';
import { findByName } from '../support/nearest.js';
import { toJson } from '../support/text.js';
import { maskCell } from './mask.js';
import { messageWithoutValues } from './texts.js';

const redactedNames = (tables: Table[]): string[] => [
  ...new Set(
    tables.flatMap(({ columns }) => columns.flatMap(({ name, redacted }) => (redacted ? name : []))),
  ),
];

/** All that the user wrote of a check, in lower case. */
const writtenText = ({ options, condition }: SuiteCheck): string =>
  toJson([options, condition])
    .replace(/\\(["\\])/g, '$1')
    .toLowerCase();

/** The message of a check's error. It may still quote the names of tables and columns. */
export function redactError(error: unknown, entry: SuiteTable, check: SuiteCheck, tables: Table[]): string {
  const written = [writtenText(check), JSON.stringify([entry.query, entry.where, check.target])].join(' ');
  const names = tables.flatMap((table) => [table, ...table.columns]).map(({ name }) => name);
  return messageWithoutValues(error, written, names);
}

export const mayEmit = ({ check }: SuiteCheck, tables: Table[]): boolean =>
  check.redacts === true || redactedNames(tables).length === 0;

/** A check that names no columns may read any. */
function mayRead(check: SuiteCheck, names: string[]): boolean {
  if (check.columns.length === 0) return true;
  const written = writtenText(check);
  const words = new Set(written.split(/[^\p{L}\p{N}_]+/u));
  return names
    .map((name) => name.toLowerCase())
    .some((name) => (/^[\p{L}\p{N}_]+$/u.test(name) ? words.has(name) : written.includes(name)));
}

/** Whether to hide what a check lists under a heading. One that is no column's name might stand over anything. */
export function hidesHeading(check: SuiteCheck, tables: Table[]): (heading: string) => boolean {
  const names = redactedNames(tables);
  if (names.length === 0 || check.check.redacts) return () => false;
  const reads = mayRead(check, names);
  return (heading) => {
    const columns = tables.flatMap((table) => findByName(table.columns, heading, ({ name }) => name) ?? []);
    return columns.length ? columns.some(({ redacted }) => redacted) : reads;
  };
}

function maskFinding(finding: Finding, hides: (heading: string) => boolean, names: string[]): Finding {
  if (finding.row_values === false) return finding;
  const hidden = finding.columns.map(
    (heading, i) =>
      hides(heading) && (!['count', 'place'].includes(finding.kinds?.[i] ?? '') || names.includes(heading)),
  );
  const rows = finding.rows.map((row) => row.map((cell, i) => (hidden[i] === false ? cell : maskCell(cell))));
  return { ...finding, rows, histograms: undefined };
}

/** What may be shown of an outcome. Of a check that does not say that it `redacts`, that is what is proved clean. */
export function redactOutcome(outcome: Outcome, check: SuiteCheck, tables: Table[]): Outcome {
  const names = redactedNames(tables);
  if (names.length === 0) return outcome;
  const note: ScopeNote = { kind: 'reading', text: `values redacted: ${listNames(names)}` };
  const scope = [...(outcome.scope ?? []), note];
  if (check.check.redacts) return { ...outcome, scope };
  const hides = hidesHeading(check, tables);
  const findings = outcome.findings?.map((finding) => maskFinding(finding, hides, names));
  // Outputs may hold whole rows.
  // A query for failing rows may hold a limit that was worked out from the values.
  const failing = mayRead(check, names) ? undefined : outcome.failing;
  const masked = { ...outcome, scope, findings, failing, outputs: [] };
  // A check with a tally measures a share of rows, and one that found no rows has no value to tell.
  if (outcome.tally || outcome.empty || !mayRead(check, names)) return masked;
  const verdict = { pass: 'passed', warn: 'gave a warning', fail: 'failed', skipped: 'was skipped' };
  const message = `The check ${verdict[outcome.status]}. Its measure is redacted.`;
  return { ...masked, message, measure: null, threshold: null, details: {} };
}

/** An earlier run may have redacted less, so its rows and statements are dropped. */
export const withoutRows = (result: Result): Result => ({
  ...result,
  findings: result.findings.filter(({ row_values }) => row_values === false),
  outputs: [],
  statements: [],
  sql: [],
});
