import assert from 'node:assert/strict';
import { z } from 'zod';
import type { Contender, Workbench } from '../benchmark.js';
import { script } from '../paths.js';
import { dq } from './dq.js';

/** A check as a suite spells it, on at most one column. No two have the same type and column. */
export interface Check {
  type: string;
  columns?: [string];
  [option: string]: unknown;
}

export interface Suite {
  path: string;
  checks: Check[];
  /** How many rows fail each failing check, by label, such as `not_null:email`. All others pass. */
  failures: Record<string, number>;
}

const label = (type: string, columns?: string[] | null): string => [type, ...(columns ?? [])].join(':');

/** Writes the one suite that dq runs and that the peers' scripts translate. */
export function writeSuite(workbench: Workbench, connection: string, table: string, checks: Check[]): string {
  return workbench.writeJson('dq.yaml', { connections: { data: connection }, tables: [{ table, checks }] });
}

function assertVerdicts({ checks, failures }: Suite, verdicts: unknown): void {
  const labels = checks.map(({ type, columns }) => label(type, columns));
  assert.deepEqual(
    verdicts,
    Object.fromEntries(labels.map((name) => [name, name in failures ? 'fail' : 'pass'])),
  );
}

export const dqRun = (suite: Suite): Contender =>
  dq(['run', suite.path], (results) => {
    const labelled = results.map((result) => ({ ...result, name: label(result.check, result.columns) }));
    assertVerdicts(suite, Object.fromEntries(labelled.map(({ name, status }) => [name, status])));
    const failed = labelled.filter(({ status }) => status === 'fail');
    const counts = failed.map(({ name, details }) => [name, Number(details.failed)]);
    assert.deepEqual(Object.fromEntries(counts), suite.failures);
  });

/** A peer's script prints its verdicts by label, as JSON on its last line. */
function scripted(suite: Suite, file: string): Pick<Contender, 'command' | 'verify'> {
  return {
    command: ['python', '-B', script(file), suite.path],
    verify({ stdout }) {
      const lastLine = stdout.trim().split('\n').at(-1) ?? '';
      assertVerdicts(suite, z.record(z.string(), z.string()).parse(JSON.parse(lastLine)));
    },
  };
}

const sodaVersion = '4.28.0';
const gxVersion = '1.25.0';

export const soda = (suite: Suite): Contender => ({
  label: `Soda Core ${sodaVersion}`,
  venv: { name: 'soda', requirements: [`soda-postgres==${sodaVersion}`, `soda-duckdb==${sodaVersion}`] },
  ...scripted(suite, 'run_soda.py'),
});

export const greatExpectations = (suite: Suite): Contender => ({
  label: `Great Expectations ${gxVersion}`,
  venv: {
    name: 'great-expectations',
    requirements: [`great-expectations[postgresql]==${gxVersion}`, 'pyarrow'],
  },
  ...scripted(suite, 'run_gx.py'),
});

const dataframelyVersion = '3.1.2';

export const dataframely = (suite: Suite): Contender => ({
  label: `dataframely ${dataframelyVersion}`,
  venv: { name: 'dataframely', requirements: [`dataframely==${dataframelyVersion}`] },
  ...scripted(suite, 'run_dataframely.py'),
});
