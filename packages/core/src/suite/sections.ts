import type { z } from 'zod';
import type { ScopeNote } from '../contracts/scope.js';
import { openMatches } from '../history/matches.js';
import type { Match } from '../history/records.js';
import { withDatabases } from '../run/connected.js';
import type { Databases } from '../run/databases.js';
import type { Moment } from '../run/placeholders.js';
import { DqError, messageOf } from '../support/errors.js';
import { redactedError } from '../support/secrets.js';
import type { Limits } from '../support/timeout.js';
import { type TableEntry, tableEntry } from './entries.js';
import { hasPatterns, resolvePatterns } from './patterns.js';
import { createProblems, type Path, type Problems } from './problems.js';
import { suiteSchema, tableSchema } from './schema.js';
import type { Suite, SuiteTable } from './types.js';
import { undated } from './undated.js';

export interface Expansion {
  /** As a user would write them. The checks of one that has a `failure` end in that error. */
  tables: { written: z.input<typeof tableSchema>; failure?: Error }[];
  scope: ScopeNote[];
  /** Joins the suite's own `redact`. */
  redact?: string[];
}

export interface SectionContext {
  suite: Suite;
  databases: Databases;
  /** Makes a new list of mistakes. Paths start at the top of the suite. */
  newProblems(): Problems;
}

/** A top-level key that a host adds to suites. It stands for tables, which are worked out before each run. */
export interface Section<Written = unknown> {
  schema: z.ZodType<unknown, Written>;
  /** Gets the key's value as it is written, once `schema` has accepted it. */
  expand(written: Written, context: SectionContext): Promise<Expansion>;
}

/** By key. Each loads only for a suite that has its key. */
export type Sections = Record<string, () => Promise<Section>>;

type Written = z.infer<typeof suiteSchema>;
type Found = { section: Section; value: unknown }[];

/** Validates a suite's own keys, and those of its host. */
export async function parseKeys(
  input: unknown,
  sections: Sections,
  problems: Problems,
): Promise<{ suite?: Written; found: Found }> {
  const found: Found = [];
  const isMapping = typeof input === 'object' && input !== null && !Array.isArray(input);
  const entries = isMapping ? Object.entries(input) : [];
  for (const [key, load] of Object.entries(sections)) {
    const value = entries.find(([name]) => name === key)?.[1];
    if (value === undefined) continue;
    const section = await load();
    problems.parse(section.schema, value, [key]);
    found.push({ section, value });
  }
  const own = isMapping
    ? Object.fromEntries(entries.filter(([key]) => !Object.hasOwn(sections, key)))
    : input;
  return { suite: problems.parse(suiteSchema, own, [], Object.keys(sections)), found };
}

interface Parsing {
  /** The suite's own tables. */
  entries: TableEntry[];
  moment: Moment;
  locate?(path: Path): string;
  parseTables(entries: TableEntry[], problems: Problems): Promise<SuiteTable[]>;
}

/** The suite, with an `expand` if it has sections or patterns. */
export function withExpansion(suite: Suite, found: Found, parsing: Parsing): Suite {
  const { entries, moment, locate, parseTables } = parsing;
  if (found.length === 0 && !entries.some(hasPatterns)) return suite;
  const newProblems = (): Problems => createProblems(locate);
  const [onlyConnection = ''] = suite.connections.keys();
  const expand = async (limits: Limits): Promise<Suite> => {
    const unlisted: ScopeNote[] = [];
    const matches: Match[] = [];
    const [own, expansions] = await withDatabases(suite, limits, (databases) => {
      const resolving = {
        connect: ({ written }: TableEntry) => databases.get(written.connection ?? onlyConnection),
        failureOf: (cause: unknown) => new DqError(messageOf(cause), { cause }),
        moment,
        scope: unlisted,
        matches,
        recall: openMatches(suite, databases, moment.taskTs),
        steady: suite.taskTs ? undated : String,
      };
      return Promise.all([
        Promise.all(entries.map((entry) => resolvePatterns(entry, resolving))).then((all) => all.flat()),
        Promise.all(
          found.map(({ section, value }) => section.expand(value, { suite, databases, newProblems })),
        ),
      ]);
    });
    const added = expansions.flatMap(({ tables }) => tables);
    const problems = added.length ? createProblems() : newProblems();
    const context = { rules: {}, problems, fill: String };
    const parsed = added.flatMap(({ written }, i) => {
      const table = problems.parse(tableSchema, written, []);
      return table ? tableEntry(table, ['tables', entries.length + i], context) : [];
    });
    const tables = await parseTables([...own, ...parsed], problems);
    const error = problems.error();
    if (error) throw redactedError(error, suite.secrets);
    const leftOut = new Map(unlisted.map((note) => [note.text, note]));
    return {
      ...suite,
      tables: tables.map((table, i) => ({ ...table, ...added[i - own.length] })),
      matches,
      redact: [suite, ...expansions].flatMap(({ redact = [] }) => redact),
      scope: [...suite.scope, ...leftOut.values(), ...expansions.flatMap(({ scope }) => scope)],
    };
  };
  return { ...suite, expand };
}

/** Works out the tables that a suite's sections and patterns stand for now. A host calls it before it selects or runs checks. */
export async function expandSuite(suite: Suite, { signal, timeout = suite.timeout }: Limits): Promise<Suite> {
  return suite.expand ? suite.expand({ signal, timeout }) : suite;
}
