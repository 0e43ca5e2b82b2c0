import { createReadStream } from 'node:fs';
import { rowsWhere } from '../../checks/evidence.js';
import { withoutPlaces } from '../../checks/places.js';
import { present } from '../../connectors/catalog.js';
import type { FailingRows } from '../../contracts/check.js';
import type { RowStream } from '../../contracts/connector.js';
import { titleOf } from '../../contracts/result.js';
import { failedChecksColumn, type SplitJob, type SplitMark } from '../../contracts/split.js';
import type { Table } from '../../contracts/table.js';
import { textOf } from '../../data/values.js';
import { type Sql, sql } from '../../sql/tag.js';
import { DqError } from '../../support/errors.js';
import type { Job } from '../job.js';

/** A check's failing rows: as a test of each row, or else saved in the line format. */
export type KeptRows = { where: NonNullable<FailingRows['where']> } | { columns: string[]; path: string };

type Mark = SplitMark & { test: Sql };

const notChecked = 'not checked: outside where or time_filter';

const flag = (test: Sql): Sql => sql`CASE WHEN ${test} THEN 1 END`;

const tableOf = ({ planned }: Job): Table => present(planned).prepared.table;

const sourceOf = ({ database, from }: Table): string => `${database.name}\0${from.render(database.dialect)}`;

export async function* readSaved(path: string): AsyncGenerator<Buffer> {
  yield* createReadStream(path);
}

/** No row may count as good for want of a verdict on it. */
function requireVerdicts(jobs: Job[]): void {
  for (const { check, result, failedRows } of jobs) {
    const { status, tally, details, scope, groups = [] } = result;
    const name = titleOf(result);
    if (status === 'error') throw new DqError(`${name} could not be checked.`);
    const isLeftOut = scope.notes.some((note) => note.kind === 'left_out' && note.object === 'check');
    if (status === 'skipped' && isLeftOut)
      throw new DqError(
        `${name} stands for a rule that was not checked. To split without it, add --exclude ${check.check.type}.`,
      );
    const gaveUp = [result, ...groups].some(
      (each) => each.status === check.severity && each.measure === null,
    );
    if (check.check.testsRows && !tally && gaveUp && !details.empty)
      throw new DqError(`${name} failed before it tested every row.`);
    if (tally?.failed && !failedRows) throw new DqError(`${name} does not say which rows fail it.`);
  }
}

function requireCopyable({ columns }: Table): void {
  const hidden = columns.find(({ redacted }) => redacted);
  if (hidden) throw new DqError(`${hidden.name} is redacted, and the files would hold its values.`);
  if (columns.some(({ name }) => name.toLowerCase() === failedChecksColumn))
    throw new DqError(`it has a column ${failedChecksColumn} already. Drop or rename that.`);
}

async function listedRows(kept: KeptRows, label: string, table: Table): Promise<RowStream> {
  const listed =
    'where' in kept
      ? await rowsWhere(kept.where.table, kept.where.filter, [], 0).all()
      : { columns: kept.columns, lines: readSaved(kept.path) };
  const rows = withoutPlaces(table, listed);
  const names = table.columns.map(({ name }) => name);
  if (rows.columns.join('\0') === names.join('\0')) return rows;
  throw new DqError(`the rows that fail ${label} are not whole rows of the table. Select all its columns.`);
}

/** The checks that give a verdict on each row. */
function rowLevel(jobs: Job[]): Job[] {
  const testing = jobs.filter(
    ({ check, result, failedRows }) => check.check.testsRows || result.tally || failedRows,
  );
  if (testing.length === 0)
    throw new DqError('none of its checks tests rows. Add one, such as not_null, or leave the table out.');
  return testing;
}

/** Plans the one pass over a table that tells its good rows from its bad ones. It throws where that cannot be told. */
export async function planPass(jobs: Job[]): Promise<Omit<SplitJob, 'paths'>> {
  requireVerdicts(jobs);
  const testing = rowLevel(jobs);
  const table = tableOf(present(testing[0]));
  requireCopyable(table);
  const { database, files, where } = table;
  // A user's SQL may fail on rows that `where` leaves out.
  const within = (test: Sql): Sql => sql`CASE WHEN ${sql.and(where)} THEN ${flag(test)} END = 1`;
  const failing: Mark[] = [];
  const seen = new Map<string, Mark>();
  const listed: SplitJob['listed'] = [];
  for (const job of testing) {
    const { failedRows: kept, result, check } = job;
    const label = titleOf(result);
    const own = tableOf(job);
    if (check.check.testsRows && result.tally && sourceOf(own) === sourceOf(table)) {
      const test = within(sql.and(own.conditions));
      seen.set(test.render(database.dialect), { test, expected: result.tally.total });
    }
    if (!kept) continue;
    if ('where' in kept && sourceOf(kept.where.table) === sourceOf(table)) {
      const { table: narrowed, filter } = kept.where;
      const test = within(sql`CASE WHEN ${sql.and(narrowed.conditions)} THEN ${flag(filter)} END = 1`);
      failing.push({ label, test, expected: result.tally?.failed });
    } else listed.push({ label, lines: (await listedRows(kept, label, table)).lines });
  }

  const windowed = await Promise.all(testing.map(({ planned }) => present(planned).prepared.unconditioned()));
  const tests = windowed.map(({ conditions }) => sql.and(conditions));
  const windows = [...new Map(tests.map((test) => [test.render(database.dialect), test])).values()];
  const outside = sql`CASE WHEN ${within(sql.and(windows))} THEN 0 ELSE 1 END = 1`;
  const marks: Mark[] = [...failing, { label: notChecked, test: outside }, ...seen.values()];
  const columns = files && listed.length === 0 ? [] : table.columns;
  const cells = [
    sql`1`,
    ...marks.map(({ test }) => flag(test)),
    ...columns.map((each) => textOf(table, each)),
  ];
  const lines = database.export(sql`SELECT ${sql.numbered('dq_', cells).list} FROM ${table.from}`);
  return { lines, marks, columns, listed, files };
}
