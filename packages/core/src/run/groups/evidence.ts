import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { hasFailingRows, rowsWhere } from '../../checks/evidence.js';
import type { CheckContext, FailingRows, Outcome } from '../../contracts/check.js';
import type { RowStream } from '../../contracts/connector.js';
import type { Finding } from '../../contracts/result.js';
import type { Table } from '../../contracts/table.js';
import { type Sql, sql } from '../../sql/tag.js';
import { createScratch } from '../../support/files.js';
import { isFlagged, type Judged } from './combine.js';

export type Wanted = Pick<CheckContext, 'samples' | 'failedRowsFile' | 'saveFailedRows'>;

/** A group that has rows. */
export interface Present extends Judged {
  filter: Sql;
  /** Set if the check tested these rows of the group's own table, and no other. */
  where?: FailingRows['where'];
  /** Judges the group once more, with evidence. */
  again(wanted: Wanted): Promise<Outcome>;
}

type Gathered = Pick<Outcome, 'failing'> & { findings: Finding[] };

/** A query that joins those of more groups would be too long to copy. */
const maxJoinedQueries = 50;

const hasFailures = ({ outcome }: Judged): boolean => hasFailingRows(outcome);

/** The test of a failing row, if it is the same in every group. A group that has only NULLs tests none. */
function commonTest(groups: Present[], { database }: Table): FailingRows['where'] {
  if (!groups.some(hasFailures)) return undefined;
  const tested = groups.filter(({ outcome: { tally } }) => !tally || tally.passed + tally.failed > 0);
  const tests = new Set(tested.map(({ where }) => where?.filter.render(database.dialect)));
  return tests.size === 1 ? tested[0]?.where : undefined;
}

async function saveEach(groups: Present[], { failedRowsFile, saveFailedRows }: Wanted): Promise<void> {
  const scratch = createScratch();
  const path = scratch.path();
  let columns: string[] | undefined;
  const append = (rows: RowStream): Promise<void> => {
    columns = rows.columns;
    return pipeline(rows.lines, createWriteStream(path, { flags: 'a' }));
  };
  try {
    for (const group of groups) await group.again({ samples: 0, failedRowsFile, saveFailedRows: append });
    if (columns) await saveFailedRows?.({ columns, lines: createReadStream(path) });
  } finally {
    scratch.remove();
  }
}

/** Where each group has a test of its own, the sample is the worst group's. */
async function gatherEach(groups: Present[], context: CheckContext): Promise<Gathered> {
  const failing = groups.filter(hasFailures);
  if (context.saveFailedRows) await saveEach(failing, context);
  const worst = context.samples ? groups.find(isFlagged) : undefined;
  const { findings = [] } = (await worst?.again({ samples: context.samples })) ?? {};
  const queries = failing.flatMap(({ outcome }) => outcome.failing?.query ?? []);
  const isWhole =
    queries.length > 0 && queries.length === failing.length && queries.length <= maxJoinedQueries;
  return {
    findings: findings.map((finding) => ({ ...finding, title: `${finding.title} in ${worst?.name}` })),
    ...(isWhole && { failing: { query: sql.join(queries, '\nUNION ALL\n') } }),
  };
}

/** Samples and saves the failing rows of groups that come worst first. Unless `mayName`, no SQL holds a group's values. */
export async function gatherFromGroups(
  groups: Present[],
  context: CheckContext,
  mayName: boolean,
): Promise<Gathered> {
  const { table, samples, saveFailedRows } = context;
  const test = commonTest(groups, table);
  if (!test) return mayName || saveFailedRows ? gatherEach(groups, context) : { findings: [] };
  const total = groups.reduce((sum, { outcome }) => sum + (outcome.tally?.failed ?? 0), 0);
  const everywhere = rowsWhere(table, test.filter, test.about, total);
  await saveFailedRows?.(await everywhere.all(), everywhere.failing);
  const worst = groups.filter((group) => isFlagged(group) && hasFailures(group)).slice(0, samples);
  const inWorst = sql.and([sql`(${test.filter})`, sql.or(worst.map(({ filter }) => filter))]);
  const sampled = mayName ? rowsWhere(table, inWorst, test.about, total) : everywhere;
  const finding = worst.length ? await sampled.sample(samples) : undefined;
  return { findings: finding ? [finding] : [], failing: everywhere.failing };
}
