import { expect, it } from 'vitest';
import { DqError, LinkError } from '../src/support/errors.js';

it("knows the errors of another copy of core, as a connector's may be", async () => {
  const copy = await import('../src/support/errors.js?copy');
  class Own extends DqError {}
  const errors = [new copy.LinkError(''), new copy.DqError(''), new Own(''), new Error(''), null];
  expect(copy.DqError).not.toBe(DqError);
  expect(errors.map((error) => [DqError, LinkError, Own].filter((kind) => error instanceof kind))).toEqual([
    [DqError, LinkError],
    [DqError],
    [DqError, Own],
    [],
    [],
  ]);
});
