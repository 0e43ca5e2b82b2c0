import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

export interface Server {
  /** Connects as a superuser. */
  url: string;
  port: number;
  stop(): Promise<void>;
}

export interface DatabaseServer extends Server {
  /** The main process, for tests that kill it. */
  pid: number;
}

export interface Engine {
  name: string;
  /** How to get the engine, for the line that a skipped suite prints. */
  install: string;
  installed(): boolean;
  /** `settings` are extra command-line arguments of the server. */
  start(settings?: string[]): Promise<DatabaseServer>;
}

export interface Account {
  uid?: number;
  gid?: number;
}

/** Where `.ci/run` installs engines, one conda prefix each. */
export const enginesFolder: string = process.env.DQ_ENGINES ?? '/opt/dq-engines';

/** Database servers refuse to run as root, so root runs them as `nobody`. */
export const account: Account = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

export function findProgram(engine: string, program: string, folders: string[] = []): string | undefined {
  return [join(enginesFolder, engine, 'bin'), ...(process.env.PATH ?? '').split(delimiter), ...folders]
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

/** The tests' set-up empties this variable for an engine that would not start. */
export const hasFailed = (engine: string): boolean =>
  process.env[`DQ_TEST_${engine.toUpperCase()}_URL`] === '';

export function dataFolder(engine: string): string {
  const folder = mkdtempSync(join(tmpdir(), `dq-server-${engine}-`));
  chmodSync(folder, 0o777);
  return folder;
}

export const pidIn = (file: string): number => Number.parseInt(readFileSync(file, 'utf8'), 10);

export async function runProgram(program: string, args: string[], cwd: string): Promise<void> {
  await promisify(execFile)(program, args, { ...account, cwd });
}

export interface Launch {
  program: string;
  args: string[];
  /** Removed when the server stops. */
  folder: string;
  /** Matches the log once the server accepts connections. */
  ready: RegExp;
  stopSignal: NodeJS.Signals;
  env?: NodeJS.ProcessEnv;
}

/** Starts a server, waits until it is ready, and returns the function that stops it. */
export async function launch(server: Launch): Promise<() => Promise<void>> {
  const child = spawn(server.program, server.args, { ...account, cwd: server.folder, env: server.env });
  const exited = once(child, 'exit');
  const kill = (): void => void child.kill(server.stopSignal);
  process.once('exit', kill);
  await new Promise<void>((resolve, reject) => {
    let log = '';
    const watch = (chunk: Buffer): void => {
      log = log.slice(-4000) + chunk.toString();
      if (server.ready.test(log)) resolve();
    };
    child.stdout.on('data', watch);
    child.stderr.on('data', watch);
    exited.then(() => reject(new Error(`${server.program} ended before it was ready:\n${log}`)), reject);
  });
  return async () => {
    process.off('exit', kill);
    kill();
    await exited;
    rmSync(server.folder, { recursive: true, force: true, maxRetries: 5 });
  };
}
