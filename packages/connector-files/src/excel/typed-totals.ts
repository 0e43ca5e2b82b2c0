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
  /** Each a column and its number, which is not 0. */
  amounts: [number, number][];
}

const labelAt = ({ texts, stored }: TextRow): number =>
  texts.findIndex((text, i) => stored[i] === 't' && totalWord.test(text));

/** Whether a row has a word such as `Total`, or only numbers below a row that starts with a text. */
export function mayBeTotal(row: TextRow, previous: TextRow | undefined): boolean {
  if (row.stored.includes('t')) return labelAt(row) >= 0;
  return previous?.stored[0] === 't' && (row.columns[0] ?? 0) > (previous.columns[0] ?? 0);
}

/** A number to the left of a label counts the rows, so `from` leaves it out. */
function amountsOf({ columns, texts, stored }: TextRow, from = 0): Candidate['amounts'] {
  return columns.flatMap((column, i): Candidate['amounts'] => {
    const amount = Number(stored[i] === 'v' ? texts[i]?.replace(',', '.') : texts[i]);
    return i >= from && amount && Number.isFinite(amount) ? [[column, amount]] : [];
  });
}

/** Beside its sums, a row with a label may have a mean or a share. */
function addsUp({ row, amounts }: Candidate, from: Mark, to: Mark): boolean {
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
 * The numbers of the rows that are totals, though no formula says so. A word such as `Total` may be part of a name,
 * so the row must also add up a group of rows. A group starts at the header, an empty row, a heading or a total.
 */
export async function findTypedTotals(
  batches: AsyncIterable<TextRow[]>,
  headerRow: number,
  formulaTotals: Set<number>,
): Promise<number[]> {
  const start: Mark = { rows: 0, sums: [] };
  const running: Mark = { rows: 0, sums: [] };
  let marks: Mark[] = [];
  const sure = new Set<TextRow>();
  /** These are totals only where a sure one has the same cells filled. */
  const likely: TextRow[] = [];
  /** The last row with a label, which may stand above the rows that it adds up. */
  let leading: (Candidate & { below: Mark }) | undefined;
  let previous: TextRow | undefined;

  function mark(): Mark {
    const here = { rows: running.rows, sums: [...running.sums] };
    marks = [...marks.slice(1 - maxMarks), here];
    if (leading && here.rows - leading.below.rows > 1 && addsUp(leading, leading.below, here))
      sure.add(leading.row);
    return here;
  }

  function addData(row: TextRow): void {
    const amounts = amountsOf(row);
    for (const [column, amount] of amounts) running.sums[column] = (running.sums[column] ?? 0) + amount;
    if (amounts.length > 0 || row.stored.includes('v')) running.rows++;
    else mark();
  }

  function weigh(row: TextRow): void {
    const label = labelAt(row);
    const above = label < 0 ? running : mark();
    const candidate = { row, amounts: amountsOf(row, label) };
    const groupSizes = [start, ...marks]
      .filter((from) => addsUp(candidate, from, above))
      .map((from) => above.rows - from.rows);
    if (groupSizes.some((size) => size > 1) || isNamedTotal(row, previous)) sure.add(row);
    else if (groupSizes.length > 0 || (label >= 0 && row.columns.length < (previous?.columns.length ?? 0)))
      likely.push(row);
    if (!sure.has(row) && groupSizes.length === 0) addData(row);
    if (label >= 0) leading = { ...candidate, below: mark() };
    else if (sure.has(row)) mark();
  }

  for await (const rows of batches) {
    for (const row of rows.filter(({ number }) => number > headerRow)) {
      const isSum = formulaTotals.has(row.number);
      if (isSum || (previous && row.number > previous.number + 1)) mark();
      if (isSum) continue;
      if (mayBeTotal(row, previous)) weigh(row);
      else addData(row);
      previous = row;
    }
  }
  mark();
  const shapes = new Set([...sure].map(({ columns }) => columns.join()));
  const alike = likely.filter(({ columns }) => shapes.has(columns.join()));
  return [...new Set([...sure, ...alike])].map(({ number }) => number);
}
