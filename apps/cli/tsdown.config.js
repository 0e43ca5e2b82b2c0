import { resolve } from 'node:path';
import base from '../../tooling/config/tsdown.config.js';

export default { ...base, alias: { 'string-width': resolve('src/help-width.ts') } };
