import { defineReporter, z } from '@dq/core';
import { renderRun } from './run.js';

export { renderTable } from './table.js';
export { truncate } from './text.js';

export default defineReporter({
  type: 'terminal',
  aliases: ['.txt'],
  description: 'Text for people, failures first',
  options: z.strictObject({}),
  render: (run, _, display) => renderRun(run, display),
});
