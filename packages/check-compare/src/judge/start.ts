import { openWorkspace, type Workspace } from '@dq/connector-duckdb';
import { equalityFunctions } from '@dq/equality';

const open = (signal: AbortSignal, longRows: boolean): Promise<Workspace> =>
  openWorkspace(signal, { functions: equalityFunctions, spillEarly: true, longRows });

let early: { signal: AbortSignal; workspace: Promise<Workspace> } | undefined;
let isFirst = true;

/** The judge's workspace, which may have started already. */
export function openJudgeWorkspace(signal: AbortSignal, longRows: boolean): Promise<Workspace> {
  if (longRows || early?.signal !== signal) return open(signal, longRows);
  const { workspace } = early;
  early = undefined;
  return workspace;
}

/** Starts DuckDB while `work` reads rows. Only a process's first diff does, so that many equal tables waste one start. */
export async function withEarlyJudge<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  if (!isFirst) return work();
  isFirst = false;
  early = { signal, workspace: open(signal, false) };
  // If it fails, that matters only to a judge.
  early.workspace.catch(() => {});
  try {
    return await work();
  } finally {
    const unused = early?.workspace;
    early = undefined;
    await unused?.then((workspace) => workspace.close()).catch(() => {});
  }
}
