import { isAbsolute, relative } from 'node:path';
import type { SuiteInput } from '@dq/core';
import { suiteText } from '@dq/core/host';
import { plural, saveFile } from '@dq/core/support';
import { inert } from '@dq/presentation';
import type { ExitCode } from '../command.js';
import { refuseExisting } from './new-suite.js';
import { nextStep, runCommand } from './next-step.js';
import { log, print } from './output.js';
import { suiteForFile } from './save.js';
import type { ConnectionInput } from './sources.js';

/** A suite is shared, so it keeps no path of this machine that the user did not type. */
export function fromHere(connection: ConnectionInput): ConnectionInput {
  const shorten = (path: string): string => (isAbsolute(path) ? relative('.', path) || '.' : path);
  if (typeof connection === 'string') return shorten(connection);
  return typeof connection.path === 'string' ? { ...connection, path: shorten(connection.path) } : connection;
}

/** Writes a suite that an importer made, whose paths start at the working folder, and lists what it could not carry over. */
export async function saveImported(input: SuiteInput, out: string, origin: string): Promise<ExitCode> {
  const printed = out === '-';
  if (!printed) refuseExisting(out);
  const checks = (input.tables ?? []).flatMap(({ table, connection, checks = [] }) =>
    checks.map((check) => ({ place: table ?? connection, check })),
  );
  const lost = checks.filter(({ check }) => check.type === 'not_checked');
  const heading = [`Written by dq import from ${origin}.`];
  if (lost.length > 0)
    heading.push('Each not_checked entry stands for a rule that could not be carried over.');
  const { text, variables } = await suiteText(await suiteForFile(out, input), heading);
  await (printed ? print(text) : saveFile(out, text));
  for (const { place, check } of lost)
    log(inert(`Not carried over: ${place}: ${check.rule}: ${check.reason}.`));
  if (printed) return 0;
  const written = JSON.stringify(input.connections).matchAll(/\$\{(\w+)\}/g);
  const needed = [...new Set([...variables, ...[...written].map(([, name = '']) => name)])];
  log(
    `Wrote ${plural(checks.length - lost.length, 'check')} to ${out}. ${nextStep(needed, runCommand(out))}`,
  );
  return 0;
}
