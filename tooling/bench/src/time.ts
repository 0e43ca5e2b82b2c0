import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Contender, Output } from './benchmark.js';
import { programFolder } from './venv.js';

/** Soda and Great Expectations report usage by default, and cloud SDKs probe metadata addresses. */
export const offlineSwitches: Record<string, string> = {
  SODA_CORE_TELEMETRY_ENABLED: 'false',
  GX_ANALYTICS_ENABLED: 'false',
  DO_NOT_TRACK: '1',
  SNOWFLAKE_DISABLE_PLATFORM_DETECTION: 'true',
  AWS_EC2_METADATA_DISABLED: 'true',
  METADATA_SERVER_DETECTION: 'none',
  NO_GCE_CHECK: 'true',
};

const gnuTime = process.platform === 'darwin' ? 'gtime' : 'time';

export interface TimedRun extends Output {
  seconds: number;
  /** The peak resident size of the process, without the database server's. */
  megabytes: number;
  /** Of all its threads, in user code and in the system. */
  cpuSeconds: number;
}

export async function timeProcess({ command, venv }: Contender, cwd: string): Promise<TimedRun> {
  const memoryFile = join(cwd, `memory-${process.pid}.txt`);
  const PATH = venv ? programFolder(venv) + delimiter + process.env.PATH : process.env.PATH;
  const start = performance.now();
  const child = spawn(gnuTime, ['--quiet', '--format=%M %U %S', `--output=${memoryFile}`, ...command], {
    cwd,
    env: { ...process.env, ...offlineSwitches, PATH },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const closed = once(child, 'close').catch((cause: unknown) => {
    throw new Error('GNU time did not start: apt-get install time, or brew install gnu-time', { cause });
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), closed]);
  const seconds = (performance.now() - start) / 1000;
  const [kibibytes = 0, user = 0, system = 0] = readFileSync(memoryFile, 'utf8').split(' ').map(Number);
  rmSync(memoryFile);
  return {
    exitCode: child.exitCode ?? -1,
    stdout,
    stderr,
    seconds,
    cpuSeconds: user + system,
    megabytes: (kibibytes * 1024) / 1e6,
  };
}
