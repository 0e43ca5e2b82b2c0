import type { Cell, Finding, Histogram } from '@dq/core';
import { formatCount, groupBy, plural } from '@dq/core/support';
import { inert, showCell } from '@dq/presentation';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { HistogramChart } from '../charts/histogram.js';
import { Grid } from '../grid/grid.js';
import { gridOf } from '../grid/model.js';
import { limits, useMedium } from '../medium.js';
import { hasWords, searchText } from '../query.js';
import { Bar, Facts, Fold } from './parts.js';

export const describesColumns = ({ kinds }: Finding): boolean => kinds?.[0] === 'column';

/** One row of a finding. */
interface Entry {
  finding: Finding;
  row: Cell[];
  histogram?: Histogram;
}

const isCategory = ({ finding }: Entry): boolean => finding.kinds?.[1] === 'category';
const figureOf = (cell: Cell = null): number => Number(cell?.replace(/[^\d.]/g, ''));

/** The cell after the name holds a histogram's bars as text, which the chart replaces. */
function factsIn({ finding, row, histogram }: Entry): [string, string][] {
  const first = histogram ? 2 : 1;
  return finding.columns.flatMap((name, i) =>
    i < first || row[i] === null ? [] : [[name, showCell(row[i] ?? null)]],
  );
}

/** Bars are shares of all rows, so a rare value looks rare however it ranks. */
function TopValues({ entries }: { entries: Entry[] }): VNode | null {
  const [first] = entries;
  if (!first) return null;
  return (
    <table class="top-values">
      <caption>{inert(first.finding.title)}</caption>
      <tbody>
        {entries.map(({ row: [, value = null, rows, share] }) => (
          <tr>
            <th scope="row">{showCell(value) || '""'}</th>
            <td>
              <Bar parts={[['plain', figureOf(share)]]} whole={100} />
            </td>
            <td>{rows}</td>
            <td>{share}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Figure({ finding, row, histogram }: Entry): VNode {
  const facts = factsIn({ finding, row, histogram });
  if (!histogram) return <Facts facts={facts} />;
  return (
    <figure>
      <figcaption>{inert(finding.title)}</figcaption>
      {histogram.bins.length > 1 && <HistogramChart histogram={histogram} />}
      <Facts facts={facts} look="facts small" />
    </figure>
  );
}

/** Charts of anything but the values themselves, such as their lengths, come last. */
function Card({ name, entries, Heading }: { name: string; entries: Entry[]; Heading: 'h3' | 'h4' }): VNode {
  const facts = entries.filter((entry) => !entry.histogram && !isCategory(entry));
  const charts = entries.filter(({ histogram }) => histogram);
  return (
    <section class="column-card">
      <Heading>{showCell(name)}</Heading>
      {[...facts, ...charts.filter(({ finding }) => finding.row_values)].map(Figure)}
      <TopValues entries={entries.filter(isCategory)} />
      {charts.filter(({ finding }) => !finding.row_values).map(Figure)}
    </section>
  );
}

interface Props {
  findings: Finding[];
  words: string[];
  Heading: 'h3' | 'h4';
}

/** Gathers what several findings say of each column into one card. The first also shows as a list, to sort by. */
export function Cards({ findings, words, Heading }: Props): VNode {
  const { columns, list } = useMemo(() => {
    const own = findings.filter(describesColumns);
    const entries = own.flatMap((finding) =>
      finding.rows.map((row, r): Entry => ({ finding, row, histogram: finding.histograms?.[r] })),
    );
    return { columns: [...groupBy(entries, ({ row }) => row[0] ?? '')], list: own[0] && gridOf(own[0]) };
  }, [findings]);
  const matching = columns.filter(([, entries]) =>
    hasWords(searchText(entries.flatMap(({ row }) => row)), words),
  );
  const shown = useMedium() === 'still' ? matching.slice(0, limits.still.rows) : matching;
  return (
    <>
      {list && (
        <Fold title={`${plural(columns.length, 'column')} as a table, to sort and filter`}>
          {() => <Grid name="Columns" noun="column" data={list} words={words} />}
        </Fold>
      )}
      <div class="cards">
        {shown.map(([name, entries]) => (
          <Card key={name} {...{ name, entries, Heading }} />
        ))}
      </div>
      {shown.length < columns.length && (
        <p class="note">
          Showing {formatCount(shown.length)} of {plural(columns.length, 'column')}.
        </p>
      )}
    </>
  );
}
