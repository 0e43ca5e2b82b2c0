import { resolve } from 'node:path';
import { type Both, warmUpRows } from '@dq/check-compare';
import { DqError, type SuiteInput } from '@dq/core';
import type { Suite } from '@dq/core/host';
import { type ComparisonOptions, loadComparison, runResumably } from '@dq/database-diff';
import type { ExitCode } from '../command.js';
import type { DiffFlags } from '../commands/diff.js';
import { prepare } from '../support/execute.js';
import { log } from '../support/output.js';
import { parseBuilt } from '../support/project.js';
import { resolveSource } from '../support/sources.js';
import { limitsOf, parsePairs, timeoutOf } from '../support/values.js';

/** Splits `a=b` outside quotes. A single name stands for both sides. */
function splitPair(text: string): Both<string> {
  const [, source = text, target = source] = /^((?:"[^"]*"|[^="])+)=(.+)$/s.exec(text) ?? [];
  return { source: source.trim(), target: target.trim() };
}

function tablesOf(lists: string[]): ComparisonOptions['tables'] {
  const names = lists.flatMap((list) => list.match(/(?:"[^"]*"|[^,"]|")+/g) ?? []);
  if (names.length === 0) throw new DqError('--table needs a name.');
  return names.map((name) => {
    if (name.includes('%')) return name;
    const pair = splitPair(name);
    return pair.source === name.trim() ? pair.source : pair;
  });
}

/** Flags of one word have their option's name. */
function optionsOf({ table, map, schema, rename, calculate, out, ...flags }: DiffFlags): ComparisonOptions {
  // A saved suite may be in another folder.
  const pathOf = (path?: string): string | undefined =>
    path && flags.save !== undefined ? resolve(path) : path;
  const limits = limitsOf(flags);
  return {
    ...flags,
    tables: table && tablesOf(table),
    exclude_tables: flags.excludeTable,
    map: map?.map(splitPair),
    schema: schema === undefined ? undefined : splitPair(schema),
    source_query: flags.sourceQuery,
    target_query: flags.targetQuery,
    source_where: flags.sourceWhere,
    target_where: flags.targetWhere,
    rename: rename && parsePairs('rename', rename),
    calculated: calculate && parsePairs('calculate', calculate),
    timestamp_precision: flags.timestampPrecision,
    ignore_case: flags.ignoreCase,
    empty_is_null: flags.emptyIsNull,
    warn_threshold: flags.warnThreshold,
    on_empty: flags.onEmpty,
    zero_dates: flags.zeroDates,
    only_common: flags.onlyCommon,
    allow_new_columns: flags.allowNewColumns,
    max_workers: flags.maxWorkers,
    max_connections: limits.maxConnections,
    max_rows_per_second: limits.maxRowsPerSecond,
    out: pathOf(out),
    fix_sql: pathOf(flags.fixSql),
    keys_from: pathOf(flags.keysFrom),
    accept: pathOf(flags.accept),
    save_accepted: pathOf(flags.saveAccepted),
  };
}

const flagOfOption: Record<string, string> = {
  tables: 'table',
  exclude_tables: 'exclude-table',
  calculated: 'calculate',
};

const spell = (option: string): string => `--${flagOfOption[option] ?? option.replaceAll('_', '-')}`;

/** `onParsed` is called just before the connections are opened. */
async function compare(flags: DiffFlags, signal: AbortSignal, onParsed: () => void): Promise<ExitCode> {
  const { comparisonSuite, resolveComparison, sideLabels } = await loadComparison();
  const connections = {
    source: await resolveSource(flags.source),
    target: await resolveSource(flags.target),
  };
  const input = comparisonSuite(connections, optionsOf(flags));
  async function parseSuite(given: SuiteInput): Promise<Suite> {
    const parsed = await parseBuilt(given);
    onParsed();
    return parsed;
  }
  const host = { parseSuite, spell, signal, timeout: timeoutOf(flags) };
  const suite = await resolveComparison({ ...input, labels: flags.report && sideLabels(flags) }, host);
  // The plan holds it.
  const rest = { ...flags, redact: undefined };
  if (flags.save !== undefined)
    return (await import('../support/save.js')).saveBuilt(input, flags.save, rest);
  const { run, show } = await prepare([suite], rest);
  const resuming = { ...flags, note: log, log: flags.verbose ? log : undefined };
  return show(await runResumably(input, suite, resuming, (journal) => run({ ...journal, signal })), signal);
}

export async function diff(flags: DiffFlags, signal: AbortSignal): Promise<ExitCode> {
  const readsRows = (flags.level ?? 'rows') === 'rows' && !flags.dryRun && flags.save === undefined;
  let endWarmUp: (() => Promise<void>) | undefined;
  return compare(flags, signal, () => {
    if (readsRows) endWarmUp = warmUpRows();
  }).finally(() => endWarmUp?.());
}
