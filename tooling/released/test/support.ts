import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith, repository } from '@dq/fixtures';
import { expect } from 'vitest';

export const fixtures = join(repository, 'tooling/released/fixtures');

export const readFixture = (path: string): string => readFileSync(join(fixtures, path), 'utf8');

/** A copy of the user's project and home folder, and a way to run dq in them. */
export function restore(variables: NodeJS.ProcessEnv = {}) {
  const root = folderWith();
  const project = join(root, 'project');
  const home = join(root, 'home');
  cpSync(join(fixtures, 'project'), project, { recursive: true });
  cpSync(join(fixtures, 'home'), home, { recursive: true });
  const inJson = JSON.stringify(project).slice(1, -1);
  const placed = (text: string): string => text.replaceAll('@PROJECT@', inJson);
  const connections = join(home, '.config/dq/connections');
  for (const file of readdirSync(connections).map((name) => join(connections, name)))
    writeFileSync(file, placed(readFileSync(file, 'utf8')));
  const unset = ['XDG_CONFIG_HOME', 'XDG_STATE_HOME', 'PSO_DV_CONN_HOME', 'PGHOST', 'PGPORT', 'PGDATABASE'];
  const env = {
    ...Object.fromEntries(unset.map((name) => [name, undefined])),
    HOME: home,
    NEW_FOLDER: 'new',
    ...variables,
  };
  const run = (command: string) => dq(command.split(' '), project, env);
  async function json(command: string) {
    const { stdout, stderr, code } = await run(`${command} --format json`);
    expect(stdout, stderr).not.toBe('');
    return { code, document: JSON.parse(stdout) };
  }
  return { project, home, connections, placed, run, json };
}

/** A run's JSON says all that a recorded one did. It may have more fields, and its prose may differ. */
export function expectSameRun(document, recorded): void {
  const text = expect.any(String);
  expect(document).toMatchObject({
    ...recorded,
    run: { id: text, started_at: text, ended_at: text, labels: recorded.run.labels },
    results: recorded.results.map((result) => ({
      ...result,
      message: text,
      // Every strategy gives the same result, so the choice is free.
      details: { ...result.details, ...('strategy' in result.details && { strategy: text }) },
      findings: expect.arrayContaining(result.findings.map(expectedFinding)),
    })),
  });
}

/** Findings are for people: their wording may change, but not the fields that a program reads. */
function expectedFinding(finding) {
  const kinds = Object.entries(finding).map(([key, value]) => [key, expect.any(value.constructor)]);
  return expect.objectContaining(Object.fromEntries(kinds));
}
