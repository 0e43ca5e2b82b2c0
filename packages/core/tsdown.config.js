import base from '../../tooling/config/tsdown.config.js';

/** Messages in other languages are half of zod, and dq's are English. */
const englishOnly = {
  name: 'english-only',
  load: (id) => (/zod.v4.locales.index\.js$/.test(id) ? "export { default as en } from './en.js';" : null),
};

// zod and big.js are dependencies for their types. Bundled, they load in a quarter of the time.
export default {
  ...base,
  plugins: [...base.plugins, englishOnly],
  deps: { ...base.deps, alwaysBundle: [/^zod/, 'big.js'] },
};
