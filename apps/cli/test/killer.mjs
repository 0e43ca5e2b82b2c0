// Preloaded into dq, this kills it in the middle of the write that KILL_AT names.
import fs from 'node:fs';
import { createRequire, syncBuiltinESMExports } from 'node:module';

const moment = process.env.KILL_AT;
const die = () => process.kill(process.pid, 'SIGKILL');

const { rename } = fs.promises;
fs.promises.rename = (draft, path) => {
  if (!path.includes(moment)) return rename(draft, path);
  fs.truncateSync(draft, fs.statSync(draft).size >> 1);
  die();
};
syncBuiltinESMExports();

if (moment === 'COMMIT') {
  const require = createRequire(new URL('../../../packages/connector-duckdb/', import.meta.url));
  const duckdb = require('@duckdb/node-bindings');
  const query = (connection, statement) =>
    statement === moment ? die() : duckdb.query(connection, statement);
  require.cache[require.resolve('@duckdb/node-bindings')].exports = Object.create(duckdb, {
    query: { value: query },
  });
}
