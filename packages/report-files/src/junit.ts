import { type Result, type Run, summarise } from '@dq/core';
import { groupBy } from '@dq/core/support';
import { cappedCount, describeOrigin, describeScope, inert, tableLabel } from '@dq/presentation';
import { renderTable } from '@dq/report-terminal';
import { XMLBuilder } from 'fast-xml-parser';

type TestCase = Pick<
  Result,
  | 'check'
  | 'name'
  | 'description'
  | 'table'
  | 'target'
  | 'qualifier'
  | 'scope'
  | 'status'
  | 'message'
  | 'findings'
>;

const display = { colour: false, width: 160, verbose: true };

function evidenceOf(result: TestCase): string {
  const { description, message, findings } = result;
  const scope = describeScope(result);
  const tables = findings.map((finding) => {
    const capped = cappedCount(finding);
    return [inert(finding.title) + (capped && ` (${capped})`), ...renderTable(finding, display)].join('\n');
  });
  return [
    ...[description ?? '', message, scope && `Scope: ${scope}`].filter(Boolean).map(inert),
    ...tables,
  ].join('\n\n');
}

/** JUnit has no warnings. Unless they count as failures, one is a test that passes and says why it warns. */
function outcomeOf(result: TestCase): object {
  const message = { '@message': inert(result.message) };
  const fault = { ...message, '@type': inert(result.check), '#text': evidenceOf(result) };
  return {
    fail: { failure: fault },
    error: { error: fault },
    skipped: { skipped: message },
    warn: { 'system-out': `Warning: ${fault['#text']}` },
    pass: { 'system-out': fault['#text'] },
  }[result.status];
}

function countsOf(results: TestCase[]): Record<string, number> {
  const { fail, error } = summarise(results);
  return { '@tests': results.length, '@failures': fail, '@errors': error };
}

function scopeProperties({ scope }: Run): [string, string][] {
  const notes = scope.notes.filter(({ tables }) => tables.length === 0).map(({ text }) => text);
  const text = [...scope.connections.map(describeOrigin), ...notes].join('; ');
  return text ? [['scope', text]] : [];
}

function suiteOf(table: string, results: TestCase[], run: Run): object {
  // CI servers fold tests of one name into one, which could hide a failure behind a pass.
  const copies = new Map<string, number>();
  const testcase = results.map((result) => {
    const copy = (copies.get(result.name) ?? 0) + 1;
    copies.set(result.name, copy);
    const name = inert(result.name) + (copy > 1 ? ` #${copy}` : '');
    return { '@name': name, '@classname': table, '@time': 0, ...outcomeOf(result) };
  });
  const property = [...Object.entries(run.labels), ...scopeProperties(run)].map(([name, value]) => ({
    '@name': inert(name),
    '@value': inert(value),
  }));
  return {
    '@name': table,
    ...countsOf(results),
    // Jenkins's schema allows this on a suite, and not on the root.
    '@skipped': summarise(results).skipped,
    '@timestamp': run.started_at.slice(0, 19),
    ...(property.length > 0 && { properties: { property } }),
    testcase,
  };
}

/** An empty list of tests would show as green. */
const nothingChecked: TestCase = {
  check: 'dq',
  name: 'run',
  table: 'dq',
  status: 'error',
  message: 'Nothing was checked.',
  findings: [],
  scope: { connections: [], task_ts: '', notes: [] },
};

/** A test suite per table, and a test case per result. */
export function renderJunit(run: Run): string {
  const counted = (result: Result): Result =>
    run.fail_on && result.status === 'warn' ? { ...result, status: 'fail' } : result;
  const results = run.results.length ? run.results.map(counted) : [nothingChecked];
  const tables = groupBy<TestCase, string>(results, (result) => inert(tableLabel(result)));
  const builder = new XMLBuilder({
    format: true,
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  return builder.build({
    '?xml': { '@version': '1.0', '@encoding': 'UTF-8' },
    testsuites: {
      '@name': 'dq',
      ...countsOf(results),
      '@time': (Date.parse(run.ended_at) - Date.parse(run.started_at)) / 1000,
      testsuite: [...tables].map(([table, own]) => suiteOf(table, own, run)),
    },
  });
}
