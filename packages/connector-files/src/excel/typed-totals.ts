import { groupBy } from '@dq/core/support';
import type { TextRow } from './scan.js';

const totalWord =
  /\b((sub|grand)?total[es]?|totaal|totaux|sum|summ[ae]|zwischensumme|gesamt(summe|ergebnis)?|ergebnis)\b|итого|[合小总總][计計]/i;
/** No product or customer has such a name. */
const onlyForTotals = /^\W*(sub[ -]?|sous[ -]|grand )totals?\W*$/i;
/** A company may have this name. */
const bareTotal = /^\W*totals?\W*$/i;

/** A typed total may be rounded to the cent. */
const tolerance = 0.005;
/** How many groups back, or subtotals within a total, a sum may start. */
const maxMarks = 100;

/** A place between two rows, with what the rows of data above it add up to in each column. */
interface Mark {
  rows: number;
  sums: number[];
}

/** A row that may be a total. */
interface Candidate {
  row: TextRow;
  /** The most rows that it adds up, or 0. */
  groupSize: number;
  /** Set if its label leaves no doubt. */
  isNamed: boolean;
  /** Set if it has fewer cells than the row above it. */
  isSparse: boolean;
}

const labelAt = ({ texts, stored }: TextRow): number =>
  texts.findIndex((text, i) => stored[i] === 't' && totalWord.test(text));

/** Whether a row has a word such as `Total`, or only numbers below a row that starts with a text. */
export function mayBeTotal(row: TextRow, previous: TextRow | undefined): boolean {
  if (row.stored.includes('t')) return labelAt(row) >= 0;
  return previous?.stored[0] === 't' && (row.columns[0] ?? 0) > (previous.columns[0] ?? 0);
}

/** The numbers other than 0, from a cell on. */
function amountsOf({ columns, texts, stored }: TextRow, from = 0): [column: number, amount: number][] {
  return columns.flatMap((column, i): [number, number][] => {
    const amount = Number(stored[i] === 'v' ? texts[i]?.replace(',', '.') : texts[i]);
    return i >= from && amount && Number.isFinite(amount) ? [[column, amount]] : [];
  });
}

/** Beside its sums, a row with a label may have a mean or a share. */
function addsUp(row: TextRow, from: Mark, to: Mark): boolean {
  // A number to the left of a label is an id.
  const amounts = amountsOf(row, labelAt(row));
  const sums = amounts.filter(
    ([column, amount]) => Math.abs((to.sums[column] ?? 0) - (from.sums[column] ?? 0) - amount) <= tolerance,
  );
  return sums.length > 0 && sums.length >= (labelAt(row) < 0 ? amounts.length : amounts.length / 2);
}

/** Whether a row's only text says that it is a total, even if its numbers are wrong. */
function isNamedTotal(row: TextRow, previous: TextRow | undefined): boolean {
  const textsOf = (each?: TextRow): string[] => each?.texts.filter((_, i) => each.stored[i] === 't') ?? [];
  const [label = '', ...others] = textsOf(row);
  if (others.length > 0 || !row.stored.includes('v')) return false;
  return onlyForTotals.test(label) || (bareTotal.test(label) && textsOf(previous).length > 1);
}

/**
 * Tries each row that may be a total on the groups of rows beside it.
 * A group starts at the header, an empty row, a heading or a label.
 */
async function findCandidates(
  batches: AsyncIterable<TextRow[]>,
  headerRow: number,
  formulaTotals: Set<number>,
): Promise<Candidate[]> {
  const start: Mark = { rows: 0, sums: [] };
  const running: Mark = { rows: 0, sums: [] };
  const marks: Mark[] = [];
  const candidates: Candidate[] = [];
  /** The last row with a label, which may stand above the rows that it adds up. */
  let leading: { candidate: Candidate; below: Mark } | undefined;
  let previous: TextRow | undefined;

  function tryGroup(candidate: Candidate, from: Mark): void {
    if (addsUp(candidate.row, from, running))
      candidate.groupSize = Math.max(candidate.groupSize, running.rows - from.rows);
  }

  function mark(): Mark {
    if (leading) tryGroup(leading.candidate, leading.below);
    const here = { rows: running.rows, sums: [...running.sums] };
    if (marks.push(here) > maxMarks) marks.shift();
    return here;
  }

  function addData(row: TextRow): void {
    const amounts = amountsOf(row);
    for (const [column, amount] of amounts) running.sums[column] = (running.sums[column] ?? 0) + amount;
    if (amounts.length > 0 || row.stored.includes('v')) running.rows++;
    else mark();
  }

  function addCandidate(row: TextRow): void {
    const hasLabel = labelAt(row) >= 0;
    const isSparse = hasLabel && row.columns.length < (previous?.columns.length ?? 0);
    const candidate = { row, groupSize: 0, isNamed: isNamedTotal(row, previous), isSparse };
    candidates.push(candidate);
    if (hasLabel) mark();
    for (const from of [start, ...marks]) tryGroup(candidate, from);
    if (candidate.groupSize === 0 && !candidate.isNamed) addData(row);
    if (hasLabel) leading = { candidate, below: mark() };
    else if (candidate.groupSize > 0) mark();
  }

  for await (const rows of batches) {
    for (const row of rows.filter(({ number }) => number > headerRow)) {
      const isSum = formulaTotals.has(row.number);
      if (isSum || (previous && row.number > previous.number + 1)) mark();
      if (isSum) continue;
      if (mayBeTotal(row, previous)) addCandidate(row);
      else addData(row);
      previous = row;
    }
  }
  mark();
  return candidates;
}

/** Rows with the same cells filled, and the same sort of label, stand or fall together. */
const kindOf = ({ row }: Candidate): string =>
  `${row.columns} ${bareTotal.test(row.texts[labelAt(row)] ?? '')}`;

/**
 * The numbers of the rows that are totals, though no formula says so. A word such as `Total` may be part of a
 * product's name, and among many sales of it some add up by chance. So at least half of the rows of a kind must.
 */
export async function findTypedTotals(
  batches: AsyncIterable<TextRow[]>,
  headerRow: number,
  formulaTotals: Set<number>,
): Promise<number[]> {
  const candidates = await findCandidates(batches, headerRow, formulaTotals);
  return [...groupBy(candidates, kindOf).values()].flatMap((kind) => {
    const adding = kind.filter(({ groupSize }) => groupSize > 0);
    const areTotals = adding.length >= kind.length / 2 && adding.some(({ groupSize }) => groupSize > 1);
    return kind
      .filter(({ isNamed, isSparse, groupSize }) => isNamed || (areTotals && (groupSize > 0 || isSparse)))
      .map(({ row }) => row.number);
  });
}
