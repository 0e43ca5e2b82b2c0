import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { z } from 'zod';
import type { Benchmark, Output } from '../benchmark.js';
import { script } from '../paths.js';

const openingSchema = z.object({ seconds: z.number(), tables: z.string() });
const openingIn = ({ stdout }: Output): z.output<typeof openingSchema> =>
  openingSchema.parse(JSON.parse(stdout));

export const benchmarks: Benchmark[] = [
  {
    name: 'html-report',
    about: 'opening the HTML report of a migration of 2,000 tables, in a Chromium that is already running',
    runs: 5,
    target: { seconds: 2 },
    async prepare({ folder }) {
      execFileSync(process.execPath, [script('write_report.js'), '2000'], { cwd: folder });
      return {
        dq: {
          label: 'dq report',
          command: [process.execPath, script('open_report.js')],
          verify: (output) => assert.equal(openingIn(output).tables, '2,000 tables'),
          secondsIn: (output) => openingIn(output).seconds,
        },
      };
    },
  },
];
