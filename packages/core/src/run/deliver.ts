import { type Run, resultsOf, summarise } from '../contracts/result.js';
import type { ScopeNote } from '../contracts/scope.js';
import type { Database } from '../contracts/table.js';
import { createLedger, type Ledger } from '../data/meter.js';
import { watchersOf } from '../history/audience.js';
import { saveHistory } from '../history/records.js';
import { isOnRoute } from '../suite/reports.js';
import type { Route, Suite, SuiteReport } from '../suite/types.js';
import { DqError, messageOf } from '../support/errors.js';
import { saveFile } from '../support/files.js';
import { redact } from '../support/secrets.js';
import { costsOf, withCosts } from './cost.js';
import { openDatabases } from './databases.js';
import { outputPath } from './outputs.js';
import { scopeOfRun } from './run-scope.js';
import { splitId } from './split/splitter.js';

const fileDisplay = { colour: false, width: 100, verbose: true };

/** The part of a run that came from one of its suites, for that suite's own reports. */
export function partOfRun(run: Run, suite: Suite): Run {
  const results = resultsOf(
    run,
    suite.tables.flatMap(({ checks }) => checks).flatMap(({ id }) => [{ id }, { id: splitId(id) }]),
  );
  return {
    ...run,
    scope: withCosts(scopeOfRun(results, suite.scope, run.scope.task_ts), costsOf(run)),
    summary: summarise(results),
    results,
  };
}

/** The part of a run that a report is for. Its scope says so. */
function routed(run: Run, route: Route): Run {
  const results = run.results.filter((result) => isOnRoute(route, result));
  const wanted = [
    route.tags && `the tag ${route.tags.join(' or ')}`,
    route.owner && `the owner ${route.owner}`,
  ];
  const reason = `without ${wanted.filter(Boolean).join(' and ')}`;
  const others: ScopeNote = {
    kind: 'left_out',
    object: 'check',
    names: [],
    reason,
    text: `checks ${reason} left out`,
  };
  const own = [...run.scope.notes.filter(({ tables }) => tables.length === 0), others];
  return { ...run, scope: scopeOfRun(results, own, run.scope.task_ts), summary: summarise(results), results };
}

/** Writes or sends every report. One that fails stops no other; its reason is in the returned list. */
async function deliverReports(
  whole: Run,
  suite: Suite,
  reports: readonly SuiteReport[],
  signal: AbortSignal,
  ledger: Ledger,
): Promise<string[]> {
  const databases = openDatabases(suite, { signal, writable: true, ledger });
  const connect = async (name?: string): Promise<Database> => {
    const [only = '', ...others] = suite.connections.keys();
    if (name !== undefined || others.length === 0) return databases.get(name ?? only);
    throw new DqError(
      `Say which connection to write to, with connection: ${[only, ...others].join(' or ')}.`,
    );
  };
  const failures: string[] = [];
  for (const { reporter, options, path, route } of reports) {
    const run = route ? routed(whole, route) : whole;
    if (route && run.results.length === 0) continue;
    try {
      if (path && reporter.render) {
        await saveFile(await outputPath(suite, path), await reporter.render(run, options, fileDisplay));
      } else {
        await reporter.deliver?.(run, options, { folder: suite.folder, signal, connect });
      }
    } catch (error) {
      failures.push(redact(`The ${reporter.type} report failed. ${messageOf(error)}`, suite.secrets));
    }
  }
  await databases.close();
  return failures;
}

export interface Delivery {
  /** Why a report, or a history that a check needs, was not written. Any of these makes the exit code 2. */
  failures: string[];
  warnings: string[];
}

/**
 * Saves each suite's history and delivers its reports. `extra` reports get the whole run. With the run's `ledger`,
 * they have only what it left of `max_bytes_scanned`.
 */
export async function deliverRun(
  run: Run,
  suites: Suite[],
  extra: readonly SuiteReport[] = [],
  signal: AbortSignal = new AbortController().signal,
  ledger: Ledger = createLedger(),
): Promise<Delivery> {
  const delivery: Delivery = { failures: [], warnings: [] };
  for (const [i, suite] of suites.entries()) {
    if (i === 0) delivery.failures.push(...(await deliverReports(run, suite, extra, signal, ledger)));
    const part = suites.length > 1 ? partOfRun(run, suite) : run;
    const watching = watchersOf(suite);
    const others = suite.reports.filter((report) => !watching.includes(report));
    // An alert on a change goes first. If it cannot be sent, the next run must find the same change.
    const unsent = await deliverReports(part, suite, watching, signal, ledger);
    delivery.failures.push(...unsent);
    if (suite.history) {
      const place = 'folder' in suite.history ? 'folder' : 'table';
      await saveHistory(part, suite, { silent: unsent.length > 0, signal, ledger }).catch(
        (error: unknown) => {
          const needed = suite.tables.some(({ checks }) => checks.some(({ check }) => check.needsHistory));
          const reason = `History was not saved. Set history to another ${place}, or to false. ${messageOf(error)}`;
          delivery[needed || watching.length > 0 ? 'failures' : 'warnings'].push(reason);
        },
      );
    }
    delivery.failures.push(...(await deliverReports(part, suite, others, signal, ledger)));
  }
  return delivery;
}
