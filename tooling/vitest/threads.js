import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Rolldown } from 'tsdown';

const workerUrl = "new URL('./worker.js', import.meta.url)";

/** Node starts a thread without vitest, so the thread's source is bundled for it. Other packages come from `dist`. */
export const threadsFromSource = {
  name: 'threads-from-source',
  enforce: 'pre',
  async transform(code, id) {
    if (!id.includes('/src/') || !code.includes(workerUrl)) return undefined;
    const file = join(id.slice(0, id.lastIndexOf('/src/')), 'node_modules/.cache/worker.mjs');
    await Rolldown.build({
      input: join(dirname(id), 'worker.ts'),
      platform: 'node',
      external: /^@dq\//,
      output: { file },
    });
    return { code: code.replace(workerUrl, `new URL('${pathToFileURL(file)}')`), map: null };
  },
};
