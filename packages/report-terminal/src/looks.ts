import type { Display, Status } from '@dq/core';
import picocolors from 'picocolors';
import { pad } from './text.js';

export const looks = {
  error: { label: 'ERROR', colour: 'magenta' },
  fail: { label: 'FAIL', colour: 'red' },
  warn: { label: 'WARN', colour: 'yellow' },
  skipped: { label: 'SKIP', colour: 'cyan' },
  pass: { label: 'PASS', colour: 'green' },
} as const;

export const indent: string = ' '.repeat(6);

/** As wide as `indent`. */
export function statusLabel(status: Status, display: Display): string {
  const paint = picocolors.createColors(display.colour);
  const { label, colour } = looks[status];
  return pad(paint.bold(paint[colour](label)), indent.length);
}
