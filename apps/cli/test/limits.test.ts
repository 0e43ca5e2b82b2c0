import { dq, folderWith } from '@dq/fixtures';
import { expect, it } from 'vitest';

const laughs = Array.from({ length: 30 }, (_, i) => `l${i + 1}: &l${i + 1} [*l${i}, *l${i}, *l${i}]\n`).join(
  '',
);
const suite = { connections: { file: 'a.csv' }, tables: [{ checks: [{ type: 'row_count', min: 1 }] }] };

it.each([
  ['the size of a suite', () => ({ 'dq.yaml': 'x: 1\n'.repeat(4_000_000) }), /larger than 16 MB/],
  ['aliases', () => ({ 'dq.yaml': `l0: &l0 x\n${laughs}` }), /aliases spelled out.* 2,000,000 values/],
  ['tokens', () => ({ 'dq.yaml': `x: [${'1,'.repeat(7_000_000)}]` }), /over 3,000,000 words/],
  ['the number of aliases', () => ({ 'dq.yaml': `- &a x\n${'- *a\n'.repeat(600_000)}` }), /10,000 aliases/],
  [
    'aliases of a long text',
    () => ({ 'dq.yaml': `- &a ${'x'.repeat(1_000_000)}\n${'- *a\n'.repeat(9000)}` }),
    /64,000,000 characters/,
  ],
  ['nesting', () => ({ 'dq.yaml': `connections: ${'['.repeat(5_000_000)}` }), /levels deep/],
  ['the length of a header', () => ({ 'dq.yaml': suite, 'a.csv': 'x'.repeat(20_000_000) }), /1\s+MB/],
  [
    'the length of a row',
    () => ({ 'dq.yaml': suite, 'a.csv': `a,b\n1,${'x'.repeat(70_000_000)}\n` }),
    /64\s+MB/,
  ],
])('refuses input past the limit on %s, within a small heap', async (_, files, message) => {
  const { code, stdout, stderr } = await dq(['run'], folderWith(files()), {
    NODE_OPTIONS: '--max-old-space-size=128',
  });
  expect([code, stdout + stderr]).toEqual([2, expect.stringMatching(message)]);
});

it('stops reading a suite from a pipe at the limit', async () => {
  const { code, stderr } = await dq(['run', '/dev/stdin'], folderWith(), {}, { shell: 'yes | "$@"' });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/larger than 16 MB/)]);
});
