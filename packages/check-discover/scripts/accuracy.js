// Prints the accuracy of the rules, and of a model if one is named, on the held-out columns.
// Those columns are invented and model-labelled. Never tune the rules or the prompt on them.
// Usage: node packages/check-discover/scripts/accuracy.js [MODEL]
import { readFileSync } from 'node:fs';
import { classifyColumn, parseLabelled, personalClasses, trustedAnswers, withAnswer } from '../dist/index.js';

const [model] = process.argv.slice(2);
const columns = parseLabelled(readFileSync(new URL('../test/held-out-columns.txt', import.meta.url), 'utf8'));
const rows = columns.map((column) => ({ column, rules: classifyColumn(column) }));

function report(title, answer, among = rows) {
  const right = among.filter((row) => answer(row) === row.column.label).length;
  console.log(`${title}: ${right} of ${among.length} (${((right / among.length) * 100).toFixed(1)}%)`);
}

const guessed = rows.filter(({ rules }) => rules.by === 'guess');
const personal = rows.filter(({ column }) => personalClasses.includes(column.label));
report('Rules', ({ rules }) => rules.class);
report('Rules, where they guess', ({ rules }) => rules.class, guessed);
report(
  'Personal columns that the rules flag',
  ({ rules, column }) => rules.personal && column.label,
  personal,
);
report(
  'Other columns that the rules flag',
  ({ rules, column }) => rules.personal && column.label,
  rows.filter((row) => !personal.includes(row)),
);

if (model) {
  const ask = await (await import('@dq/classify-model')).loadClassifier({ model });
  const trusted = await trustedAnswers(ask);
  for (const row of rows) row.answer = await ask(row.column);
  console.log(`The model is trusted for: ${[...trusted].join(', ') || 'nothing'}`);
  report('Model', ({ answer }) => answer);
  report('Model, where the rules guess', ({ answer }) => answer, guessed);
  report('Together', ({ rules, answer }) => withAnswer(rules, answer, trusted).class);
}
