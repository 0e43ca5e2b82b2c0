import type { Run } from '@dq/core';
import { inert, isMigration, summariseTables } from '@dq/presentation';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type Medium, MediumContext } from './medium.js';
import { wordsOf } from './query.js';
import type { Route } from './route.js';
import { Overview } from './views/overview.js';
import { Search } from './views/parts.js';
import { Scope } from './views/scope.js';
import { SignOff } from './views/sign-off.js';
import { TablePage } from './views/table.js';
import { Verdict } from './views/verdict.js';

interface Props {
  run: Run;
  title: string;
  medium: Medium;
  route?: Route;
  /** The buttons beside the title. */
  children?: ComponentChildren;
}

/** The overview stays mounted behind a table's page, so that Back finds it sorted and filtered as it was. */
export function Report({ run, title, medium, route = {}, children }: Props): VNode {
  const tables = useMemo(() => summariseTables(run.results), [run]);
  const [search, setSearch] = useState('');
  const words = useMemo(() => wordsOf(search), [search]);
  const opened = tables.length > 1 ? tables.find(({ label }) => label === route.table) : undefined;
  const migration = isMigration(run.results);
  return (
    <MediumContext.Provider value={medium}>
      <header class="masthead">
        <strong>{inert(title)}</strong>
        {children}
      </header>
      <main class={medium}>
        <div hidden={opened !== undefined}>
          <Verdict run={run} tables={tables} />
          <Scope run={run} />
          {medium === 'paper' && migration && <SignOff />}
          {medium === 'still' && (
            <p class="notice">Scripts are off, so nothing here sorts or searches, and long lists are cut.</p>
          )}
          <Search value={search} onChange={setSearch} />
          <Overview run={run} tables={tables} words={words} route={route} behind={opened !== undefined} />
        </div>
        {opened && <TablePage key={opened.label} run={run} table={opened} route={route} search={search} />}
      </main>
    </MediumContext.Provider>
  );
}
