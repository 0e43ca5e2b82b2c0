import license from 'rollup-plugin-license';

// A package's devDependencies are bundled into it, because Node loads one file much faster than many.
// Its dependencies stay external. Declarations come from tsc.
export default {
  cwd: process.cwd(),
  entry: ['src/index.ts'],
  platform: 'node',
  target: 'node20.19',
  fixedExtension: false,
  dts: false,
  // With --verbose, a stack names the source's files and lines.
  sourcemap: true,
  outputOptions: { sourcemapExcludeSources: true },
  // What an entry shares with a later chunk stays in the entry, so that it is one file.
  inputOptions: { preserveEntrySignatures: 'allow-extension' },
  // Less text parses sooner. Functions keep their names, for stack traces and profiles.
  minify: { compress: true, mangle: { keepNames: true } },
  plugins: [license({ thirdParty: { output: 'dist/THIRD-PARTY-NOTICES.txt' } })],
  logLevel: 'warn',
  deps: { onlyBundle: false },
};
