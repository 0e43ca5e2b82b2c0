import { resolve } from 'node:path';
import license from 'rollup-plugin-license';
import base from '../../tooling/config/tsdown.config.js';

const page = {
  ...base,
  entry: { page: 'src/page/main.tsx' },
  plugins: [license({ thirdParty: { output: 'dist/THIRD-PARTY-NOTICES-page.txt' } })],
  platform: 'browser',
  target: 'es2022',
  format: 'iife',
  minify: true,
  sourcemap: false,
  alias: {
    '@dq/core/support': resolve('src/page/core.js'),
    '@dq/core': resolve('src/page/core.js'),
  },
  deps: { ...base.deps, alwaysBundle: [/./] },
  banner:
    '/* Holds Preact (© Jason Miller), write-excel-file (© catamphetamine), fflate (© Arjun Barrett) and big.js (© Michael Mclaughlin), each under the MIT licence, and parts of D3 (© Mike Bostock) under the ISC licence. */',
};

export default [{ ...base, copy: ['src/styles'] }, page];
