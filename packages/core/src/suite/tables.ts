import { resolve } from 'node:path';
import { z } from 'zod';
import type { Check } from '../contracts/check.js';
import type { TableReference } from '../contracts/table.js';
import type { Registry } from '../plugins/registry.js';
import { suggest } from '../support/nearest.js';
import type { CheckEntry, TableEntry } from './entries.js';
import { GoneError } from './gone.js';
import { type GroupBy, groupByOf } from './group-by.js';
import { type FillPath, pathKeysOf, shapeOf } from './paths.js';
import { type Path, type Problems, valueAt } from './problems.js';
import { checkSchema, type suiteSchema } from './schema.js';
import { assignSeries, type SeriesContext } from './series.js';
import { inZone } from './time-filter.js';
import type { SuiteCheck, SuiteSide, SuiteTable } from './types.js';

type Written = z.infer<typeof suiteSchema>;

interface ParseContext {
  suite: Written;
  plugins: Registry;
  problems: Problems;
  spelled: unknown;
  /** Makes the ids of checks differ from those of the run's other suites. */
  idPrefix: string;
  series: SeriesContext;
  fill: FillPath;
  /** The folder of the included file that has this part, unless it is the suite's own. */
  otherFolderOf(path: Path): string | undefined;
}

const withColumns = z.object({ columns: z.array(z.string()) });

function parseSide(
  side: TableReference & { connection?: string },
  path: Path,
  context: ParseContext,
): SuiteSide {
  const names = Object.keys(context.suite.connections);
  const connection = side.connection ?? (names.length === 1 ? names[0] : undefined);
  if (connection === undefined) {
    context.problems.add(
      path,
      `Say which connection to use, with connection: ${names.join(' or ') || 'NAME'}.`,
    );
  } else if (!names.includes(connection)) {
    // A URL typed in place of a name may hold a password.
    const message = connection.includes('://')
      ? 'Give the name of an entry under connections, not a URL.'
      : `There is no connection ${connection}.${suggest(connection, names)}`;
    context.problems.add([...path, 'connection'], message);
  }
  return { ...side, connection: connection ?? '' };
}

/** `column: x` stands for `columns: [x]`. */
function withColumnAlias({ options }: Check, own: Record<string, unknown>): Record<string, unknown> {
  const { column, ...rest } = own;
  const keys = Object.keys(shapeOf(options));
  const aliased =
    column !== undefined && !('columns' in own) && keys.includes('columns') && !keys.includes('column');
  return aliased ? { ...rest, columns: column } : own;
}

function withPaths(
  check: Check,
  own: Record<string, unknown>,
  path: Path,
  context: ParseContext,
): Record<string, unknown> {
  const folder = context.otherFolderOf(path);
  const filled = { ...own };
  for (const key of pathKeysOf(check.options)) {
    const written = own[key];
    if (typeof written !== 'string') continue;
    const text = context.fill(written, [...path, key]);
    filled[key] = folder ? resolve(folder, text) : text;
  }
  return filled;
}

const columnsOf = (options: unknown): string[] => withColumns.safeParse(options).data?.columns ?? [];

function textAt(root: unknown, path: Path): string | undefined {
  const found = valueAt(root, path);
  return typeof found === 'string' ? found : undefined;
}

async function parseChecks(
  { written, path, failure, gone = [] }: CheckEntry,
  source: SuiteSide &
    Pick<SuiteCheck, 'timeFilter' | 'onEmpty' | 'tags' | 'owner' | 'sampleColumns'> & {
      groupBy?: GroupBy | GroupBy[];
    },
  place: { id: string; tablePath: Path },
  context: ParseContext,
): Promise<SuiteCheck[]> {
  const { problems, plugins, suite, spelled } = context;
  const { type, name, description, severity, condition, samples = suite.samples, target, ...rest } = written;
  const {
    time_filter = source.timeFilter,
    separate_time_filters,
    hard_fail = suite.hard_fail,
    on_empty: onEmpty = source.onEmpty,
    series: seriesName,
    tags = [],
    owner = source.owner,
    group_by = source.groupBy,
    sample_columns: sampleColumns = source.sampleColumns,
    ...own
  } = rest;
  const check = await problems.attempt([...path, 'type'], () => plugins.get('check', type));
  if (!check) return [];
  if (check.compares && !target) problems.add(path, `${type} needs a target, such as { connection: NAME }.`);
  if (!check.compares && target) problems.add([...path, 'target'], `${type} takes no target.`);
  if (written.time_filter && separate_time_filters)
    problems.add(path, 'Give time_filter or separate_time_filters, not both.');
  // A plugin may have an option of one of these names.
  for (const key of ['tags', 'owner', 'sample_columns'])
    if (key in shapeOf(check.options) && key in written) own[key] = written[key];
  if ('group_by' in shapeOf(check.options) && group_by !== undefined) own.group_by = group_by;
  const groupBy = groupByOf(check, group_by, path, problems);
  const parsed = problems.parse(
    check.options,
    withPaths(check, withColumnAlias(check, own), path, context),
    path,
    Object.keys(checkSchema.shape),
  );
  if (parsed === undefined) return [];
  for (const key of typeof hard_fail === 'boolean' ? [] : Object.keys(hard_fail)) {
    if (columnsOf(parsed).includes(key)) continue;
    problems.add(
      [...path, 'hard_fail', key],
      `${key} is not one of this check's columns.${suggest(key, columnsOf(parsed))}`,
    );
  }
  const side =
    target && parseSide({ connection: source.connection, ...target }, [...path, 'target'], context);
  if (side?.table) side.table = context.fill(side.table, [...path, 'target', 'table']);
  const allTags = [...new Set([...(source.tags ?? []), ...tags])];
  return (check.split?.(parsed) ?? [parsed]).flatMap((options, part) => {
    const columns = columnsOf(options);
    const lost = gone.filter((column) => columns.includes(column.name));
    return (separate_time_filters ?? [time_filter ?? undefined]).map((timeFilter, window) => ({
      id: [place.id, part, window].join('-'),
      written: { checkPath: path, tablePath: place.tablePath },
      check,
      options,
      spelling: (inner) => textAt(spelled, [...path, ...inner]),
      name: name ?? (columns.length ? `${type}(${columns.join(', ')})` : type),
      named: name !== undefined,
      seriesName,
      description: description && (check.describe?.(description, options) ?? description),
      columns,
      severity,
      onEmpty,
      condition,
      samples: suite.samples === 0 ? 0 : samples,
      sampleColumns,
      groupBy,
      target: side,
      timeFilter: timeFilter && inZone(timeFilter, suite.timezone),
      tags: allTags.length ? allTags : undefined,
      owner,
      failure: failure ?? (lost.length > 0 ? new GoneError('column', lost) : undefined),
      hardFail:
        typeof hard_fail === 'boolean' ? hard_fail : columns.some((column) => hard_fail[column] === true),
    }));
  });
}

export async function parseTables(entries: TableEntry[], context: ParseContext): Promise<SuiteTable[]> {
  const tables: SuiteTable[] = [];
  for (const [t, entry] of entries.entries()) {
    const {
      time_filter,
      on_empty = context.suite.on_empty,
      redact,
      tags,
      owner,
      group_by: groupBy,
      sample_columns: sampleColumns,
      ...reference
    } = entry.written;
    const side = parseSide(reference, entry.path, context);
    const defaults = {
      ...side,
      timeFilter: time_filter,
      onEmpty: on_empty,
      tags,
      owner,
      groupBy,
      sampleColumns,
    };
    const checks: SuiteCheck[] = [];
    for (const [c, check] of entry.checks.entries()) {
      const place = { id: [context.idPrefix, t, c].join('-'), tablePath: entry.path };
      checks.push(...(await parseChecks(check, defaults, place, context)));
    }
    tables.push({
      ...side,
      checks,
      ...(redact && { redact }),
      ...(entry.failure && { failure: entry.failure }),
    });
  }
  assignSeries(tables, context.series, context.problems);
  return tables;
}
