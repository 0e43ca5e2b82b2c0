import type { QueryExecution } from '@aws-sdk/client-athena';
import { DqError, z } from '@dq/core';
import type { Advice } from '@dq/core/connector';
import { EngineError, messageOf } from '@dq/core/support';
import { networkError, TransientError } from '@dq/dialect-trino';

const failure = z.object({
  name: z.string(),
  code: z.string().optional(),
  $metadata: z.object({ httpStatusCode: z.number().optional() }).optional(),
});

/** The fix for each failure, by the exception's name and message. */
const fixes: Advice = [
  [/expired/i, 'The AWS credentials have expired. Renew them, with `aws sso login` for example.'],
  [/^CredentialsProviderError/, 'Set profile, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.'],
  [/^(UnrecognizedClient|InvalidSignature)/, 'Check the AWS credentials.'],
  [/^AccessDenied/, 'Check the permissions of the AWS identity.'],
  [/Region is missing/, 'Set region, or AWS_REGION.'],
  [/output location/i, 'Set output_location to s3://bucket/prefix/, or use a workgroup that has one.'],
];

export function explain(error: unknown): DqError {
  // A role or a proxy has failed, and not the statement.
  if (error instanceof DqError) return new EngineError(error.message, { final: true, cause: error });
  const { name = 'Error', code, $metadata } = failure.safeParse(error).data ?? {};
  const said = `${messageOf(error).split('\n')[0]?.replace(/\.$/, '')} (${name}).`;
  if (/^(Throttling|TooManyRequests)/.test(name) || $metadata?.httpStatusCode === 429)
    return new TransientError(
      `Athena keeps throttling: ${said} Run fewer queries at once, or raise retry_timeout.`,
      { cause: error },
    );
  if (($metadata?.httpStatusCode ?? 0) >= 500)
    return new TransientError(`Athena keeps failing: ${said} Run again later.`, { cause: error });
  const fix = fixes.find(([pattern]) => pattern.test(`${name} ${said}`))?.[1];
  // Athena parses a statement as it is submitted.
  const final = name !== 'InvalidRequestException' || refusal.test(said);
  return (
    networkError(code, 'Athena', error) ??
    new EngineError(fix ? `${said} ${fix}` : said, { final, cause: error })
  );
}

/** The engine's names and Athena's words for a lack of rights, time or resources. */
const refusal =
  /^(PERMISSION_DENIED|EXCEEDED_\w+_LIMIT)|^(Query timeout|Query exhausted resources|Insufficient .*permission)|Access ?Denied|Bytes scanned limit/i;
const systemError = 1;

/** Why a query ended without a result. A cancelled one is billed for what it has scanned. */
export function failureOf(id: string, { Status }: QueryExecution): EngineError {
  const { State, StateChangeReason = 'Athena gave no reason', AthenaError } = Status ?? {};
  const final =
    State === 'CANCELLED' || AthenaError?.ErrorCategory === systemError || refusal.test(StateChangeReason);
  return new EngineError(`${StateChangeReason} (query ${id}: ${State}).`, { final });
}
