// Plumbing that any package may share: errors, names, numbers, times, files and the line format.

export { strftimeOfToken, tokenOfStrftime } from '../checks/date-tokens.js';
export { present } from '../connectors/catalog.js';
export { returnChunk, takeChunk } from '../data/buffers.js';
export { isJsonList, nullAmongJson } from '../data/json-lists.js';
export { decodeCell, decodeRows, encodeRows } from '../data/lines.js';
export { batches, isAmong } from '../data/lists.js';
export { spreadsheetEscapes, spreadsheetPatterns, spreadsheetText } from '../data/spreadsheet.js';
export { mayLieInExpression } from '../run/scan-errors.js';
export { type Lexicon, lexiconOf, type Syntax, standardLexicon } from '../sql/lexicon.js';
export { formatTableName, parseTableName } from '../sql/table-name.js';
export { bareSql, splitList, type Token, tokenize, unquote, withoutComments } from '../sql/tokens.js';
export { fromConnectionString, refuseConnectionString } from '../suite/connections.js';
export { looksLikeNumber, parsesWith, plainNumber } from '../suite/fields.js';
export { parseAt, parseJson } from '../suite/problems.js';
export { withoutSecrets } from '../suite/save.js';
export { wildcardMatcher } from '../suite/select.js';
export { literally } from '../suite/variables.js';
export { abortable, batched, linkedController, memoize } from '../support/async.js';
export { EngineError, LinkError, messageOf, stackOf } from '../support/errors.js';
export { fileIdentity } from '../support/file-identity.js';
export { createScratch, replaceFile, requireWritable, type Scratch, saveFile } from '../support/files.js';
export { dayMs, instantBefore, isoInstant, looksLikeInstant, parseInstant } from '../support/instants.js';
export { groupBy } from '../support/lists.js';
export { medianOf } from '../support/median.js';
export { findByName, suggest } from '../support/nearest.js';
export {
  divide,
  floatText,
  formatBytes,
  formatCount,
  formatShare,
  parseNumber,
  plural,
  shortestFloat32,
} from '../support/numbers.js';
export { proxyAgent, proxyFor } from '../support/proxy.js';
export {
  findSecrets,
  isConnectionString,
  isSecretKey,
  redact,
  redactedError,
  replaceUrlSecrets,
} from '../support/secrets.js';
export { shorten, toJson } from '../support/text.js';
export { withTimeout } from '../support/timeout.js';
export { daySeconds, periodsOf, textOfSeconds, toLocal, toUtc } from '../support/zones.js';
