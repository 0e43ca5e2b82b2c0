import { DqError } from '@dq/core';
import { type Advice, asSentence, lostLink, withAdvice } from '@dq/core/connector';
import { messageOf } from '@dq/core/support';

const advice: Advice = [
  [
    /ECONNREFUSED|Could not connect|ENOTFOUND|EAI_AGAIN/,
    'Check the host and port, and that the server accepts TCP.',
  ],
  [/Failed to connect .* in \d+ms/, 'Check the host, port and firewall, or raise connect_timeout.'],
  [/SQL Server Browser|Port for .* not found/, "Give the instance's port instead of its name."],
  // Microsoft's ODBC driver takes no file of certificates.
  [
    /SSL Provider.*(not trusted|certificate verify failed)/,
    "Add its authority to the system's certificates, or set trust_server_certificate.",
  ],
  [
    /self.signed|unable to verify|local issuer|issuer cert/i,
    'Name its certificate in ca_file, or set trust_server_certificate.',
  ],
  [/does not match certificate|SSL Provider.*principal name is incorrect/, 'Set host_name_in_certificate.'],
  [/Security token could not be/, 'Check that this machine has that Microsoft Entra identity.'],
  [/Data source name not found|Can't open lib/, "Install Microsoft's ODBC driver, or name yours in driver."],
  [/Login failed/, 'Check the user, the password and the database.'],
  [
    /socket hang up|ECONNRESET|Connection (lost|closed)|EPIPE|not the Final state|Communication link failure/,
    lostLink,
  ],
  [
    /near the keyword 'WITH'|ORDER BY clause is invalid/i,
    'A query runs as a subquery, where SQL Server takes neither WITH nor ORDER BY.',
  ],
];

const maxErrorsShown = 3;

/** `mssql` wraps the errors of the driver beneath it, and the server may send several for one statement. */
function partsOf(error: unknown): unknown[] {
  if (error instanceof AggregateError && error.errors.length) return error.errors.flatMap(partsOf);
  const wrapped = error instanceof Error && 'originalError' in error ? error.originalError : undefined;
  return wrapped instanceof AggregateError || wrapped instanceof DqError ? partsOf(wrapped) : [error];
}

export function explain(error: unknown): DqError {
  const parts = partsOf(error);
  const own = parts.find((part) => part instanceof DqError);
  const sentences = new Set(parts.map((part) => asSentence(messageOf(part))));
  return own ?? withAdvice(error, [...sentences].slice(0, maxErrorsShown).join(' '), advice);
}

/** The server's numbers for an error that `explain` made. */
export function errorNumbers(error: unknown): unknown[] {
  return partsOf(error instanceof Error && error.cause).map((part) => Reflect.get(Object(part), 'number'));
}
