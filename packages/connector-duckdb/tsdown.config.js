import { skipCall } from '../../tooling/config/skip-call.js';
import base from '../../tooling/config/tsdown.config.js';

// The API asks for the local time zone as it loads, which makes Node read its zone data. dq shows times in UTC.
const noLocalZone = skipCall(/DuckDBTimestampTZValue\.js$/, '-new Date().getTimezoneOffset()');

// Only Parquet files need the reader of footers, so it has an entry point of its own.
export default {
  ...base,
  entry: ['src/index.ts', 'src/footers.ts'],
  plugins: [...base.plugins, noLocalZone],
};
