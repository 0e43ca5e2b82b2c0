import type { Workspace } from '@dq/connector-duckdb';
import { type Cell, type Sql, sql } from '@dq/core';
import { type Both, describePair, type Equality, exactForm, sides } from '@dq/equality';
import type { Differences } from '../judge/differences.js';
import { changesIn, everyNth, keyCell, shownCell, sideCell } from '../judge/tables.js';
import type { ChangeCause } from '../outputs.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import { daylightCause } from './daylight.js';
import { type Cause, causes, cutToDate, shifted } from './known-causes.js';
import { showDifference } from './sample.js';

/** Longer values, in bytes, get only the quick tests. */
const maxExaminedBytes = 1_000_000;
/** Changes in rarer groups than this many count as "other". */
const maxGroups = 200;
/** The share of a cause's changes that its leading amounts must cover. */
const minCoverage = 0.8;
/** Fewer changes than this may share a value by chance. */
const minConstantRows = 3;
/** The shifted values that a zone must explain, for each amount. */
const sampledShifts = 200;

/** A column with more changes than this is explained from about `sampledChanges` of them. */
const maxExaminedChanges = 100_000;
const sampledChanges = 20_000;
/** Likewise for the bytes of its changed values, but a sample has about `minSampledChanges` at least. */
const maxExaminedTotal = 100_000_000;
const sampledTotal = 20_000_000;
const minSampledChanges = 200;

interface ChangeGroup {
  cause: Omit<Cause, 'test'> | undefined;
  amount: number;
  rows: number;
  /** The `rowid` of its first change. */
  row: Cell;
}

/** A cause that should be one constant, but has many amounts, explains nothing. */
function settle(groups: ChangeGroup[]): ChangeGroup[] {
  const settled = new Map<unknown, ChangeGroup>();
  for (const group of groups) {
    const alike = groups.filter(({ cause }) => cause === group.cause);
    const { amounts } = group.cause ?? {};
    const leading = alike.slice(0, amounts);
    const total = (some: ChangeGroup[]): number => some.reduce((sum, { rows }) => sum + rows, 0);
    const explains =
      amounts === undefined || (leading.includes(group) && total(leading) >= minCoverage * total(alike));
    const cause = explains ? group.cause : undefined;
    const key = cause?.amounts ? group : cause;
    const kept = settled.get(key) ?? { ...group, cause, rows: 0 };
    settled.set(key, { ...kept, rows: kept.rows + group.rows, amount: Math.max(kept.amount, group.amount) });
  }
  return [...settled.values()].sort((x, y) => y.rows - x.rows);
}

/** Changes by two amounts become one group, if they follow a zone's clocks. `changed` is a query for `a` and `b`. */
async function withDaylight(
  groups: ChangeGroup[],
  changed: Sql,
  equality: Equality,
  workspace: Workspace,
): Promise<ChangeGroup[]> {
  const [first, second] = groups.filter(({ cause }) => cause === shifted);
  if (!first || !second || equality.family === 'time') return groups;
  const amount = sql`CAST(${shifted.amount?.(equality) ?? null} AS DOUBLE)`;
  const sample: Both<string>[] = [];
  for (const group of [first, second]) {
    const found = await workspace.query(
      sql`SELECT a, b FROM (${changed}) WHERE ${amount} = ${group.amount} ORDER BY hash(row) LIMIT ${sampledShifts}`,
    );
    sample.push(...found.map(([source, target]) => ({ source: String(source), target: String(target) })));
  }
  const cause = daylightCause(sample, equality);
  if (!cause) return groups;
  const others = groups.filter((group) => group !== first && group !== second);
  return [{ ...first, cause, rows: first.rows + second.rows }, ...others].sort((x, y) => y.rows - x.rows);
}

/** What all of a column's changes show together, where one alone would be taken for something else. */
async function sharedCause(
  groups: ChangeGroup[],
  changed: Sql,
  equality: Equality,
  workspace: Workspace,
): Promise<ChangeGroup['cause']> {
  const rows = groups.reduce((sum, group) => sum + group.rows, 0);
  const has = (wanted: Cause | undefined): boolean => groups.some(({ cause }) => cause === wanted);
  if (!has(undefined) && !(has(shifted) && groups.length > 1)) return undefined;
  const [[isCut, isConstant] = []] =
    await workspace.query(sql`SELECT CAST(bool_and(coalesce(${cutToDate.test(equality)}, false)) AS INTEGER),
    CAST(min(hash(b)) = max(hash(b)) AND min(hash(a)) < max(hash(a)) AS INTEGER) FROM (${changed})`);
  if (isCut === '1') return cutToDate;
  return isConstant === '1' && rows >= minConstantRows
    ? { describe: () => 'one constant for all' }
    : undefined;
}

/** The changes of a column that are looked at: `FROM …`, and how many they are. */
interface Examined {
  rows: Sql;
  count: number;
}

/** One in so many of a column's changes is examined. */
async function chooseStep(i: number, changes: number, workspace: Workspace): Promise<number> {
  if (changes < 2 * minSampledChanges) return 1;
  const sizes = sides.map((side) => sql`coalesce(sum(strlen(${sideCell(side, i)})), 0)`);
  const [[total] = []] = await workspace.query(sql`SELECT ${sql.join(sizes, ' + ')} ${changesIn(i)}`);
  const forCount = changes > maxExaminedChanges ? changes / sampledChanges : 1;
  const forBytes = Number(total) > maxExaminedTotal ? Number(total) / sampledTotal : 1;
  return Math.floor(Math.min(Math.max(forCount, forBytes), changes / minSampledChanges));
}

async function chooseExamined(
  plan: RowsPlan,
  i: number,
  changes: number,
  workspace: Workspace,
): Promise<Examined> {
  const all = { rows: changesIn(i), count: changes };
  const step = await chooseStep(i, changes, workspace);
  if (step === 1) return all;
  const rows = sql`${changesIn(i)} AND ${everyNth(plan, step)}`;
  const [[count] = []] = await workspace.query(sql`SELECT count(*) ${rows}`);
  return Number(count) > 0 ? { rows, count: Number(count) } : all;
}

/** Scales a sample's groups so that they add up to all the changes. The first and largest takes the remainder. */
function scaled(groups: ChangeGroup[], { count }: Examined, changes: number): ChangeGroup[] {
  const [first, ...others] = groups.map((group) => ({
    ...group,
    rows: Math.round((group.rows * changes) / count),
  }));
  return first
    ? [{ ...first, rows: others.reduce((left, { rows }) => left - rows, changes) }, ...others]
    : [];
}

async function groupChanges(
  { source, target }: Equality,
  i: number,
  { rows: examined, count: changes }: Examined,
  workspace: Workspace,
): Promise<ChangeGroup[]> {
  // A cause describes the values as they are, so no leniency applies.
  const equality = describePair({ source: { type: source }, target: { type: target } });
  // Two untyped columns are compared as text, but may still hold numbers or times.
  const fitting = causes.filter(
    ({ families }) => !families || equality.untyped || families.includes(equality.family),
  );
  const which = fitting.map(({ test }, at) => sql`WHEN ${test(equality)} THEN ${at}`);
  const quick = which.filter((_, at) => fitting[at]?.quick);
  const ifLong = sql`WHEN greatest(strlen(a), strlen(b)) > ${maxExaminedBytes} THEN CASE ${sql.join(quick, ' ')} END`;
  const amounts = fitting.map(
    ({ amount }, at) => sql`WHEN ${at} THEN CAST(${amount?.(equality) ?? 0} AS DOUBLE)`,
  );
  const changed = sql`SELECT rowid AS row, ${exactForm(sideCell('source', i), equality, 'source')} AS a,
    ${exactForm(sideCell('target', i), equality, 'target')} AS b ${examined}`;
  const found = await workspace.query(sql`SELECT cause, amount, n, example FROM (
    SELECT cause, CASE cause ${sql.join(amounts, ' ')} END AS amount, count(*) AS n, min(row) AS example
    FROM (SELECT *, CASE ${ifLong} ${sql.join(which, ' ')} END AS cause FROM (${changed}))
    GROUP BY ALL) ORDER BY n DESC, cause, amount LIMIT ${maxGroups}`);
  const groups = found.map(
    ([cause, amount, rows, row = null]): ChangeGroup => ({
      row,
      amount: Number(amount),
      rows: Number(rows),
      cause: cause === null ? undefined : fitting[Number(cause)],
    }),
  );
  const unlisted = changes - groups.reduce((sum, { rows }) => sum + rows, 0);
  const rest =
    unlisted > 0 ? [{ cause: undefined, amount: 0, rows: unlisted, row: groups.at(-1)?.row ?? null }] : [];
  const settled = settle([...groups, ...rest]);
  const cause = await sharedCause(settled, changed, equality, workspace);
  if (cause) return [{ cause, amount: 0, rows: changes, row: settled[0]?.row ?? null }];
  return withDaylight(settled, changed, equality, workspace);
}

/** Read apart from the groups, since an aggregate of long values would hold them all. */
async function exampleOf(
  plan: RowsPlan,
  row: Cell,
  equality: Equality,
  i: number,
  workspace: Workspace,
): Promise<ChangeCause['example']> {
  const cells = [...sides.map((side) => shownCell(equality, side, i)), ...keyColumns(plan).map(keyCell)];
  const [[source, target, ...key] = []] = await workspace.query(
    sql`SELECT ${sql.join(cells)} ${changesIn(i)} AND rowid = CAST(${row} AS BIGINT)`,
  );
  return structuredClone({
    ...showDifference(source, target),
    key: key.map((cell) => showDifference(cell).source),
  });
}

/** Groups each column's changed values by cause. It reads only the judge's rows. */
export async function explainChanges(
  plan: RowsPlan,
  { byColumn, workspace }: Differences,
  withExamples: boolean,
): Promise<ChangeCause[]> {
  const explained: ChangeCause[] = [];
  for (const [i, { name, equality }] of plan.columns.entries()) {
    const changes = byColumn[i];
    if (!changes || !workspace) continue;
    const examined = await chooseExamined(plan, i, changes, workspace);
    const groups = await groupChanges(equality, i, examined, workspace);
    for (const { cause, amount, row, rows } of scaled(groups, examined, changes)) {
      explained.push({
        column: name,
        cause: cause?.describe(amount) ?? 'other',
        rows,
        ...(examined.count < changes && { sampled: examined.count }),
        ...(cause?.option && { option: cause.option(amount) }),
        ...(withExamples && { example: await exampleOf(plan, row, equality, i, workspace) }),
      });
    }
  }
  return explained;
}
