import { readOptionFile } from '@dq/core/connector';
import { build } from '@tediousjs/connection-string';
import type { config } from 'mssql';
import type { ConnectionAuthentication } from 'tedious';
import type { Options } from './options.js';

function authentication(options: Options): ConnectionAuthentication {
  const { user: userName = '', password = '', domain, access_token: token } = options;
  const { tenant_id: tenantId, client_id: clientId, client_secret: clientSecret } = options;
  // Only these two may ask a metadata address. Despite its name, the first serves every kind of Azure host.
  if (options.authentication === 'managed_identity')
    return { type: 'azure-active-directory-msi-vm', options: { clientId } };
  if (options.authentication === 'entra_default')
    return { type: 'azure-active-directory-default', options: { clientId } };
  if (token) return { type: 'azure-active-directory-access-token', options: { token } };
  if (tenantId && clientId && clientSecret) {
    return {
      type: 'azure-active-directory-service-principal-secret',
      options: { tenantId, clientId, clientSecret },
    };
  }
  if (domain) return { type: 'ntlm', options: { userName, password, domain } };
  return { type: 'default', options: { userName, password } };
}

function commonConfig(options: Options): config {
  return {
    server: options.host,
    connectionTimeout: options.connect_timeout,
    // The default would end every scan after 15 seconds.
    requestTimeout: 0,
    stream: true,
    arrayRowMode: true,
  };
}

/** The settings of `mssql` over tedious. */
export function configOf(options: Options, folder: string): config {
  const { port, instance, ca_file } = options;
  return {
    ...commonConfig(options),
    port,
    database: options.database,
    authentication: authentication(options),
    options: {
      // A port spares asking the SQL Server Browser.
      ...(instance && !port && { instanceName: instance }),
      ...(ca_file && { cryptoCredentialsDetails: { ca: readOptionFile(folder, ca_file) } }),
      appName: options.application_name,
      encrypt: options.encrypt,
      trustServerCertificate: options.trust_server_certificate,
      serverName: options.host_name_in_certificate,
      readOnlyIntent: options.read_only_intent,
      packetSize: 16_000,
      dateFormat: 'ymd',
      lowerCaseGuids: true,
    },
  };
}

/** The settings of `mssql` over ODBC. The string that it would build itself has no place for the TLS options. */
export function nativeConfigOf(options: Options): config & { connectionString: string } {
  const { host, port, instance, database, host_name_in_certificate: certified } = options;
  const connectionString = build({
    Driver: options.driver ?? 'ODBC Driver 18 for SQL Server',
    Server: instance && !port ? `${host}\\${instance}` : `tcp:${host},${port ?? 1433}`,
    ...(database && { Database: database }),
    Trusted_Connection: true,
    Encrypt: options.encrypt === 'strict' ? 'Strict' : options.encrypt,
    TrustServerCertificate: options.trust_server_certificate,
    ...(certified && { HostNameInCertificate: certified }),
    ...(options.read_only_intent && { ApplicationIntent: 'ReadOnly' }),
    APP: options.application_name,
  });
  return { ...commonConfig(options), connectionString, options: { useUTC: true } };
}
