// More for checks: shares and thresholds, evidence, measures taken step by step, and users' SQL.

export {
  type Evidence,
  gatherEvidence,
  namedColumns,
  rowsWhere,
  streamRows,
  wholeRow,
} from '../checks/evidence.js';
export { withGuessedTypes } from '../checks/guess.js';
export { measureAll, statementsFor } from '../checks/measure.js';
export { interpretationOf, requireTyped } from '../checks/needs.js';
export { failedRow, failedRowsFrom, withPlaces } from '../checks/places.js';
export { ruleTask } from '../checks/row-check.js';
export {
  checkColumnKeys,
  checkThresholds,
  judgeShare,
  nullsNote,
  onlyColumn,
  type RowCounts,
  type RowOptions,
  rowOptions,
  splitColumns,
  thresholdsOf,
  wholeRowOptions,
} from '../checks/share.js';
export type { Checkpoints } from '../contracts/check.js';
export { duplicatesOf } from '../data/duplicates.js';
export { displayCell, identifyingColumns, placedRows } from '../data/values.js';
export { ownOffset, secondsInUtc, startOfDay } from '../data/zoned.js';
export { listedRows, listMembers } from '../members/list.js';
export { reachedMember } from '../members/names.js';
export { mask, maskCell } from '../redaction/mask.js';
export { readsRedacted } from '../redaction/tables.js';
export { placeholderOf } from '../run/placeholders.js';
export { compareInstant } from '../run/window.js';
export { portableRegex, type RegexFlavour } from '../sql/regex.js';
export { fillSql, fillText, type Placeholder, type Placeholders } from '../sql/template.js';
export {
  allowsNone,
  checkWarnThreshold,
  describeThreshold,
  differenceField,
  judgeThresholds,
  noThreshold,
  ratioField,
  shareField,
  type Threshold,
  type Thresholds,
  thresholdField,
  thresholdText,
} from '../suite/threshold.js';
export type { Variable } from '../suite/types.js';
