import { keyfinder } from './keys/check.js';
import { nullcheck } from './nulls/check.js';
import { profile } from './profile/check.js';
import { suggest } from './suggest/check.js';

export * from './classes/classes.js';
export { trustedAnswers, withAnswer } from './classes/model.js';
export { classifyColumn } from './classes/rules.js';
export { trialColumns } from './classes/trial.js';
export { distinctLimit } from './common/options.js';
export { findSmallKey } from './keys/small-key.js';
export { renderSuite, suiteOf } from './suggest/document.js';
export { type SuggestSteps, suggestSuite } from './suggest/flow.js';
export type { SuggestedTable } from './suggest/trial.js';

export default [profile, nullcheck, keyfinder, suggest] as const;
