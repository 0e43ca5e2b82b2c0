import type { Benchmark, Contender, Contest } from './benchmark.js';
import type { Options } from './options.js';
import type { Cost, Outcome } from './run.js';
import { offlineSwitches } from './time.js';
import { programFolder } from './venv.js';

interface Verdict {
  measure: string;
  measured: string;
  target: string;
  met: boolean;
}

const traffic = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

function judge({ target }: Benchmark, contest: Contest, { dq, peer }: Outcome): Verdict[] {
  const verdicts: Verdict[] = [];
  if (dq && peer && target.speedup) {
    const speedup = peer.seconds / dq.seconds;
    const met = speedup >= target.speedup;
    verdicts.push(
      target.speedup >= 1
        ? { measure: 'speed', measured: `${speedup.toFixed(2)}×`, target: `≥ ${target.speedup}×`, met }
        : {
            measure: 'time',
            measured: `${(1 / speedup).toFixed(2)}×`,
            target: `≤ ${1 / target.speedup}×`,
            met,
          },
    );
  }
  if (dq && target.seconds) {
    verdicts.push({
      measure: 'time',
      measured: `${dq.seconds.toFixed(2)} s`,
      target: `< ${target.seconds} s`,
      met: dq.seconds < target.seconds,
    });
  }
  if (dq && target.megabytes) {
    verdicts.push({
      measure: 'memory',
      measured: `${dq.megabytes.toFixed(0)} MB`,
      target: `< ${target.megabytes} MB`,
      met: dq.megabytes < target.megabytes,
    });
  }
  if (dq && contest.traffic) {
    verdicts.push({
      measure: 'traffic',
      measured: traffic(dq.bytes),
      target: `< ${traffic(contest.traffic.maxBytes)}`,
      met: dq.bytes < contest.traffic.maxBytes,
    });
  }
  return verdicts;
}

export const missedTargets = (benchmark: Benchmark, contest: Contest, outcome: Outcome): boolean =>
  judge(benchmark, contest, outcome).some((verdict) => !verdict.met);

const line = (label: string, value: string, rest: string): string =>
  `  ${label.padEnd(28)}${value.padStart(10)}  ${rest}`.trimEnd();

function costLines(contender: Contender | undefined, cost: Cost | undefined, note = ''): string[] {
  if (!contender || !cost) return [];
  const memory = `${cost.megabytes.toFixed(0).padStart(5)} MB`;
  const moved = cost.bytes > 0 ? `  moved ${traffic(cost.bytes)}` : '';
  const { rows } = contender;
  const cpu = rows ? `  ${((cost.cpuSeconds * 1e6) / rows).toFixed(2)} CPU s for each million rows` : '';
  return [
    line(contender.label, `${cost.seconds.toFixed(cost.seconds < 1 ? 3 : 2)} s`, memory + moved + cpu + note),
  ];
}

export function formatOutcome(benchmark: Benchmark, contest: Contest, outcome: Outcome): string {
  return [
    `${benchmark.name}: ${benchmark.about}`,
    ...costLines(contest.dq, outcome.dq),
    ...costLines(contest.peer, outcome.peer, outcome.recalled ? '  (recorded earlier)' : ''),
    ...judge(benchmark, contest, outcome).map(({ measure, measured, target, met }) =>
      line(measure, measured, `target ${target}: ${met ? 'met' : 'MISSED'}`),
    ),
    '',
  ].join('\n');
}

export function formatList(benchmarks: Benchmark[]): string {
  const width = Math.max(...benchmarks.map(({ name }) => name.length));
  return benchmarks.map(({ name, about }) => `${name.padEnd(width)}  ${about}`).join('\n');
}

const quote = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

function shellLine({ command, venv }: Contender): string {
  const words = command.map(quote).join(' ');
  if (!venv) return words;
  const switches = Object.entries(offlineSwitches).map(([name, value]) => `${name}=${value}`);
  return `${switches.join(' ')} ${quote(programFolder(venv))}/${words}`;
}

/** dq's command, or the peer's when only the peer is wanted, ready to paste into a shell. */
export function formatCommands(benchmark: Benchmark, contest: Contest, only: Options['only']): string {
  const contender = contest[only ?? 'dq'];
  return `# ${benchmark.name}\n${contender ? shellLine(contender) : '# has no peer'}`;
}
