import type { DqError } from '@dq/core';
import { type Advice, lostLink, noneToSpare, withAdvice } from '@dq/core/connector';
import { messageOf } from '@dq/core/support';

const advice: Advice = [
  [/ENOENT.*ewallet\.pem/, 'The driver reads only ewallet.pem, not cwallet.sso. Export the wallet as PEM.'],
  [/NJS-505/, 'Check wallet_password.'],
  [/NJS-087|ORA-25708/, 'Get a new access_token.'],
  [/NJS-503|NJS-530/, 'Check the host and port, and that the listener runs.'],
  [/NJS-510/, 'Check the host, port and firewall, or raise connect_timeout.'],
  [/NJS-51[89]/, 'Check service_name or sid.'],
  [/NJS-5(00|01|21)|ORA-0311[34]/, lostLink],
  [/ORA-(00018|00020|02391)/, noneToSpare],
  [/NJS-533/, 'The driver has no native network encryption. Connect with protocol tcps.'],
  [/NJS-116/, 'Have the password set again, so that it is stored in a newer form.'],
  [/ORA-(00932.*LOB|22848)/, 'Oracle cannot compare large objects. For a diff, use the stream strategy.'],
  [/ORA-01017/, 'Check the user and the password, or whom the token or the wallet names.'],
  [/ORA-01466/, 'The table was created or altered moments ago. Run again.'],
  [/ORA-01555/, 'The table changed too much during the scan. Raise UNDO_RETENTION, or use a quieter time.'],
  [/ORA-(01489|22835|64203)/, 'Oracle cannot compare text above 4,000 bytes, or binary values above 2,000.'],
];

export function explain(error: unknown): DqError {
  // The driver adds a link to Oracle's site, and an id that only its trace files use.
  const lines = messageOf(error).replace(/^Help: .*$|\s*\(CONNECTION_ID=[^)]*\)/gm, '');
  return withAdvice(error, lines.trim().replace(/\s*\n\s*/g, ' '), advice);
}
