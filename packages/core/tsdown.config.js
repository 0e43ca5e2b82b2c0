import base from '../../tooling/config/tsdown.config.js';

/** Messages in other languages are half of zod, and dq's are English. */
const englishOnly = {
  name: 'english-only',
  load: (id) => (/zod.v4.locales.index\.js$/.test(id) ? "export { default as en } from './en.js';" : null),
};

// zod and big.js are dependencies for their types. Bundled, they load in a quarter of the time.
export default {
  ...base,
  entry: {
    index: 'src/index.ts',
    ...Object.fromEntries(
      ['check', 'connector', 'support', 'host'].map((name) => [name, `src/entries/${name}.ts`]),
    ),
  },
  inputOptions: { preserveEntrySignatures: 'strict' },
  // Every run needs nearly all of core, so the entry points are thin fronts of one file.
  outputOptions: { ...base.outputOptions, codeSplitting: { groups: [{ name: 'core', tags: ['$initial'] }] } },
  plugins: [...base.plugins, englishOnly],
  deps: { ...base.deps, alwaysBundle: [/^zod/, 'big.js'] },
};
