import base from '../../tooling/config/tsdown.config.js';

// A thread starts from a file of its own, which `lines/threads.ts` finds beside itself.
export default { ...base, entry: { index: 'src/index.ts', worker: 'src/lines/worker.ts' } };
