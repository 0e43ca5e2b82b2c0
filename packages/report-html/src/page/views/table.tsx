import type { Run } from '@dq/core';
import { formatCount, plural } from '@dq/core/support';
import { factsOf, foldEmpty, inert, type TableSummary, withoutRepeats } from '@dq/presentation';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { limits, useMedium } from '../medium.js';
import { hasWords, resultText, wordsOf } from '../query.js';
import { anchorOf, type Route } from '../route.js';
import { WrongBar } from './lists.js';
import { Badge, Facts, Search } from './parts.js';
import { ResultView } from './result.js';
import { Totals } from './verdict.js';

interface EvidenceProps {
  table: TableSummary;
  words: string[];
  /** The id of a result that the address names. */
  wanted?: string;
  /** Of each result's heading. */
  level: 2 | 3;
}

/** All that is known of one table. */
export function Evidence({ table, words, wanted, level }: EvidenceProps): VNode {
  const medium = useMedium();
  const [pages, setPages] = useState(1);
  const all = useMemo(() => withoutRepeats(foldEmpty(table.results)), [table]);
  const matching = all.filter((result) => words.length === 0 || hasWords(resultText(result), words));
  const max = pages * limits[medium].results;
  const shown = matching.filter(({ id }, i) => i < max || id === wanted);
  const left = matching.length - shown.length;
  return (
    <div class="evidence">
      {shown.map((result) => (
        <ResultView
          {...{ result, words, level }}
          anchor={anchorOf({ table: table.label, check: result.id })}
        />
      ))}
      {matching.length < all.length && (
        <p class="note" role="status">
          {formatCount(matching.length)} of {plural(all.length, 'check')} match.
        </p>
      )}
      {left > 0 && medium !== 'screen' && <p class="note">{plural(left, 'more check')} not shown.</p>}
      {left > 0 && medium === 'screen' && (
        <button type="button" class="button" onClick={() => setPages(pages + 1)}>
          Show more ({formatCount(left)} left)
        </button>
      )}
    </div>
  );
}

function TableHead({ table, Heading }: { table: TableSummary; Heading: 'h1' | 'h2' }): VNode {
  return (
    <div class={`card table-head ${table.status}`}>
      <div>
        <div class="titled">
          <Heading>{inert(table.label)}</Heading>
          <Badge status={table.status} />
        </div>
        <p>{inert(table.cause)}</p>
      </div>
      <div>
        <Totals tables={[table]} />
        <WrongBar table={table} />
      </div>
    </div>
  );
}

export const TableSection = ({ table, words }: Pick<EvidenceProps, 'table' | 'words'>): VNode => (
  <section class="appendix" id={anchorOf({ table: table.label })}>
    <TableHead table={table} Heading="h2" />
    <Evidence table={table} words={words} level={3} />
  </section>
);

interface PageProps {
  run: Run;
  table: TableSummary;
  route: Route;
  /** The overview's. It is taken over if the table was found by one of its rows. */
  search: string;
}

export function TablePage({ run, table, route, search: outer }: PageProps): VNode {
  const [search, setSearch] = useState(() => {
    const words = wordsOf(outer);
    const byName = hasWords(table.label.toLowerCase(), words);
    return !byName &&
      route.check === undefined &&
      table.results.some((result) => hasWords(resultText(result), words))
      ? outer
      : '';
  });
  const words = useMemo(() => wordsOf(search), [search]);
  return (
    <div class="table-page" id={anchorOf({ table: table.label })} tabIndex={-1}>
      <a class="back" href="#tables">
        ← All tables
      </a>
      <TableHead table={table} Heading="h1" />
      {useMedium() === 'paper' && <Facts facts={factsOf(run)} />}
      <Search value={search} onChange={setSearch} />
      <Evidence table={table} words={words} wanted={route.check} level={2} />
    </div>
  );
}
