import { mariadb, mysql, postgres } from './dist/index.js';

/** Starts one server per engine for all the tests, unless DQ_TEST_<ENGINE>_URL names one already. */
export default async function setup() {
  const started = [];
  const stopAll = () => Promise.all(started.map((server) => server.stop()));
  for (const engine of [postgres, mysql, mariadb]) {
    const variable = `DQ_TEST_${engine.name.toUpperCase()}_URL`;
    if (process.env[variable]) continue;
    try {
      if (!engine.installed()) throw new Error(`It is not installed. Get it with: ${engine.install}`);
      started.push(await engine.start());
      process.env[variable] = started.at(-1).url;
    } catch (error) {
      if (process.env.DQ_REQUIRE_ENGINES) {
        await stopAll();
        throw new Error(`Cannot start ${engine.name}. ${error.message}`);
      }
      // Tests that start a server of their own would fail in the same way.
      process.env[variable] = '';
      console.warn(`Skipping the ${engine.name} tests. ${error.message}`);
    }
  }
  return stopAll;
}
