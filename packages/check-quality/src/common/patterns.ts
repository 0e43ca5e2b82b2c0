import { createReadStream } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import {
  type Cell,
  type CheckContext,
  encodeRows,
  type Outcome,
  type Sql,
  sql,
  type Task,
  task,
  textOf,
} from '@dq/core';
import {
  displayCell,
  type Evidence,
  identifyingColumns,
  judgeShare,
  onlyColumn,
  portableRegex,
  type RegexFlavour,
  type RowOptions,
  ruleTask,
  thresholdsOf,
  wholeRow,
} from '@dq/core/check';
import { createScratch, decodeRows, type Scratch } from '@dq/core/support';

/** A row passes if its text has a match of any of the patterns, or with `negated` of none. */
export interface PatternRule {
  patterns: string[];
  negated?: boolean;
  /** A cheaper test, true only where a pattern matches, that spares most rows the search. */
  shortcut?(text: Sql): Sql;
  /** Completes "3 of 10 rows …". */
  fault: string;
}

export const javascript: RegexFlavour = { end: '$', wordBoundary: '\\b', notWordBoundary: '\\B' };

function toRegExp(pattern: string): RegExp {
  // Unicode mode refuses a backslash before a character that needs none.
  const source = portableRegex(pattern, javascript).replace(/\\(.)/gs, (all, character: string) =>
    '&:-'.includes(character) ? `\\x${character.charCodeAt(0).toString(16)}` : all,
  );
  return new RegExp(source, 'u');
}

/**
 * Whether a pattern can match no characters at the start of any text, or at the end of any. An empty match
 * depends only on whether a word's character, another or none is beside it.
 */
export function matchesEverything(pattern: string): boolean {
  const { source } = toRegExp(pattern);
  return [`^(?:${source})(?<![^])`, `(?![^])(?:${source})`].some((empty) =>
    ['', 'a', ' '].every((text) => new RegExp(empty, 'u').test(text)),
  );
}

/** For a rule that the engine cannot test: streams the values, and tests their text here. */
export function streamedTask(
  rule: { passes(text: string): boolean; fault: string },
  options: RowOptions,
  context: CheckContext,
): Task {
  const { table, samples, failedRowsFile } = context;
  const { database } = table;
  const column = table.column(onlyColumn(options));
  const shown = [...new Set([...(samples ? identifyingColumns(table) : []), column.name])];
  const read = failedRowsFile ? table.columns : shown.map(table.column);
  const names = read.map(({ name }) => name);
  const statement = sql`SELECT ${wholeRow({ ...table, columns: read }).list} ${table.rows()}`;
  const at = names.indexOf(column.name);
  const strict = options.nulls === 'fail';
  const fails = (text: Cell): boolean => (text === null ? strict : !rule.passes(text));

  async function judge(scratch: Scratch): Promise<Outcome> {
    const spill = failedRowsFile && scratch.path();
    const counts = { rows: 0, nulls: 0, failed: 0 };
    const first: Cell[][] = [];
    for await (const batch of decodeRows(database.export(statement))) {
      const failing = batch.filter((row) => fails(row[at] ?? null));
      counts.rows += batch.length;
      counts.nulls += batch.filter((row) => row[at] === null).length;
      counts.failed += failing.length;
      first.push(...failing.slice(0, samples - first.length));
      if (spill) await appendFile(spill, encodeRows(failing.map((row) => ['1', ...row])));
    }
    const evidence: Evidence = {
      sample: async () => ({
        id: 'failing_rows',
        title: 'Failing rows',
        row_values: true,
        total: counts.failed,
        columns: shown,
        rows: first.map((row) =>
          shown.map((name) => displayCell(row[names.indexOf(name)] ?? null, table.column(name).type)),
        ),
        marks: first.map(() => [shown.indexOf(column.name)]),
      }),
      all: () => ({ columns: names, lines: spill ? createReadStream(spill) : Readable.from([]) }),
    };
    const limits = { ...thresholdsOf(options), onNull: options.nulls };
    return judgeShare({ ...counts, ...limits, fault: rule.fault }, context, evidence);
  }

  return task({
    explain: async () => [{ database, statement }],
    judge() {
      const scratch = createScratch();
      return judge(scratch).finally(scratch.remove);
    },
  });
}

export function patternTask(rule: PatternRule, options: RowOptions, context: CheckContext): Task {
  const { table } = context;
  const column = table.column(onlyColumn(options));
  const { regex } = table.database.dialect;
  const accepted = (pattern: string): boolean =>
    regex?.accepts?.(portableRegex(pattern, regex.flavour)) ?? true;
  if (!regex || !rule.patterns.every(accepted)) {
    const expressions = rule.patterns.map(toRegExp);
    const passes = (text: string): boolean =>
      expressions.some((each) => each.test(text)) !== Boolean(rule.negated);
    return streamedTask({ passes, fault: rule.fault }, options, context);
  }
  const text = textOf(table, column);
  const searches = rule.patterns.map((pattern) => regex.matches(text, portableRegex(pattern, regex.flavour)));
  const found = sql.or([rule.shortcut?.(text) ?? [], searches].flat());
  return ruleTask(
    { passes: rule.negated ? sql`NOT ${found}` : found, fault: rule.fault },
    column,
    options,
    context,
  );
}
