import { DqError, z } from '@dq/core';
import { asSentence } from '@dq/core/connector';
import { LinkError, messageOf } from '@dq/core/support';

const driverError = z.object({
  code: z.coerce.number().optional().catch(undefined),
  response: z.object({ statusCode: z.number().optional() }).optional().catch(undefined),
  cause: z.unknown().optional(),
});

/** A failure of the session, not of one statement. Nothing else is worth sending after it. */
export class SessionError extends LinkError {}

/** Snowflake's refusal of a statement, with its error number. */
export class StatementError extends DqError {
  code: number;
  constructor(message: string, code: number, cause: unknown) {
    super(message, { cause });
    this.code = code;
  }
}

const hints = new Map([
  [606, 'Set `warehouse` to one that the role may use.'],
  [90105, 'Set `database`, or write the table as database.schema.table.'],
  [390100, 'Check `account`, `user` and `password`.'],
  [
    390144,
    "Check that the private key belongs to the user's public key, and that this machine's clock is right.",
  ],
]);

const sessionEnded = [390111, 390112, 390114, 407002];
const unreachable = [401001, 402001];

/** What to tell the user, if the whole session has failed. */
function sessionFailure(
  error: unknown,
  { code = 0, response, cause }: z.infer<typeof driverError>,
): string | undefined {
  const status = response?.statusCode;
  if (status === 429 || status === 503)
    return `Snowflake is throttling requests or is unavailable (HTTP ${status}). Lower max_workers, or run again later.`;
  if (status) return `Snowflake answered HTTP ${status}. Check \`account\`, and any proxy or network policy.`;
  if (unreachable.includes(code))
    return `Snowflake cannot be reached (${messageOf(cause ?? error)}). Check \`account\` and the network, and run again.`;
  if (sessionEnded.includes(code))
    return 'The Snowflake session has expired or was ended. Run again to sign in anew.';
  return undefined;
}

/** The driver passes on its HTTP client's error when it asks for a token or a SAML assertion. */
const providerError = z.object({
  isAxiosError: z.literal(true),
  response: z.object({ status: z.number(), data: z.unknown() }),
});

/** A failure to sign in, which may be an identity provider's. */
export function explainSignIn(error: unknown): DqError {
  const { response } = providerError.safeParse(error).data ?? {};
  if (!response) return explain(error);
  const body = typeof response.data === 'string' ? response.data : JSON.stringify(response.data ?? {});
  const code = /"error(?:Code)?":\s*"(\w+)"/.exec(body)?.[1];
  const said = [`HTTP ${response.status}`, code].filter(Boolean).join(', ');
  return new DqError(
    `The identity provider refused the sign-in (${said}). Check oauth_client_id, its secret and oauth_scope, or for Okta the user and password.`,
  );
}

export function explain(error: unknown): DqError {
  const details = driverError.safeParse(error).data ?? {};
  const failure = sessionFailure(error, details);
  if (failure) return new SessionError(failure, { cause: error });
  const { code = 0 } = details;
  const message = asSentence(messageOf(error).replace(/\s+/g, ' '));
  return new StatementError(hints.has(code) ? `${message} ${hints.get(code)}` : message, code, error);
}
