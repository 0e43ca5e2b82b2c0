import { longestLineBytes } from '@dq/connector-duckdb';
import { type ColumnType, type ScopeNote, type Sql, sql } from '@dq/core';
import { plural, present } from '@dq/core/support';
import {
  baseName,
  commonOptions,
  largeTextBytes,
  literalPath,
  mapFiles,
  type ReadContext,
  type Relation,
  requireSameColumns,
  unlessMarker,
} from '../relation.js';
import { optionNotes } from '../scope.js';
import { csvSource } from '../sources/csv.js';
import type { DataFile } from '../store.js';
import { inspect, markersOf, type Part } from './inspect.js';
import { shortRowBytes } from './skim.js';
import { storedRecords } from './stored.js';

/** DuckDB gives a thread no less than the longest line allowed, and reads a whole buffer even for the first rows. */
function sizes({ longRows }: Part): Sql {
  const [line, buffer] = longRows ? [longestLineBytes, longestLineBytes] : [shortRowBytes, 8 * shortRowBytes];
  return sql`max_line_size = ${line}, buffer_size = ${buffer}`;
}

/**
 * DuckDB drops a last cell that is one too many if it is the NULL marker, which would hide a shifted row. So it
 * is given a marker that no unquoted cell can be, except in a file of one column, where it would then drop blank lines.
 */
function scan(part: Part, rows: 'data' | 'empty', label: string, context: ReadContext): Sql {
  const { paths, layout, tidied, markers, emptyRows } = part;
  const { names, width, spaced } = layout;
  const places = Array.from({ length: width }, (_, i) => `dq_cell_${i}`);
  const cellAt = (i: number): Sql => {
    const cell = width === 1 ? sql`coalesce(dq_cell_0, '')` : sql`dq_cell_${i}`;
    return spaced && i > 0 ? sql`regexp_replace(${cell}, '^ ', '')` : cell;
  };
  const cells = names.map((_, i) => cellAt(i));
  const values = names.map((name, i) => sql`${unlessMarker(cellAt(i), markers)} AS ${sql.id(name)}`);
  const padding = places.slice(names.length).map((place) => sql`${sql.raw(place)} = ''`);
  const overflow = `${label} has a line with more cells than the ${names.length} that the header names. Put quotes around a cell that holds the delimiter.`;
  const isEmpty = emptyRows ? sql.and(cells.map((cell) => sql`${cell} = ''`)) : sql`false`;
  const kept = rows === 'empty' ? isEmpty : sql`NOT (${isEmpty})`;
  const filter = padding.length
    ? sql`CASE WHEN ${sql.and(padding)} THEN ${kept} ELSE error(${overflow}) END`
    : kept;
  return sql`SELECT ${sql.join(values)}${context.withFileName ? sql`, dq_file` : sql``}
    FROM read_csv([${sql.join(paths.map(literalPath))}], auto_detect = false, strict_mode = true, header = false,
      skip = ${layout.above}, delim = ${layout.delimiter}, quote = '"', escape = '"', compression = 'none',
      nullstr = ${width === 1 ? '' : '\n'}, allow_quoted_nulls = false,
      ${sizes(part)},
      columns = {${sql.join(places.map((place) => sql`${place}: 'VARCHAR'`))}},
      ${tidied ? sql`new_line = '\\n', ` : sql``}${commonOptions(context)})
    WHERE ${filter}`;
}

/** Files that DuckDB can read in one call. */
function groupAlike(parts: Part[]): Part[] {
  const groups = new Map<string, Part>();
  for (const part of parts) {
    const key = JSON.stringify([part.tidied, part.markers, { ...part.layout, scope: [] }]);
    const group = groups.get(key) ?? { ...part, paths: [] };
    group.paths.push(...part.paths);
    group.emptyRows ||= part.emptyRows;
    group.longRows ||= part.longRows;
    groups.set(key, group);
  }
  return [...groups.values()];
}

function inReadingOrder(files: DataFile[], parts: Part[], groups: Part[]): { file: DataFile; part: Part }[] {
  const byPath = new Map(parts.map((part, i) => [part.paths[0], { file: present(files[i]), part }]));
  return groups.flatMap(({ paths }) => paths.map((path) => present(byPath.get(path))));
}

/** A line of only delimiters is a spreadsheet's empty row, but may be a database's row of NULLs. So it is counted. */
async function emptyRowsNote(groups: Part[], label: string, context: ReadContext): Promise<ScopeNote[]> {
  const scans = groups.filter((part) => part.emptyRows).map((part) => scan(part, 'empty', label, context));
  if (scans.length === 0) return [];
  const [found] = await context.scan(sql`SELECT count(*) FROM (${sql.join(scans, ' UNION ALL BY NAME ')})`);
  const count = Number(found?.[0] ?? 0);
  if (count === 0) return [];
  const text = `passed over ${plural(count, 'line')} of only delimiters; set empty_rows: keep for rows of NULLs`;
  return [{ kind: 'left_out', object: 'line', names: [], reason: 'only delimiters', text }];
}

/** One note of each kind, however many files the table has. */
function firstOfEachKind(notes: ScopeNote[]): ScopeNote[] {
  const topic = (note: ScopeNote): string => (note.kind === 'leniency' ? note.name : note.kind);
  return [...new Set(notes.map(topic))].flatMap((each) => notes.find((note) => topic(note) === each) ?? []);
}

const emptyCellNote: ScopeNote = {
  kind: 'leniency',
  name: 'null_values',
  default: true,
  text: "a CSV's empty cell is read as NULL",
};

export async function readCsv(files: DataFile[], context: ReadContext): Promise<Relation> {
  const label = files.length === 1 && files[0] ? baseName(files[0]) : 'A file';
  if (!context.dryRun)
    context.log(`Search the bytes of ${files.map(baseName).join(', ')} for empty and long rows`);
  const parts = await mapFiles(files, (file) => inspect(file, context));
  requireSameColumns(
    files,
    parts.map(({ layout }) => new Map(layout.names.map((name) => [name.toLowerCase(), 'a column']))),
  );
  const groups = groupAlike(parts);
  const scans = groups.map((part) => scan(part, 'data', label, context));
  const names = parts[0]?.layout.names ?? [];
  const emptyIsNull = markersOf(context.options).includes('');
  const type: ColumnType = { kind: 'text', native: 'text', untyped: true, emptyIsNull };
  const choices = [
    ...firstOfEachKind(parts.flatMap(({ layout }) => layout.scope)),
    ...(await emptyRowsNote(groups, label, context)),
  ];
  return {
    columns: names.map((name) => ({ name, type, sql: sql.id(name) })),
    rows: sql`FROM (${sql.join(scans, ' UNION ALL BY NAME ')})`,
    source: () => csvSource(inReadingOrder(files, parts, groups), context.options),
    isLargeText: parts.reduce((sum, { bytes }) => sum + bytes, 0) >= largeTextBytes,
    records: storedRecords(groups),
    scope: [...choices, ...(emptyIsNull ? [emptyCellNote] : []), ...optionNotes(context.options)],
    commaMayMarkDecimals: parts.some(({ layout }) => layout.delimiter === ';'),
  };
}
