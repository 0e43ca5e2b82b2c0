import { readFileSync } from 'node:fs';
import {
  type ColumnSample,
  classifyColumn,
  columnClasses,
  parseLabelled,
  personalClasses,
  trialColumns,
  trustedAnswers,
  withAnswer,
} from '@dq/check-discover';
import { expect, test } from 'vitest';

const text = (name: string, ...values: string[]): ColumnSample => ({ name, kind: 'text', values });

test('the rules keep their accuracy on the held-out columns', () => {
  const columns = parseLabelled(readFileSync(new URL('held-out-columns.txt', import.meta.url), 'utf8'));
  expect(new Set(columns.map(({ label }) => label))).toEqual(new Set(columnClasses));
  expect(columns).toHaveLength(176);
  expect(
    columns.filter((column) => classifyColumn(column).class === column.label).length,
  ).toBeGreaterThanOrEqual(138);
  const flagged = columns.filter((column) => classifyColumn(column).personal);
  const rightly = flagged.filter(({ label }) => personalClasses.includes(label));
  expect(rightly.length).toBeGreaterThanOrEqual(62);
  expect(flagged.length - rightly.length).toBeLessThanOrEqual(6);
});

test.each([
  [text('x', 'a@example.com'), true],
  [text('email'), true],
  [text('gender', 'f', 'm', 'f', 'f'), true],
  [text('ref', '078-05-1120', '219-09-9999'), true],
  [text('status', 'open', 'open', 'open', 'open', 'sent to a@example.com'), true],
  [text('owner', 'kx', 'kx', 'zq'), true],
  [{ ...text('name', 'Okafor'), table: 'public.customers' }, true],
  [{ ...text('name', 'Kettle'), table: 'products' }, false],
  [text('Prénom', 'Maëlle'), true],
  [text('custphoneno', '5550142233'), true],
  [text('c1', 'Tariq Haddad', 'Femke van der Berg', 'Mensah, Kwame'), true],
  [text('c2', 'Piazza Dante 2, Napoli', '4 Mill Close'), true],
  [text('c3', '07700900123', '030/901820'), true],
  [text('c4', '00-950', '31-042'), true],
  [text('c5', '01067', '80331'), true],
  [text('peer', '192.0.2.7:443'), true],
  [text('name', 'Delta Air Lines Inc.', 'JetBlue Airways', 'Virgin America'), false],
  [text('name', 'Lansdowne Airport', 'Randall Airport', 'Jekyll Island'), false],
  [text('c8', 'PETROLEUM ENGINEERING', 'COMPUTER SCIENCE', 'APPLIED MATHEMATICS'), false],
  [text('ALIVE', 'Living Characters', 'Deceased Characters'), false],
  [text('c9', 'Nguyen Van An', 'Nguyen Thi Hoa', 'Nguyen Duc Minh', 'Kim Ji-woo'), true],
  [text('product', 'Desk Lamp', 'Office Chair'), false],
  [text('c6', '1234.5678', '2345.6789'), false],
  [text('c7', '2024-01-31', '2024-02-29'), false],
  [text('app_version', '1.2.3.4', '1.2.4.0'), false],
  [text('status', 'open', 'open', 'shut'), false],
])('%j is personal: %s', (column, personal) => {
  expect(classifyColumn(column).personal).toBe(personal);
});

test('a model is tried only on columns that the rules guess at', () => {
  expect(trialColumns().filter((column) => classifyColumn(column).by !== 'guess')).toEqual([]);
});

test('a model is trusted only for the answers on which it beats the rules', async () => {
  const labels = new Map(trialColumns().map(({ name, label }) => [name, label]));
  const trusted = await trustedAnswers(async ({ name }) =>
    labels.get(name) === 'person_name' ? 'person_name' : 'url',
  );
  expect([...trusted]).toEqual(['person_name']);
  const guessed = classifyColumn(text('x', 'Okafor', 'Lind'));
  expect(withAnswer(guessed, 'person_name', trusted)).toEqual({
    class: 'person_name',
    personal: true,
    by: 'model',
  });
  expect(withAnswer(guessed, 'url', trusted)).toBe(guessed);
  expect(withAnswer(classifyColumn(text('x', 'a@example.com')), 'person_name', trusted).class).toBe('email');
});
