import { normalize } from 'node:path';
import type { z } from '@dq/core';

type Files = Partial<Record<'out' | 'fix_sql' | 'keys_from' | 'accept' | 'save_accepted', string>>;

/** Refuses options that would undo each other. */
export function checkFiles(
  options: Files & { sample?: unknown; shard?: unknown },
  context: z.RefinementCtx,
): void {
  const { out, keys_from, sample, shard } = options;
  if (keys_from && (sample || shard)) {
    const message = 'This chooses the keys itself, so it takes no sample or shard.';
    context.addIssue({ code: 'custom', path: ['keys_from'], message });
  }
  const { fix_sql } = options;
  const others = [out, keys_from, options.accept, options.save_accepted];
  if (fix_sql && others.some((path) => path && normalize(path) === normalize(fix_sql))) {
    const message = 'Another option has this file too. Choose another name.';
    context.addIssue({ code: 'custom', path: ['fix_sql'], message });
  }
  for (const name of ['accept', 'save_accepted'] as const) {
    const path = options[name];
    if (path && out && normalize(path) === normalize(out))
      context.addIssue({
        code: 'custom',
        path: [name],
        message: 'The differing rows would replace this file. Choose another name.',
      });
  }
}
