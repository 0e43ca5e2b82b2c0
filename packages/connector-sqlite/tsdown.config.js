import base from '../../tooling/config/tsdown.config.js';

// SQLite runs in a process of its own, which `link.ts` starts from the second file.
export default { ...base, entry: { index: 'src/index.ts', engine: 'src/engine/main.ts' } };
