import {
  dialect,
  jsonPointer,
  longestLineBytes,
  protectNumbers,
  restoreNumbers,
  restoreScalar,
} from '@dq/connector-duckdb';
import { type ColumnType, DqError, type Sql, sql } from '@dq/core';
import type { ReadOptions } from '../options.js';
import {
  baseName,
  commonOptions,
  largeTextBytes,
  leadingRows,
  literalPath,
  mapFiles,
  type ReadContext,
  type Relation,
  unlessMarker,
} from '../relation.js';
import { optionNotes } from '../scope.js';
import { jsonSource } from '../sources/json.js';
import { type DataFile, isJsonFile } from '../store.js';
import { readHead, utf8Path } from '../text-file.js';
import { numberType } from '../typing/numbers.js';
import { maxDecimalDigits } from '../typing/survey.js';
import { findRecords } from './document.js';
import { type Contents, findMembers, holdsAny, holdsOnly, isNested, type Member } from './members.js';
import { usualLines } from './usual.js';

/** The rows, and each member as JSON if it is ever nested, else as plain text. */
interface Cells {
  rows: Sql;
  cells: Sql[];
}

function readDirectly(members: Member[], source: Sql): Cells {
  const columns = members.map((member) => sql`${member.name}: ${isNested(member) ? 'JSON' : 'VARCHAR'}`);
  return {
    rows: sql`FROM read_json(${source}, records = true, columns = {${sql.join(columns)}})`,
    cells: members.map(({ name }) => sql.id(name)),
  };
}

/** Several times slower, but it keeps every digit of a long number, and takes an empty key. */
function readCarefully(members: Member[], source: Sql): Cells {
  const pointers = members.map(({ name }) => jsonPointer([name]));
  return {
    rows: sql`FROM (SELECT *, json_extract(${protectNumbers(sql`json`)}, [${sql.join(pointers)}]) AS members FROM read_json_objects(${source}))`,
    cells: members.map((member, i) => {
      const raw = sql`members[${i + 1}]`;
      return isNested(member) ? sql`nullif(${restoreNumbers(raw)}, 'null')` : restoreScalar(raw);
    }),
  };
}

function cellsOf({ members, long }: Contents, source: Sql): Cells {
  return (long || members.some(({ name }) => name === '') ? readCarefully : readDirectly)(members, source);
}

const isSmall = (member: Member, long: boolean): boolean => !long && holdsOnly(member, /INT/);

/** Adds the digits of the members that are always numbers, unless any 64-bit integer holds them. */
async function withDigits(
  contents: Contents,
  source: Sql,
  query: ReadContext['query'],
  limit?: number,
): Promise<Contents> {
  const { members, long } = contents;
  const { rows, cells } = cellsOf(contents, source);
  const numbers = members.filter(
    (member) => member.types.length && holdsOnly(member, /INT|DOUBLE/) && !isSmall(member, long),
  );
  if (numbers.length === 0) return contents;
  const { list, names } = sql.numbered(
    'dq_cell',
    numbers.map((member) => cells[members.indexOf(member)] ?? sql`NULL`),
  );
  const figures = names.map((cell) => {
    const point = sql`nullif(strpos(${cell}, '.'), 0)`;
    const inexact = sql.or(['e', 'E', 'n', 'N'].map((letter) => sql`contains(${cell}, ${letter})`));
    return sql`max(CASE WHEN ${inexact} THEN ${maxDecimalDigits + 1} ELSE coalesce(${point} - 1, strlen(${cell})) END), max(strlen(${cell}) - ${point})`;
  });
  const [found = []] = await query(
    sql`SELECT ${sql.join(figures)} FROM (SELECT ${list} ${rows} ${limit ? sql`LIMIT ${limit}` : sql``})`,
  );
  const measured = members.map((member): Member => {
    const i = numbers.indexOf(member);
    if (i < 0) return member;
    const [whole, scale] = [Number(found[i * 2]), Number(found[i * 2 + 1])];
    const native = numberType(whole, scale);
    return native === 'DOUBLE' ? member : { ...member, exact: { native, scale } };
  });
  return { ...contents, members: measured };
}

/**
 * Taking a line apart costs several times as much as matching it with one pattern. So the first lines are taken
 * apart, and after them only those that are not like them.
 */
async function findContents(
  source: Sql,
  file: DataFile,
  small: boolean,
  { query, scan, dryRun }: ReadContext,
): Promise<Contents> {
  const lines = sql`FROM read_json_objects(${source})`;
  const everyLine = sql`SELECT json, true AS odd ${lines}`;
  if (small) return withDigits(await findMembers(everyLine, file, query), source, query);
  const leading = sql`SELECT json, false AS odd ${lines} LIMIT ${leadingRows}`;
  const first = await withDigits(await findMembers(leading, file, query), source, query, leadingRows);
  const usual = usualLines(first);
  const rest = usual ? sql`(${leading}) UNION ALL ${everyLine} WHERE NOT (${usual})` : everyLine;
  const all = await findMembers(rest, file, scan);
  return !dryRun && (all.odd || all.long) ? withDigits(all, source, scan) : first;
}

const guessed = (native: string): ColumnType => ({ ...dialect.columnType(native), guessed: true });

const scalarTypes = { string: /VARCHAR/, number: /INT|DOUBLE/, boolean: /BOOLEAN/ };

function readMember(
  member: Member,
  long: boolean,
  written: Sql,
  { null_values: markers }: ReadOptions,
): Omit<Relation['columns'][number], 'name'> {
  const cell = markers?.length && !isNested(member) ? unlessMarker(written, markers) : written;
  const jsonKinds = (['string', 'number', 'boolean'] as const).filter((kind) =>
    holdsAny(member, scalarTypes[kind]),
  );
  if (holdsOnly(member, /VARCHAR/))
    return { type: { kind: 'text', native: 'string', untyped: true, quoted: true, jsonKinds }, sql: cell };
  if (isNested(member)) return { type: guessed('JSON'), sql: sql`CAST(${cell} AS VARCHAR)` };
  const number = isSmall(member, long) ? 'BIGINT' : member.exact?.native;
  const native = holdsOnly(member, /BOOLEAN/) ? 'BOOLEAN' : number;
  if (native) return { type: guessed(native), sql: sql`CAST(${cell} AS ${sql.raw(native)})` };
  // Mixed values, and numbers that no exact type holds, stay text.
  return { type: { kind: 'text', native: 'mixed', untyped: true, jsonKinds }, sql: cell };
}

/** Columns and their types come from every line, never from a sample. */
export async function readJsonLines(files: DataFile[], context: ReadContext): Promise<Relation> {
  const found = await mapFiles(files, async (each) =>
    findRecords(each, await utf8Path(each, context, true), context),
  );
  const paths = found.map(({ path }) => path);
  const note = found.find((each) => each.note)?.note;
  const [file] = files;
  const [firstPath] = paths;
  if (!file || !firstPath) throw new Error('A table has at least one file.');
  const head = await readHead(firstPath, baseName(file));
  const isList = /^\s*\[\s*[{\]]/.test(head.text);
  const loose = files.some(({ name }) => isJsonFile(name)) ? 'unstructured' : 'newline_delimited';
  const source = sql`[${sql.join(paths.map(literalPath))}], format = ${isList ? 'array' : loose},
    compression = 'none', maximum_object_size = ${longestLineBytes}, ${commonOptions(context)}`;
  const small = head.complete && files.length === 1;
  const contents = await findContents(source, file, small, context);
  if (contents.members.length === 0)
    throw new DqError(`${baseName(file)} has no objects, and so no columns.`);
  const { rows, cells } = cellsOf(contents, source);
  const columns = contents.members.map((member, i) => ({
    name: member.name || `column_${i + 1}`,
    ...readMember(member, contents.long, cells[i] ?? sql`NULL`, context.options),
  }));
  const isLargeText = files.length > 1 || head.text.length >= largeTextBytes;
  return {
    columns,
    rows,
    isLargeText,
    source: () => jsonSource({ files, paths, source, isList }),
    scope: [...optionNotes(context.options), ...(note ? [note] : [])],
    provisionalColumns: context.dryRun && !small,
  };
}
