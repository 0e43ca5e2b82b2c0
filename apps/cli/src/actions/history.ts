import { statSync } from 'node:fs';
import { Decimal, DqError, fields, titleOf } from '@dq/core';
import {
  acceptLevels,
  historyOfFile,
  importHistory,
  readSeries,
  type SeriesEntry,
  type Suite,
} from '@dq/core/host';
import { groupBy, medianOf, plural } from '@dq/core/support';
import { bars, inert, showMeasure } from '@dq/presentation';
import { renderTable } from '@dq/report-terminal';
import type { ExitCode } from '../command.js';
import { displayOf, hideSecrets, print } from '../support/output.js';
import { hosts, suiteFiles } from '../support/project.js';
import { savedConnection } from '../support/sources.js';
import { parseFlag } from '../support/values.js';

interface Flags {
  suites?: string[];
  select?: string[];
  runs?: string;
  from?: string;
  format?: string;
  verbose?: boolean;
}

/** A check as it was last run, with all its runs. */
interface Series {
  last: SeriesEntry;
  entries: SeriesEntry[];
  /** Its table, with what tells it from series that look alike. */
  label: string;
}

const maxBars = 14;

function sparkline(entries: SeriesEntry[]): string {
  const values = entries
    .slice(-maxBars)
    .map(({ measure }) => (measure === null ? undefined : Decimal(measure)));
  const sorted = values.flatMap((value) => value ?? []).sort((a, b) => a.cmp(b));
  const [low = Decimal(0)] = sorted;
  const span = sorted.at(-1)?.minus(low);
  const height = (value: Decimal): number =>
    span?.gt(0)
      ? value
          .minus(low)
          .times(bars.length - 1)
          .div(span)
          .round()
          .toNumber()
      : 0;
  return values.map((value) => (value ? bars[height(value)] : '·')).join('');
}

function short(measure: Decimal | string | null | undefined, { unit }: SeriesEntry): string {
  if (!measure) return '';
  if (unit === 'share' || unit === 'time') return showMeasure(String(measure), unit);
  const value = Decimal(measure);
  return (value.abs().lt(1) ? value.prec(3) : value.round(2)).toFixed();
}

const title = (entry: SeriesEntry): string =>
  [titleOf(entry), entry.time_filter ?? [], entry.group?.name ?? []].flat().join(', ');

function tellApart(all: Series[]): void {
  for (const alike of groupBy(all, ({ last }) => `${last.table} ${title(last)}`).values()) {
    for (const trait of ['source', 'qualifier'] as const) {
      if (new Set(alike.map(({ last }) => last[trait])).size === 1) continue;
      for (const series of alike) series.label += series.last[trait] ? ` (${series.last[trait]})` : '';
    }
  }
}

function overview(all: Series[]): string[] {
  const rows = all.map(({ label, last, entries }) => {
    const median = medianOf(entries.flatMap(({ measure }) => measure ?? []));
    return [
      label,
      title(last),
      last.status,
      short(last.measure, last),
      short(median, last),
      sparkline(entries),
    ];
  });
  const times = [...new Set(all.flatMap(({ entries }) => entries.map(({ at }) => at)))].sort(
    (a, b) => Date.parse(a) - Date.parse(b),
  );
  const span =
    times.length > 1 ? `${times.length} runs, from ${times[0]} to ${times.at(-1)}` : `1 run, at ${times[0]}`;
  return [
    ...renderTable({ columns: ['table', 'check', 'status', 'last', 'median', 'trend'], rows }, displayOf()),
    '',
    span,
  ];
}

function everyRun(all: Series[]): string[] {
  const rows = all.flatMap(({ label, last, entries }) =>
    entries.map(({ at, status, measure }) => [label, title(last), at, status, short(measure, last)]),
  );
  return renderTable({ columns: ['table', 'check', 'task_ts', 'status', 'measure'], rows }, displayOf());
}

function toJson(all: Series[]): string {
  const series = all.map(
    ({ last: { table, source, qualifier, check, name, columns, time_filter, group }, entries }) => ({
      ...{ table, source, qualifier, check, name, columns, time_filter, group: group?.name },
      runs: entries.map(({ at, status, measure }) => ({ task_ts: at, status, measure })),
    }),
  );
  return JSON.stringify({ format: 1, series }, null, 2);
}

async function openSuites(files: string[] | undefined): Promise<Suite[]> {
  const suites = await Promise.all(
    suiteFiles(files).map((file) => historyOfFile(file, { hosts, savedConnection })),
  );
  for (const { secrets } of suites) hideSecrets(secrets);
  return suites;
}

async function findSeries(suites: Suite[], flags: Flags, signal: AbortSignal): Promise<Series[]> {
  const runs = parseFlag('runs', fields.positive, flags.runs);
  const read = async (select?: string[]): Promise<SeriesEntry[][]> =>
    (await Promise.all(suites.map((suite) => readSeries(suite, { runs, select, signal })))).flat();
  const found = (await read(flags.select)).flatMap((entries) =>
    entries.slice(-1).map((last) => ({ last, entries, label: last.table })),
  );
  if (found.length > 0) return found;
  if (flags.select && (await read()).length > 0)
    throw new DqError(`No check in the history matches ${flags.select.join(' or ')}.`);
  throw new DqError(`There is no history yet. Make some with: dq run ${suiteFiles(flags.suites).join(' ')}`);
}

function acceptedLine(entry: SeriesEntry): string {
  const { gone, table, measure, at } = entry;
  const names = gone?.map(({ name }) => (name === table ? name : `${table}.${name}`));
  if (names) return `Accepted the loss of ${names.join(', ')}.`;
  const level = measure === null ? 'no rows' : short(measure, entry);
  return `Accepted ${level}, of ${at}, as normal for ${table}: ${title(entry)}.`;
}

async function accept(flags: Flags, signal: AbortSignal): Promise<string[]> {
  const suites = await openSuites(flags.suites);
  await findSeries(suites, flags, signal);
  const query = { runs: parseFlag('runs', fields.positive, flags.runs), select: flags.select, signal };
  const lines: string[] = [];
  for (const suite of suites) {
    lines.push(...(await acceptLevels(suite, query)).map(acceptedLine).map(inert));
  }
  return lines.length > 0
    ? lines
    : ['There is nothing to accept: no stable check has a failure that is still open.'];
}

async function importFolder({ suites: paths = [], from }: Flags, signal: AbortSignal): Promise<string[]> {
  const folder = from ?? paths.find((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
  const lines: string[] = [];
  for (const suite of await openSuites(paths.filter((path) => path !== folder))) {
    if (folder === undefined && suite.history && 'folder' in suite.history)
      throw new DqError(
        'Set history: {connection: x, table: y} in the suite first, or name a folder with --from.',
      );
    const { runs, present } = await importHistory(suite, folder, signal);
    lines.push(`Imported ${plural(runs, 'run')}${present ? `, and found ${present} already there` : ''}.`);
  }
  return lines;
}

const actions = new Map([
  ['accept', accept],
  ['import', importFolder],
]);

export async function history(flags: Flags, signal: AbortSignal): Promise<ExitCode> {
  const [first = '', ...suites] = flags.suites ?? [];
  if (flags.from !== undefined && first !== 'import') throw new DqError('--from is for dq history import.');
  const action = actions.get(first);
  if (action) {
    await print(`${(await action({ ...flags, suites }, signal)).join('\n')}\n`);
    return 0;
  }
  const chosen = await findSeries(await openSuites(flags.suites), flags, signal);
  tellApart(chosen);
  await print(
    `${flags.format === 'json' ? toJson(chosen) : (flags.verbose ? everyRun : overview)(chosen).join('\n')}\n`,
  );
  return 0;
}
