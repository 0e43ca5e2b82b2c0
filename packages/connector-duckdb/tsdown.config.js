import base from '../../tooling/config/tsdown.config.js';

// Only Parquet files need the reader of footers, so it has an entry point of its own.
export default { ...base, entry: ['src/index.ts', 'src/footers.ts'] };
