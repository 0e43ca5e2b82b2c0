import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Display } from '@dq/core';
import type { Progress } from '@dq/core/host';
import { findSecrets, isConnectionString, messageOf, redact, stackOf } from '@dq/core/support';
import { inert } from '@dq/presentation';

export function displayOf(verbose = false): Display {
  const { NO_COLOR, FORCE_COLOR, TERM, COLUMNS } = process.env;
  const forced = FORCE_COLOR !== undefined && FORCE_COLOR !== '0';
  const colour = !NO_COLOR && (forced || (process.stdout.isTTY === true && TERM !== 'dumb'));
  return { colour, width: Math.max(40, process.stdout.columns || Number(COLUMNS) || 80), verbose };
}

const unlimitedWidth = 10_000;

/** A table that goes to a file or a pipe is not cut to a terminal's width. */
export const tableDisplay = (verbose?: boolean): Display => ({
  ...displayOf(verbose),
  ...(!process.stdout.isTTY && { width: unlimitedWidth }),
});

/** Resolves once the text is written, and rejects if nobody is reading. */
export async function print(content: string | Uint8Array): Promise<void> {
  // On a full disk, Node's own stream writes what fits into a file and reports no error.
  const isFile = !(process.stdout instanceof Socket);
  if (isFile) {
    try {
      return writeFileSync(process.stdout.fd, content);
    } catch (cause) {
      throw new Error(`The output was cut short: ${messageOf(cause)}.`, { cause });
    }
  }
  return new Promise((resolve, reject) => {
    process.stdout.write(content, (cause) =>
      cause ? reject(new Error('The output was closed.', { cause })) : resolve(),
    );
  });
}

let progressShown = false;

function clearProgress(): void {
  if (progressShown) process.stderr.write('\r\x1b[K');
  progressShown = false;
}

export function log(text: string): void {
  clearProgress();
  process.stderr.write(`${text.split('\n').map(inert).join('\n')}\n`);
}

const secrets: string[] = [];

/** Keeps these out of every error that is printed from now on. */
export function hideSecrets(more: string[]): void {
  secrets.push(...more.filter((secret) => !secrets.includes(secret)));
}

/** `args` are searched for passwords, because a usage error quotes them. */
export function printError(error: unknown, args: string[] = [], withStack = false): void {
  for (const [i, arg] of args.entries()) {
    const [, flag = '', value = arg] = /^(-[\w-]+)=(.*)/s.exec(arg) ?? [];
    const before = args[i - 1];
    // A path is worth showing, and a URL's secrets have known places.
    if (!/^[\w+.-]+:\/\//.test(value) && !/[\s"']/.test(value) && isConnectionString(value))
      hideSecrets([value]);
    hideSecrets(findSecrets(value, before?.startsWith('-') && !flag ? before : flag));
  }
  log(`dq: ${redact(messageOf(error), secrets)}`);
  if (withStack) log(redact(stackOf(error), secrets));
}

const progressDelayMs = 700;
const progressIntervalMs = 200;

const barWidth = 10;

function barOf({ share }: Progress): string {
  if (share === undefined) return '';
  return `[${'#'.repeat(Math.floor(share * barWidth)).padEnd(barWidth, '-')}] ${Math.floor(share * 100)}%  `;
}

/** Shows a line of progress on a terminal, once the work has taken long enough to wonder. */
export function startProgress(): { update(progress: Progress): void; stop(): void } {
  const started = Date.now();
  let latest: Progress = { done: 0, total: 0 };
  let stopped = false;
  const draw = async (): Promise<void> => {
    const elapsed = Date.now() - started;
    if (elapsed < progressDelayMs) return;
    const { truncate } = await import('@dq/report-terminal');
    if (stopped) return;
    const line = `${Math.round(elapsed / 1000)} s  ${latest.done}/${latest.total} checks  ${barOf(latest)}${latest.text ?? ''}`;
    process.stderr.write(`\r${truncate(inert(line), (process.stderr.columns || 80) - 1)}\x1b[K`);
    progressShown = true;
  };
  const timer =
    process.stderr.isTTY && process.env.TERM !== 'dumb' ? setInterval(draw, progressIntervalMs) : undefined;
  return {
    update(progress) {
      latest = progress;
    },
    stop() {
      stopped = true;
      clearInterval(timer);
      clearProgress();
    },
  };
}
