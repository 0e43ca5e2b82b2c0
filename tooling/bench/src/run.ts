import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Contender, Contest } from './benchmark.js';
import type { Link } from './link.js';
import type { Options } from './options.js';
import { timeProcess } from './time.js';
import { install } from './venv.js';

const costSchema = z.object({
  seconds: z.number(),
  megabytes: z.number(),
  bytes: z.number(),
  cpuSeconds: z.number().default(0),
});

export type Cost = z.infer<typeof costSchema>;

export interface Outcome {
  dq?: Cost;
  peer?: Cost;
  /** The peer's cost comes from an earlier invocation. */
  recalled: boolean;
}

async function runOnce(contender: Contender, folder: string, link: Link | undefined): Promise<Cost> {
  if (contender.venv) await install(contender.venv);
  const before = link?.bytes() ?? 0;
  const run = await timeProcess(contender, folder);
  try {
    contender.verify(run);
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
    const heading = `${contender.label} did not give the right answer (exit code ${run.exitCode}).`;
    throw new Error([heading, reason.slice(0, 2000), run.stderr.slice(-2000)].join('\n').trim());
  }
  return {
    seconds: contender.secondsIn?.(run) ?? run.seconds,
    cpuSeconds: run.cpuSeconds,
    megabytes: run.megabytes,
    bytes: (link?.bytes() ?? 0) - before,
  };
}

function median(values: number[]): number {
  const middle = (values.length - 1) / 2;
  const central = values.toSorted((a, b) => a - b).slice(Math.floor(middle), Math.ceil(middle) + 1);
  return central.reduce((sum, value) => sum + value) / central.length;
}

/** The median time, and the worst memory and traffic. */
function summarize(costs: Cost[]): Cost | undefined {
  if (costs.length === 0) return undefined;
  return {
    seconds: median(costs.map((cost) => cost.seconds)),
    cpuSeconds: median(costs.map((cost) => cost.cpuSeconds)),
    megabytes: Math.max(...costs.map((cost) => cost.megabytes)),
    bytes: Math.max(...costs.map((cost) => cost.bytes)),
  };
}

/** The sides take turns, so that a slow spell of the machine falls on both. */
export async function runContest(
  contest: Contest,
  folder: string,
  runs: number,
  only: Options['only'],
): Promise<Outcome> {
  const costs: Record<'dq' | 'peer', Cost[]> = { dq: [], peer: [] };
  for (let run = 0; run < runs; run++) {
    for (const side of only ? [only] : (['dq', 'peer'] as const)) {
      const contender = contest[side];
      if (contender) costs[side].push(await runOnce(contender, folder, contest.traffic?.link));
    }
  }
  const [dq, peer] = [summarize(costs.dq), summarize(costs.peer)];
  const record = join(folder, 'peer-cost.json');
  if (peer) writeFileSync(record, JSON.stringify(peer));
  if (peer || !existsSync(record)) return { dq, peer, recalled: false };
  return { dq, peer: costSchema.parse(JSON.parse(readFileSync(record, 'utf8'))), recalled: true };
}
