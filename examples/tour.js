// What `npm start` shows: both halves of dq, on files, so that it needs no server.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

const steps = [
  { question: "Is this table's data good?", command: 'run examples/shop/dq.yaml', expectedCode: 0 },
  {
    question: 'Did everything arrive intact? This copy was damaged on purpose, so the diff fails.',
    command: 'diff examples/shop/orders.csv examples/moved/orders.csv',
    expectedCode: 1,
  },
];

for (const { question, command, expectedCode } of steps) {
  console.log(`\n# ${question}\n$ dq ${command}\n`);
  const args = ['apps/cli/bin/dq.js', ...command.split(' ')];
  const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit' });
  if (status !== expectedCode) process.exit(2);
}
