import { Readable } from 'node:stream';
import { type Cell, type ColumnType, type Database, DqError, fields, isNumeric } from '@dq/core';
import { maskCell } from '@dq/core/check';
import { messageWithoutValues, readingStatement, redactedInQuery, withDatabases } from '@dq/core/host';
import { decodeRows, encodeRows, messageOf, plural } from '@dq/core/support';
import { inert } from '@dq/presentation';
import { renderTable } from '@dq/report-terminal';
import type { ExitCode } from '../command.js';
import { log, print, tableDisplay } from '../support/output.js';
import { parseBuilt } from '../support/project.js';
import { csvCell, csvSpelling, jsonSpelling, respell } from '../support/respell.js';
import { resolveSource } from '../support/sources.js';
import { parseFlag, timeoutOf } from '../support/values.js';

/** The last two are DVT's. */
export const queryFormats = ['terminal', 'csv', 'json', 'python', 'minimal'] as const;

const maxTerminalRows = 100;

interface Flags {
  source: string;
  sql: string;
  format: (typeof queryFormats)[number];
  limit?: string;
  timeout?: string;
  redact?: string[];
}

interface Answer {
  columns: string[];
  types?: ColumnType[];
  lines: AsyncIterable<Buffer>;
}

/** A query is streamed. A statement that cannot be a subquery, such as SHOW, is read whole. */
async function ask(database: Database, text: string): Promise<Answer> {
  const statement = readingStatement(`${text.trim().replace(/;$/, '')}\n`);
  const table = await database.open({ query: text }).catch(() => undefined);
  if (table)
    return {
      columns: table.columns.map(({ name }) => name),
      types: table.columns.map(({ type }) => type),
      lines: database.export(statement),
    };
  const { columns, rows } = await database.read(statement);
  return { columns, lines: Readable.from([encodeRows(rows)]) };
}

/** A statement that cannot be a subquery has no columns to trace, so it is refused. */
async function askRedacted(database: Database, text: string, redact: string[]): Promise<Answer> {
  const table = await database.open({ query: text }).catch((error: unknown) => {
    throw new DqError(
      `--redact needs a query whose columns can be looked up. ${messageWithoutValues(error, text)}`,
    );
  });
  const hidden = redactedInQuery(table, text, redact);
  async function* masked(): AsyncGenerator<Buffer> {
    try {
      for await (const rows of decodeRows((await ask(database, text)).lines))
        yield encodeRows(
          rows.map((row) => row.map((cell, i) => (hidden[i] === false ? cell : maskCell(cell)))),
        );
    } catch (error) {
      // As a plain error, it is never taken for one of dq's own, which hold no bare value.
      throw new DqError(messageWithoutValues(new Error(messageOf(error)), text));
    }
  }
  return { columns: table.columns.map(({ name }) => name), lines: masked() };
}

async function* firstRows({ lines }: Answer, limit: number, onMore: () => void): AsyncGenerator<Buffer> {
  if (limit === Infinity) return yield* lines;
  let left = limit;
  for await (const chunk of lines) {
    let end = 0;
    for (; left > 0 && end < chunk.length; left--) {
      end = chunk.indexOf('\n', end) + 1;
      if (end === 0) break;
    }
    const isCut = left === 0 && end < chunk.length;
    yield isCut ? chunk.subarray(0, end) : chunk;
    if (isCut) return onMore();
  }
}

/** A row as a Python tuple. Dates are text, and decimals are bare digits. */
function toTuple(row: Cell[], { types = [] }: Answer): string {
  const items = row.map((cell, i) => {
    if (cell === null) return 'None';
    if (types[i] && isNumeric(types[i])) return cell;
    return `'${inert(cell.replace(/[\\']/g, '\\$&'))}'`;
  });
  return `(${items.join(', ')}${items.length === 1 ? ',' : ''})`;
}

/** An object cannot hold a name twice, so a second `id` becomes `id_2`. */
function distinctNames(columns: string[]): string[] {
  const taken = new Set(columns);
  return columns.map((name, i) => {
    if (columns.indexOf(name) === i) return name;
    let copy = 2;
    while (taken.has(`${name}_${copy}`)) copy++;
    taken.add(`${name}_${copy}`);
    return `${name}_${copy}`;
  });
}

async function show(answer: Answer, { format, limit }: Flags): Promise<void> {
  const { columns } = answer;
  const maxRows =
    parseFlag('limit', fields.count, limit) ?? (format === 'terminal' ? maxTerminalRows : Infinity);
  let more = false;
  const lines = firstRows(answer, maxRows, () => {
    more = true;
  });
  const batches = decodeRows(lines);
  if (format === 'csv') {
    await print(`${columns.map(csvCell).join(',')}\n`);
    for await (const bytes of respell(lines, csvSpelling(columns.length))) await print(bytes);
  } else if (format === 'json') {
    let isOpen = false;
    for await (const bytes of respell(lines, jsonSpelling(distinctNames(columns)))) {
      // The first row's comma gives way to the bracket.
      if (!isOpen) bytes.write('[');
      isOpen = true;
      await print(bytes);
    }
    await print(isOpen ? '\n]\n' : '[]\n');
  } else if (format === 'minimal') {
    const line = (row: Cell[]): string => (row.length === 1 ? inert(row[0] ?? 'None') : toTuple(row, answer));
    for await (const rows of batches) await print(rows.map((row) => `${line(row)}\n`).join(''));
  } else if (format === 'python') {
    let separator = '[';
    for await (const rows of batches) {
      if (rows.length === 0) continue;
      await print(separator + rows.map((row) => toTuple(row, answer)).join(', '));
      separator = ', ';
    }
    await print(separator === '[' ? '[]\n' : ']\n');
  } else {
    let rows: Cell[][] = [];
    for await (const batch of batches) rows = rows.concat(batch);
    const display = tableDisplay();
    await print(`${renderTable({ columns, rows }, display).join('\n')}\n`);
  }
  if (more) log(`Stopped after ${plural(maxRows, 'row')}. Raise --limit for more.`);
}

export async function query(flags: Flags, signal: AbortSignal): Promise<ExitCode> {
  const suite = await parseBuilt({ connections: { source: await resolveSource(flags.source) } });
  await withDatabases(suite, { signal, timeout: timeoutOf(flags) }, async (databases) => {
    const database = await databases.get('source');
    const { sql, redact } = flags;
    await show(await (redact ? askRedacted(database, sql, redact) : ask(database, sql)), flags);
  });
  return 0;
}
