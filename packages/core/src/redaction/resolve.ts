import type { Table } from '../contracts/table.js';
import { reachedMember } from '../members/names.js';
import { withDatabases } from '../run/connected.js';
import type { Databases } from '../run/databases.js';
import { type Moment, openFilled } from '../run/placeholders.js';
import { openTarget } from '../run/target.js';
import { lexiconOf } from '../sql/lexicon.js';
import { tokenize, unquote } from '../sql/tokens.js';
import { GoneError } from '../suite/gone.js';
import type { Suite, SuiteSide, SuiteTable } from '../suite/types.js';
import { DqError } from '../support/errors.js';
import { suggest } from '../support/nearest.js';
import type { Limits } from '../support/timeout.js';
import { type RedactRule, ruleCovers } from './names.js';
import { messageWithoutValues } from './texts.js';
import { traceQuery } from './trace.js';

/** The names that a rule can match in one table. A query has no `table`, and every name in its text counts. */
interface Names {
  table?: string;
  columns: string[];
  /** The members that rules name, each with the column that holds it. */
  members?: Map<string, string>;
}

function namesOf(table: Table, query?: string): Names {
  const columns = table.columns.map(({ name }) => name);
  if (query === undefined) return { table: table.name, columns };
  const words = tokenize(query, lexiconOf(table.database.dialect))
    .filter(({ kind }) => kind === 'word' || kind === 'name')
    .map(unquote);
  return { columns: [...columns, ...words] };
}

/** A rule may start with a table's name, as in `users.profile.email`. */
async function membersOf(table: Table, written: string[]): Promise<Map<string, string>> {
  const names = written.flatMap((text) => text.split('.').map((_, i, parts) => parts.slice(i).join('.')));
  const deep = await table.reach(names);
  const members = new Map<string, string>();
  for (const name of names) {
    const parent = reachedMember(deep, name)?.memberOf;
    if (parent) members.set(name, parent);
  }
  return members;
}

/** A column shows all its members, so a rule for one of them hides the column. */
function withParents(rule: RedactRule, tables: Described[]): RedactRule[] {
  const members = tables.flatMap(({ found }) => found).flatMap(({ members = [] }) => [...members]);
  const parents = members
    .filter(([name]) => `.${rule.written}`.endsWith(`.${name}`))
    .map(([name, parent]) => rule.written.slice(0, -name.length) + parent);
  return [rule, ...[...new Set(parents)].map((written) => ({ ...rule, written }))];
}

const isMatched = (rule: RedactRule, found: Names[]): boolean =>
  found.some(({ table, columns, members }) =>
    [...columns, ...(members?.keys() ?? [])].some((column) => ruleCovers(rule, column, table)),
  );

/** Throws if a rule matches nothing, since a mistyped name would let its column be shown. */
function requireMatches(rules: RedactRule[], tables: Described[]): void {
  const found = tables.flatMap((each) => each.found);
  const rule = rules.find((each) => !isMatched(each, found));
  if (!rule) return;
  const names = found.flatMap(({ table, columns }) =>
    columns.map((column) => (table && rule.written.includes('.') ? `${table}.${column}` : column)),
  );
  const hint = suggest(rule.written, [...new Set(names)]);
  const failure = tables.find((each) => each.failure)?.failure;
  const unseen = failure ? ` A table could not be opened: ${messageWithoutValues(failure)}` : '';
  throw new DqError(`redact names ${rule.written}, which matches no column.${hint}${unseen}`);
}

interface Described {
  found: Names[];
  failure?: unknown;
}

async function describe(
  entry: SuiteTable,
  databases: Databases,
  moment: Moment,
  written: string[],
): Promise<Described> {
  const described: Described = { found: [] };
  async function add(side: SuiteSide, open: () => Promise<Table>): Promise<Table | undefined> {
    try {
      const table = await open();
      described.found.push({ ...namesOf(table, side.query), members: await membersOf(table, written) });
      return table;
    } catch (error) {
      described.failure ??= error;
      return undefined;
    }
  }
  const source = await add(entry, async () =>
    openFilled(await databases.get(entry.connection), { ...entry, where: [] }, moment),
  );
  const targets = entry.checks.flatMap(({ target }) => target ?? []);
  if (source)
    await Promise.all(
      targets.map((side) => add(side, () => openTarget({ ...side, where: [] }, source, databases, moment))),
    );
  return described;
}

/** The rules that stand under each table. */
async function resolveTables(
  suite: Suite,
  databases: Databases,
  moment: Moment,
  ofRun: string[] = [],
): Promise<(Described & { entry: SuiteTable; rules: RedactRule[] })[]> {
  return Promise.all(
    suite.tables.map(async (entry) => {
      const names = [...ofRun, ...(suite.redact ?? []), ...(entry.redact ?? [])];
      const described = await describe(entry, databases, moment, names);
      const tables = described.found.flatMap(({ table }) => table ?? []);
      const rules = (entry.redact ?? []).map((written) => ({ written, tables }));
      return { ...described, entry, rules };
    }),
  );
}

const anywhere = (names: string[] = []): RedactRule[] => names.map((written) => ({ written }));

export interface Redaction {
  rules: RedactRule[];
  /**
   * Set where no table could be opened, with each one's error. The names could not be checked, so the run must not try
   * these tables again. It still has results, for its reports and alerts.
   */
  unopened?: Map<SuiteTable, unknown>;
}

/** The rules of each suite, with those of the whole run. It looks the tables up, so that a typo stops the run. */
export async function resolveRedaction(
  suites: Suite[],
  { redact, ...limits }: Limits & { redact?: string[] },
  { taskTs, variables }: Moment,
): Promise<Map<Suite, Redaction>> {
  const resolved = new Map<Suite, Redaction>();
  const all: Described[] = [];
  for (const suite of suites) {
    const moment = { taskTs, variables: { ...suite.variables, ...variables } };
    const { signal, timeout = suite.timeout } = limits;
    await withDatabases(suite, { signal, timeout }, async (databases) => {
      const tables = await resolveTables(suite, databases, moment, redact);
      const rules = [...anywhere(redact), ...anywhere(suite.redact), ...tables.flatMap(({ rules }) => rules)];
      if (tables.every(({ found }) => found.length === 0)) {
        resolved.set(suite, {
          rules,
          unopened: new Map(tables.map(({ entry, failure }) => [entry, failure])),
        });
        return;
      }
      for (const table of tables)
        if (!(table.entry.failure instanceof GoneError)) requireMatches(table.rules, [table]);
      requireMatches(anywhere(suite.redact), tables);
      all.push(...tables);
      resolved.set(suite, { rules: rules.flatMap((rule) => withParents(rule, tables)) });
    });
  }
  if (all.length > 0) requireMatches(anywhere(redact), all);
  return resolved;
}

/** For a query that is opened outside a run: whether to hide each of its columns. */
export function redactedInQuery(table: Table, query: string, redact: string[]): boolean[] {
  const rules = anywhere(redact);
  requireMatches(rules, [{ found: [namesOf(table, query)] }]);
  const names = table.columns.map(({ name }) => name);
  const covers = (name: string): boolean => rules.some((rule) => ruleCovers(rule, name));
  return traceQuery(query, names, lexiconOf(table.database.dialect), covers);
}
