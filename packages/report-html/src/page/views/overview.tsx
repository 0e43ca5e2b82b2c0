import type { Run } from '@dq/core';
import { formatCount, plural } from '@dq/core/support';
import {
  groupFindings,
  hasSides,
  inert,
  isMigration,
  mergeGroup,
  restOf,
  type TableSummary,
} from '@dq/presentation';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Grid } from '../grid/grid.js';
import { rowMatches } from '../grid/view.js';
import { limits, useMedium } from '../medium.js';
import { anchorOf, type Route } from '../route.js';
import { describesColumns } from './cards.js';
import { FindingGrid } from './finding.js';
import { checksGrid, tablesGrid } from './lists.js';
import { Fold } from './parts.js';
import { RestOfScope } from './scope.js';
import { Evidence, TableSection } from './table.js';

const maxMergedFindings = 20;

interface Props {
  run: Run;
  tables: TableSummary[];
  words: string[];
  route: Route;
  /** Set while a table's page hides it. */
  behind: boolean;
}

function Checks({ tables, words }: Pick<Props, 'tables' | 'words'>): VNode {
  const data = useMemo(() => checksGrid(tables), [tables]);
  return <Grid name="Checks" list="checks" noun="check" data={data} words={words} />;
}

/** Findings that several tables have, each as one list, to sort a whole database by. */
function AcrossTables({ run, words }: Pick<Props, 'run' | 'words'>): VNode {
  const groups = useMemo(
    () =>
      groupFindings(run.results)
        .filter((group) => group.parts.length > 1 && !hasSides(group))
        .slice(0, maxMergedFindings)
        .map((group) => ({ finding: mergeGroup(group), rest: restOf(group) })),
    [run],
  );
  const onlyDescribes = run.summary.pass === run.results.length && !isMigration(run.results);
  return (
    <>
      {groups.map(({ finding, rest }, i) => (
        <Fold title={`${inert(finding.title)}, across tables`} open={onlyDescribes && i === 0}>
          {() => <FindingGrid finding={finding} rest={rest} words={words} />}
        </Fold>
      ))}
    </>
  );
}

/** Where there is no page to open, the evidence follows the lists. */
function Appendix({ tables, words }: Pick<Props, 'tables' | 'words'>): VNode {
  const max = limits[useMedium()].tables;
  const telling = tablesGrid(tables)
    .rows.filter((row) => rowMatches(row, words))
    .map(({ table }) => table)
    .filter(
      ({ status, alone, results }) =>
        (status !== 'pass' && !alone) ||
        results.some(({ findings }) => findings.some(({ redundant }) => !redundant)),
    );
  return (
    <>
      {telling.slice(0, max).map((table) => (
        <TableSection table={table} words={[]} />
      ))}
      {telling.length > max && (
        <p class="notice">
          The evidence of {plural(telling.length - max, 'more table')} is in this file: open it in a browser
          that runs scripts.
        </p>
      )}
    </>
  );
}

export function Overview({ run, tables, words, route, behind }: Props): VNode {
  const medium = useMedium();
  const data = useMemo(() => tablesGrid(tables), [tables]);
  const [first, second] = tables;
  const migration = isMigration(run.results);
  const noun = tables.every(({ isTable }) => isTable) ? 'table' : 'line';
  const judges = !run.results.every(({ findings }) => findings.some(describesColumns));
  return (
    <>
      {(second || migration) && (
        <section aria-label="Tables">
          <h2>{second ? 'Tables, worst first' : 'Table'}</h2>
          <Grid name="Tables" list="tables" noun={noun} data={data} words={words} />
        </section>
      )}
      {medium === 'paper' && <RestOfScope run={run} />}
      {!migration && (second || (judges && run.results.length > 1)) && (
        <section aria-label="Checks">
          <h2>Checks</h2>
          <Checks tables={tables} words={words} />
        </section>
      )}
      {migration && second && (
        <Fold title={`All ${formatCount(run.results.length)} checks`}>
          {() => <Checks tables={tables} words={words} />}
        </Fold>
      )}
      {second && <AcrossTables run={run} words={words} />}
      {second && medium !== 'screen' && !behind && <Appendix tables={tables} words={words} />}
      {first && !second && (
        <div class="table-page" id={anchorOf({ table: first.label })} tabIndex={-1}>
          <Evidence table={first} words={words} wanted={route.check} level={2} />
        </div>
      )}
    </>
  );
}
