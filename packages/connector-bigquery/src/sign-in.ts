import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { DqError } from '@dq/core';
import { isSafeEndpoint } from '@dq/core/connector';
import { messageOf } from '@dq/core/support';
import type { BigQuery } from '@google-cloud/bigquery';
import type { Options } from './options.js';

/** It keeps no cause, because a parser's message would quote the file. */
const unreadable = (error: unknown): DqError =>
  new DqError(
    `The Google key file cannot be read: ${/JSON/.test(messageOf(error)) ? 'it is not a JSON key' : messageOf(error)}.`,
  );

/** Given the path, the library would take a damaged file for a PEM key, and fail much later. */
function readKey(path: string): object {
  try {
    return { ...JSON.parse(readFileSync(path, 'utf8')) };
  } catch (error) {
    throw unreadable(error);
  }
}

export async function createClient(
  options: Options,
  folder: string,
): Promise<{ client: BigQuery; project: string }> {
  // The search for default credentials then asks the metadata address only on Google's own machines.
  process.env.METADATA_SERVER_DETECTION ??= 'none';
  const [{ BigQuery }, { GoogleAuth, OAuth2Client }] = await Promise.all([
    import('@google-cloud/bigquery'),
    import('google-auth-library'),
  ]);
  const { access_token, credentials_path } = options;
  const named = options.project ?? process.env.GOOGLE_CLOUD_PROJECT;
  const auth = new GoogleAuth({
    // BigQuery reads a table over Google Sheets with the caller's own token.
    scopes: ['bigquery', 'drive.readonly'].map((scope) => `https://www.googleapis.com/auth/${scope}`),
    // Left without one, the library would run gcloud and ask the metadata address for a project.
    projectId: named ?? 'unknown',
    credentials: credentials_path ? readKey(resolve(folder, credentials_path)) : undefined,
    authClient: access_token ? new OAuth2Client({ credentials: { access_token } }) : undefined,
  });
  const signer = await auth.getClient().catch((error: unknown) => {
    if (/Could not load the default/.test(messageOf(error))) {
      throw new DqError(
        'There are no Google credentials. Set credentials_path, or run: gcloud auth application-default login',
        { cause: error },
      );
    }
    throw unreadable(error);
  });
  const own =
    auth.jsonContent && 'project_id' in auth.jsonContent
      ? auth.jsonContent.project_id
      : signer.quotaProjectId;
  const project = named ?? own;
  if (!project)
    throw new DqError('No project is chosen. Write bigquery://project/dataset, or set `project`.');
  const client = new BigQuery({
    projectId: project,
    authClient: signer,
    apiEndpoint: options.endpoint,
    autoRetry: false,
  });
  // Without `endpoint` the SDK follows this variable, and still signs each request.
  if (!isSafeEndpoint(client.apiEndpoint)) {
    throw new DqError(
      'BIGQUERY_EMULATOR_HOST would get your credentials without https. Unset it, or point it at this machine.',
    );
  }
  return { project, client };
}
