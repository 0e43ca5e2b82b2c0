import { z } from '@dq/core';
import { EngineError, messageOf } from '@dq/core/support';

const apiError = z.object({
  code: z.union([z.number(), z.string()]).optional(),
  errors: z.array(z.object({ reason: z.string().optional(), message: z.string().optional() })).optional(),
});

interface Facts {
  /** The HTTP status, where BigQuery answered. */
  status?: number;
  /** BigQuery's name for the cause. */
  reason?: string;
  /** Whether the same request may yet succeed. */
  transient?: boolean;
  cause?: unknown;
}

/** The reasons that blame the SQL. Any other would meet a smaller statement too, or is a limit to respect. */
const faultsOfSql = ['invalidQuery', 'invalid'];
/** Refusals that come with those reasons all the same. */
const refusalOfSql = /can be used for partition elimination|Google Drive scope|^Access Denied/;

/** A failed request. */
export class RequestError extends EngineError {
  status: number | undefined;
  reason: string;
  transient: boolean;
  constructor(message: string, { status, reason = '', transient = false, cause }: Facts = {}) {
    super(message, { final: !faultsOfSql.includes(reason) || refusalOfSql.test(message), cause });
    this.status = status;
    this.reason = reason;
    this.transient = transient;
  }
}

/** A job died through no fault of its own. Asking again gives the same error, but a new job may succeed. */
export class DeadJobError extends RequestError {}

const faultsOfJob = ['jobBackendError', 'jobInternalError', 'jobRateLimitExceeded'];
/** These may be a request's or its job's. Only the job's status tells. */
export const faultsOfEither: string[] = ['backendError', 'internalError', 'rateLimitExceeded'];

const maxMessageLength = 2000;
const renew = 'Renew `access_token` or the key file, or run: gcloud auth application-default login';

const hints = new Map([
  ['accessDenied', 'Reading needs the roles BigQuery Job User and BigQuery Data Viewer.'],
  ['bytesBilledLimitExceeded', 'Raise maximum_bytes_billed, or read less with `where`.'],
  ['quotaExceeded', 'Wait for the quota to refill, or set another billing_project.'],
]);

const driveHint =
  "Share the sheet with this account. A user's own credentials also need the Drive scope: run gcloud auth login --enable-gdrive-access --update-adc";

/** `isOfJob` says that the error is from a job's status. */
export function explain(error: unknown, isOfJob = false): RequestError {
  const { code, errors } = apiError.safeParse(error).data ?? {};
  const { reason = '', message: detail = messageOf(error) } = errors?.[0] ?? {};
  const message = detail
    .replace(/\s+/g, ' ')
    .slice(0, maxMessageLength)
    .replace(/\.? ?$/, '');
  const status = typeof code === 'number' ? code : undefined;
  const facts = { status, reason, cause: error };
  if (status === 401 || /invalid_grant|invalid_rapt|No refresh token/.test(message))
    return new RequestError(`The Google credentials have expired or are not valid (${message}). ${renew}`, {
      ...facts,
      status: 401,
    });
  if (faultsOfJob.includes(reason) || (isOfJob && faultsOfEither.includes(reason)))
    return new DeadJobError(`BigQuery could not finish the job (${message}). Run again later.`, facts);
  const transient = (text: string): RequestError => new RequestError(text, { ...facts, transient: true });
  if (status === 429 || /rateLimitExceeded/i.test(reason))
    return transient(`BigQuery is throttling requests (${message}). Lower max_workers, or run again later.`);
  if (status === undefined)
    return transient(`BigQuery cannot be reached (${message}). Check the network, and run again.`);
  if (status === 408 || status >= 500)
    return transient(`BigQuery failed with HTTP ${status} (${message}). Run again later.`);
  const hint = /Drive credentials|Google Drive scope/i.test(message) ? driveHint : hints.get(reason);
  return new RequestError(`${message}. ${hint ?? ''}`.trimEnd(), facts);
}
