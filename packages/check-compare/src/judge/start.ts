import { openWorkspace, type Workspace } from '@dq/connector-duckdb';
import { equalityFunctions } from '@dq/equality';

const open = (signal: AbortSignal, longRows: boolean): Promise<Workspace> =>
  openWorkspace(signal, { functions: equalityFunctions, spillEarly: true, longRows });

let early: { controller: AbortController; workspace: Promise<Workspace> } | undefined;
let isFirst = true;

/** The judge's workspace, which may have started already. */
export function openJudgeWorkspace(signal: AbortSignal, longRows: boolean): Promise<Workspace> {
  if (longRows || !early || signal.aborted) return open(signal, longRows);
  const { controller, workspace } = early;
  early = undefined;
  signal.addEventListener('abort', () => controller.abort(signal.reason), { once: true });
  return workspace;
}

/**
 * Starts DuckDB before a judge needs it, and gives the function that closes it if none did. Only a process's first
 * call does so, so that many equal tables waste one start.
 */
export function startJudge(): () => Promise<void> {
  if (!isFirst) return async () => {};
  isFirst = false;
  const controller = new AbortController();
  early = { controller, workspace: open(controller.signal, false) };
  // If it fails, that matters only to a judge.
  early.workspace.catch(() => {});
  return async () => {
    const unused = early?.workspace;
    early = undefined;
    await unused?.then((workspace) => workspace.close()).catch(() => {});
  };
}
