import { createWriteStream } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Mendable, mendableOutput, tableOutput } from '@dq/check-compare';
import { DqError, outputOf, type Result, type Run } from '@dq/core';
import { type RunOptions, runSuites, type Suite, type SuiteTable } from '@dq/core/host';
import { createScratch, groupBy, present, replaceFile } from '@dq/core/support';
import { createDraft, type Draft } from './draft.js';
import { describeTally, header, tallyParts } from './header.js';
import { schedule } from './schedule.js';
import { listing, transaction } from './script.js';

/** A check that has `fix_sql`. */
export interface Request {
  suite: Suite;
  table: SuiteTable;
  check: SuiteTable['checks'][number];
  /** As the user wrote it. */
  file: string;
}

const severalTargets = (file: string): DqError =>
  new DqError(`${file} would hold SQL for several connections. Give each target a fix_sql of its own.`);

/** Room for the next pieces of a script to be read while one is written. */
const bytesAhead = 1 << 21;

/** A file to write. */
interface Script {
  path: string;
  /** As the user wrote it. */
  file: string;
  /** The fingerprint of its target. */
  target: string;
  draft: Draft;
}

/** Before any row is read. A path may still have its variables. */
function refuseClashes(requests: Request[]): void {
  for (const [path, own] of groupBy(requests, ({ suite, file }) => resolve(suite.folder, file))) {
    const { file } = present(own[0]);
    const targets = own.map(({ suite, check }) => suite.connections.get(String(check.target?.connection)));
    if (new Set(targets).size > 1) throw severalTargets(file);
    if (own.some(({ suite }) => suite.reports.some((report) => report.path === path)))
      throw new DqError(`${file} is a report too. Choose another name for fix_sql.`);
  }
}

/** Writes one file, and has each result say what it holds of its table. */
async function writeScript(
  { path, file, draft }: Script,
  requests: Request[],
  run: Run,
  signal: AbortSignal,
): Promise<void> {
  const results = new Map(run.results.map((result) => [result.id, result]));
  const resultOf = (id: string): Result => present(results.get(id));
  const whole = new Set(draft.parts.filter(({ id }) => resultOf(id).status !== 'error'));
  const order = await schedule(draft, whole, signal);
  const tallies = tallyParts(draft, order);
  const unmended = [
    ...requests
      .filter((request) => request.file === file)
      .map(({ check }) => resultOf(check.id))
      .filter(({ status }) => status === 'error'),
    ...run.results.filter((result) => outputOf(result, tableOutput)?.onlyIn),
  ];
  const changing = [...tallies]
    .filter(([, tally]) => tally.insert + tally.update + tally.delete > 0)
    .map(([part]) => part);
  function* pieces(): Generator<string | Buffer> {
    yield header(tallies, results, unmended);
    yield* transaction(draft, order, changing);
    yield* listing(draft, order);
  }
  const mode = 0o600;
  await replaceFile(
    path,
    (temporary) =>
      pipeline(pieces(), createWriteStream(temporary, { mode, highWaterMark: bytesAhead }), { signal }),
    mode,
  );
  for (const [part, tally] of tallies) {
    if (!whole.has(part)) continue;
    const result = resultOf(part.id);
    const { insert: inserts, update: updates, delete: deletes, listed } = tally;
    result.details = { ...result.details, fix_sql: { inserts, updates, deletes, listed } };
    result.message += ` In ${basename(path)}: ${describeTally(tally)}.`;
  }
}

const needsMending = ({
  counts: { changed, only, duplicateKeys },
  unverified,
  oneSided,
}: Mendable): boolean => changed + only.source + only.target + duplicateKeys + unverified > 0 || oneSided;

/** Runs the suites, and writes the scripts that these checks ask for. A run that is cancelled writes none. */
export async function runAndRepair(suites: Suite[], requests: Request[], options: RunOptions): Promise<Run> {
  refuseClashes(requests);
  const { signal = new AbortController().signal, earlier } = options;
  const scratch = createScratch();
  const scripts = new Map<string, Script>();
  const files = new Map(requests.map(({ check, file }) => [check.id, file]));
  const mended = new Set(requests.map(({ table }) => table));
  try {
    const run = await runSuites(suites, {
      ...options,
      // A journal has no rows to mend from.
      earlier: earlier && ((table, open) => (mended.has(table) ? undefined : earlier(table, open))),
      async onRows(output, result) {
        const mendable = mendableOutput.read(output);
        if (!mendable) return options.onRows?.(output, result);
        const { path, tables } = mendable;
        const file = present(files.get(result.id));
        const target = tables.target.database.fingerprint;
        const script = scripts.get(path) ?? { path, file, target, draft: createDraft(scratch) };
        scripts.set(path, script);
        if (script.target !== target) throw severalTargets(file);
        if (needsMending(mendable)) await script.draft.add(mendable, result);
      },
    });
    if (!signal.aborted)
      for (const script of scripts.values()) await writeScript(script, requests, run, signal);
    return run;
  } finally {
    for (const { draft } of scripts.values()) draft.close();
    scratch.remove();
  }
}
