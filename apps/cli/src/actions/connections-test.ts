import { DqError, listNames } from '@dq/core';
import {
  findVerdictLimits,
  type Probe,
  probeDatabase,
  type VerdictLimit,
  withDatabases,
} from '@dq/core/host';
import { plural, redact } from '@dq/core/support';
import { inert } from '@dq/presentation';
import type { ExitCode } from '../command.js';
import { print } from '../support/output.js';
import { parseBuilt } from '../support/project.js';
import { resolveSource } from '../support/sources.js';
import { timeoutOf } from '../support/values.js';

interface Flags {
  name?: string;
  format: 'terminal' | 'json';
  timeout?: string;
}

function describeLimits(limits: VerdictLimit[]): string {
  if (limits.length === 0) return 'Nothing was found that limits a verdict.';
  const lines = limits.map(({ message, tables }) => (tables ? `${listNames(tables)}: ${message}` : message));
  return ['What limits a verdict:', ...lines.map((line) => `- ${inert(line)}`)].join('\n');
}

function describe(type: string, probes: Probe[], limits: VerdictLimit[]): string {
  const count = (...statuses: string[]): number => probes.filter((p) => statuses.includes(p.status)).length;
  const width = Math.max(...probes.map(({ name }) => name.length));
  const lines = probes.map(
    ({ name, status, message }) => `${status.padEnd(7)}  ${name.padEnd(width)}  ${inert(message)}`,
  );
  const bad = count('fail', 'error');
  const verdict = bad
    ? `${plural(bad, 'probe')} of ${probes.length} went wrong. Do not rely on results that need ${bad === 1 ? 'it' : 'them'}.`
    : `${plural(count('pass'), 'probe')} passed, ${count('skipped')} skipped.`;
  return `${lines.join('\n')}\n\n${describeLimits(limits)}\n\nConnected through ${type}. ${verdict}\n`;
}

export async function test({ name, format, timeout }: Flags, signal: AbortSignal): Promise<ExitCode> {
  if (!name) throw new DqError('Name a connection, a URL or a path: dq connections test NAME');
  const suite = await parseBuilt({ connections: { source: await resolveSource(name) } });
  const report = await withDatabases(
    suite,
    { signal, timeout: timeoutOf({ timeout }) },
    async (databases, limited) => {
      const database = await databases.get('source');
      const probes = await probeDatabase(database);
      const limits = await findVerdictLimits(database, probes);
      limited.throwIfAborted();
      const redacted = <Item extends { message: string }>(items: Item[]): Item[] =>
        items.map((item) => ({ ...item, message: redact(item.message, suite.secrets) }));
      return { type: database.type, probes: redacted(probes), limits: redacted(limits) };
    },
  );
  const { type, probes, limits } = report;
  await print(format === 'json' ? `${JSON.stringify(report, null, 2)}\n` : describe(type, probes, limits));
  if (probes.some(({ status }) => status === 'error')) return 2;
  return probes.some(({ status }) => status === 'fail') ? 1 : 0;
}
