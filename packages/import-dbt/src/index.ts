import { DqError, type SuiteInput } from '@dq/core';
import { type CheckInput, notChecked } from '@dq/core/host';
import { groupBy, literally } from '@dq/core/support';
import { contractChecks } from './contracts.js';
import { freshnessOf } from './freshness.js';
import { frozenReasons } from './frozen.js';
import { type Node, parentsOf, tableOf } from './manifest.js';
import { type ProfileOptions, targetOf } from './profiles.js';
import { readProject } from './project.js';
import { type Context, columnGuard, subjectOf, testCheck } from './tests.js';

export interface DbtOptions extends ProfileOptions {
  /** Replaces the profile's. */
  connection?: SuiteInput['connections'][string];
}

interface Placed {
  subject: Node | undefined;
  /** Set where the check is on a query, and not on its subject's table. */
  query?: string;
  check: CheckInput;
}

function placeChecks(context: Context): Placed[] {
  const { manifest } = context;
  const nodes = Object.values(manifest.nodes);
  const tests = nodes
    .filter(({ resource_type }) => resource_type === 'test')
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return [
    ...nodes.flatMap((subject) => contractChecks(subject, context).map((check) => ({ subject, check }))),
    ...Object.values(manifest.sources).flatMap((subject) => {
      const {
        checks,
        query = context.tableOf(subject) ? undefined : `SELECT * FROM ${subject.relation_name}`,
      } = freshnessOf(subject);
      return checks.map((check) => ({ subject, query, check }));
    }),
    ...tests.flatMap((test) => {
      const subject = subjectOf(test, manifest);
      const guard = columnGuard(test);
      const guards = guard
        ? parentsOf(manifest, test).map((table) => ({ subject: table, check: guard }))
        : [];
      return [{ subject, check: testCheck(test, subject, context) }, ...guards];
    }),
    ...Object.values(manifest.unit_tests).map((test) => ({
      subject: parentsOf(manifest, test)[0],
      check: notChecked(test.name, "a unit test runs a model's code on fixtures, and not on data"),
    })),
  ];
}

/** A test's SQL needs no table, but its entry in a suite does. */
const noTable = 'SELECT 1 AS dq_none';

function tablesOf(placed: Placed[], context: Context): NonNullable<SuiteInput['tables']> {
  const groups = groupBy(placed, ({ subject, query }) => JSON.stringify([subject?.unique_id, query]));
  const tables = [...groups.values()].map((group) => {
    const { subject, query } = group[0] ?? {};
    const table = subject && context.tableOf(subject);
    return {
      table: table ?? subject?.name ?? 'tests',
      query: query ?? (table ? undefined : noTable),
      tags: subject?.tags.length ? subject.tags : undefined,
      checks: group.map(({ check }) => check),
    };
  });
  return tables.sort((a, b) => (a.table < b.table ? -1 : 1));
}

export interface Imported {
  suite: SuiteInput;
  manifestFile: string;
  /** The profile's keys that the connection leaves out, and that may matter. */
  leftOut: string[];
}

/**
 * The suite with the verdicts of `dbt test` and `dbt source freshness`, and with the models' contracts.
 *
 * @example const { suite } = await suiteOfProject('analytics', { target: 'prod' });
 */
export async function suiteOfProject(path: string, options: DbtOptions = {}): Promise<Imported> {
  const project = await readProject(path, options.env ?? process.env);
  const { manifest, manifestFile } = project;
  const { connection, database, leftOut } =
    options.connection === undefined
      ? await targetOf(project, options)
      : { connection: options.connection, database: undefined, leftOut: [] };
  const ownMacros = Object.values(manifest.macros).filter(
    ({ package_name }) => package_name === manifest.metadata.project_name,
  );
  const context: Context = {
    manifest,
    tableOf: (node) => tableOf(node, database),
    ownMacros: ownMacros.map(({ name }) => name),
    whyFrozen: frozenReasons(manifest),
  };
  const placed = placeChecks(context);
  if (placed.every(({ check }) => check.type === 'not_checked')) {
    const reason = placed[0] ? `: ${placed[0].check.rule}: ${placed[0].check.reason}` : '';
    throw new DqError(`${manifestFile} has no test, freshness or contract that dq can run${reason}.`);
  }
  // dbt's tests pass where there is nothing to check.
  return {
    suite: {
      connections: { dbt: connection },
      on_empty: 'pass',
      tables: literally(tablesOf(placed, context)),
    },
    manifestFile,
    leftOut,
  };
}
