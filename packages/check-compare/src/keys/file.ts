import { readFile, writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { inWorkspace, type Workspace } from '@dq/connector-duckdb';
import { type Cell, DqError, listNames, type Sql, sql } from '@dq/core';
import { findByName, formatCount, messageOf, spreadsheetEscapes, spreadsheetText } from '@dq/core/support';
import { type Both, sides } from '@dq/equality';
import type { WantedKey } from '../judge/listed.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import { isRedacted } from '../rows/redaction.js';

const maxKeys = 1_000_000;
/** Each doubtful cell doubles a key's spellings. */
const maxSpellings = 64;
/** The rows whose values are read, to tell whether the file is of this table. */
const maxHeldRows = 20;
const kindColumn = 'dq_difference';

/** A file of rows, as text. */
interface Rows {
  names: string[];
  cell(name: string): Sql;
  from: Sql;
}

export const isCsv = (path: string): boolean => extname(path).toLowerCase() === '.csv';

function delimiterOf(text: string): string {
  const [header = ''] = text.split('\n', 1);
  return [',', ';', '\t'].find((mark) => header.includes(mark)) ?? ',';
}

/** DuckDB reads a copy, since it would take some characters of a path for a pattern. */
async function openRows(path: string, workspace: Workspace): Promise<Rows | undefined> {
  const extension = extname(path).toLowerCase();
  const copy = workspace.scratch.path();
  const bytes = await readFile(path);
  const described = async (from: Sql): Promise<Rows> => ({
    names: (await workspace.query(sql`SELECT column_name FROM (DESCRIBE ${from})`)).flat().map(String),
    cell: (name) => sql`CAST(${sql.id(name)} AS VARCHAR)`,
    from,
  });
  if (extension === '.parquet') {
    await writeFile(copy, bytes);
    return described(sql`FROM read_parquet(${copy}, hive_partitioning = false)`);
  }
  const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  if (text.trim() === '') return undefined;
  await writeFile(copy, text);
  const longest = Math.max(bytes.length + 16, 1 << 21);
  if (isCsv(path))
    return described(sql`FROM read_csv(${copy}, header = true, skip = 0, comment = '', delim = ${delimiterOf(text)},
      quote = '"', escape = '"', all_varchar = true, allow_quoted_nulls = false, hive_partitioning = false,
      max_line_size = ${Math.min(longest, 1 << 26)})`);
  const from = sql`FROM read_ndjson_objects(${copy}, hive_partitioning = false)`;
  const names = await workspace.query(sql`SELECT DISTINCT unnest(json_keys(json)) ${from}`);
  const pointer = (name: string): string => `/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`;
  return { names: names.flat().map(String), cell: (name) => sql`json ->> ${pointer(name)}`, from };
}

async function withRows<T>(
  path: string,
  signal: AbortSignal,
  work: (rows: Rows | undefined, workspace: Workspace) => Promise<T>,
): Promise<T> {
  if (!/\.(csv|jsonl|ndjson|parquet)$/i.test(path))
    throw new DqError(`Cannot read keys from ${path}. Give a .csv, .jsonl or .parquet file that out wrote.`);
  try {
    return await inWorkspace(signal, async (workspace) => work(await openRows(path, workspace), workspace));
  } catch (error) {
    signal.throwIfAborted();
    const code = error instanceof Error && 'code' in error ? error.code : undefined;
    // DuckDB's message quotes the line, which holds a row's values.
    const line = /\bline:? (\d+)/i.exec(messageOf(error))?.[1];
    let cause = `it is not valid ${extname(path).slice(1).toUpperCase()}${line ? ` near line ${line}` : ''}`;
    if (code === 'ENOENT') cause = 'there is no such file';
    else if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') cause = 'it is not in UTF-8';
    else if (code === 'EACCES' || code === 'EISDIR') cause = 'it is not a file that this user may read';
    else if (code === 'KEYS') throw error;
    throw new DqError(`Cannot read keys from ${path}: ${cause}. Give a file that out wrote.`);
  }
}

const mistake = (message: string): Error => Object.assign(new DqError(message), { code: 'KEYS' });

/** Whether a file that `out` wrote lists any row. */
export function listsKeys(path: string): Promise<boolean> {
  return withRows(
    path,
    new AbortController().signal,
    async (rows, workspace) =>
      rows !== undefined && (await workspace.query(sql`SELECT 1 ${rows.from} LIMIT 1`)).length > 0,
  );
}

/** What a CSV's cell may have been before it was made safe for spreadsheets. `'=1` was `=1`, or itself. */
function originalsOf(cell: string): string[] {
  const withCodes = (text: string): string =>
    [...spreadsheetEscapes].reduce(
      (each, [code, name]) => each.replaceAll(name, String.fromCharCode(code)),
      text,
    );
  const guesses = [cell.replace(/^'/, ''), cell].flatMap((text) => [text, withCodes(text)]);
  const fitting = [...new Set(guesses)].filter((text) => spreadsheetText(text) === cell);
  return fitting.length > 0 ? fitting : [cell];
}

/** The file's name for each column of the key. It throws if the file is of another table. */
function findKeyNames(plan: RowsPlan, path: string, headings: string[]): string[] {
  const plain = (heading: string): string => (isCsv(path) ? (originalsOf(heading)[0] ?? heading) : heading);
  const known = new Set(
    [...plan.tables.source.columns, ...plan.columns].map(({ name }) => name.toLowerCase()),
  );
  const isKnown = (name: string): boolean =>
    /^dq_(difference|changed_columns)$/.test(name) ||
    known.has(name) ||
    known.has(name.replace(/_(source|target)$/, ''));
  const foreign = headings.filter((heading) => !isKnown(plain(heading).toLowerCase()));
  const table = plan.tables.source.name;
  if (foreign.length > 0) {
    // Without a header, the headings are a row's values.
    const which = foreign.length < headings.length ? `: ${listNames(foreign, 3)}` : '';
    throw mistake(
      `${path} has columns that ${table} lacks${which}. Give a file that out wrote for this table.`,
    );
  }
  // Another table's columns may all be among this one's.
  const names = headings.map((heading) => plain(heading).toLowerCase());
  const values = plan.columns.slice(keyColumns(plan).length);
  const lacking = values.filter(({ name }) => !names.includes(`${name.toLowerCase()}_source`));
  if (lacking.length > 0 && lacking.length < values.length) {
    const which = listNames(
      lacking.map(({ name }) => name),
      3,
    );
    throw mistake(
      `${path} has no values of ${which}. Give a file that out wrote for the same table and columns.`,
    );
  }
  return keyColumns(plan).map((column) => {
    const heading = findByName(headings, column.name, plain);
    if (heading === undefined)
      throw mistake(
        `${path} has no column ${column.name}, which is in the key. Set the key that it was written with.`,
      );
    return heading;
  });
}

function spellingsOf(cells: Cell[], areText: boolean[]): Cell[][] {
  let spellings: Cell[][] = [[]];
  for (const [i, cell] of cells.entries()) {
    // A spreadsheet saves empty text as it saves NULL.
    const guesses = cell === null ? [null, ''] : originalsOf(cell);
    const choices = areText[i] && spellings.length < maxSpellings ? guesses : guesses.slice(0, 1);
    spellings = spellings.flatMap((start) => choices.map((choice) => [...start, choice]));
  }
  return spellings;
}

/** The values of the file's first rows that the source had, by the JSON of their keys. */
async function readHeld(
  plan: RowsPlan,
  rows: Rows,
  key: Sql[],
  workspace: Workspace,
): Promise<Map<string, Both<Cell[]>>> {
  const columns = plan.columns.slice(key.length);
  const headings = sides.flatMap((side) =>
    columns.flatMap(({ name }) => findByName(rows.names, `${name}_${side}`, (each) => each) ?? []),
  );
  if (columns.length === 0 || headings.length < 2 * columns.length || !rows.names.includes(kindColumn))
    return new Map();
  const found =
    await workspace.query(sql`SELECT ${sql.join([...key, ...headings.map(rows.cell)])} ${rows.from}
    WHERE (${rows.cell(kindColumn)}) <> 'only_target' LIMIT ${maxHeldRows}`);
  return new Map(
    found.map((cells) => [
      JSON.stringify(cells.slice(0, key.length)),
      { source: cells.slice(key.length, -columns.length), target: cells.slice(-columns.length) },
    ]),
  );
}

/** The distinct keys in a file that `out` wrote, or in one that has the key's columns. There is at least one. */
export function readKeys(plan: RowsPlan, path: string, signal: AbortSignal): Promise<WantedKey[]> {
  const key = keyColumns(plan);
  const hidden = key.find(isRedacted);
  if (hidden)
    throw new DqError(
      `keys_from cannot find rows by ${hidden.name}, which is redacted. Compare all rows instead.`,
    );
  const empty = mistake(`${path} lists no keys, so there is nothing to compare. Compare all rows instead.`);
  return withRows(path, signal, async (rows, workspace) => {
    if (!rows) throw empty;
    const cells = findKeyNames(plan, path, rows.names).map(rows.cell);
    const kind = rows.names.includes(kindColumn) ? rows.cell(kindColumn) : sql`NULL`;
    const side = sql`CASE WHEN (${kind}) = 'only_target' THEN 'target' ELSE 'source' END`;
    // A spreadsheet may add rows of empty cells.
    const isFilled = sql.or([kind, ...cells].map((cell) => sql`(${cell}) IS NOT NULL`));
    const found = await workspace.query(
      sql`SELECT DISTINCT ${sql.join([side, ...cells])} ${rows.from} WHERE ${isFilled} LIMIT ${maxKeys + 1}`,
    );
    if (found.length === 0) throw empty;
    if (found.length > maxKeys)
      throw mistake(`${path} lists more than ${formatCount(maxKeys)} keys. Compare all rows instead.`);
    const held = await readHeld(plan, rows, cells, workspace);
    return found.map(([label, ...listed]): WantedKey => {
      const from = label === 'target' ? 'target' : 'source';
      const areText = key.map(({ equality }) => equality[from].kind === 'text');
      return {
        side: from,
        spellings: isCsv(path) ? spellingsOf(listed, areText) : [listed],
        held: held.get(JSON.stringify(listed)),
      };
    });
  });
}
