import { parse } from '@tediousjs/connection-string';

/** dq's option for each keyword of ADO.NET and ODBC, which is written here without blanks. */
const optionsByKeyword = new Map(
  Object.entries({
    host: 'server datasource address addr networkaddress',
    database: 'database initialcatalog',
    user: 'userid uid user',
    password: 'password pwd',
    authentication: 'authentication',
    integrated: 'integratedsecurity trusted_connection',
    driver: 'driver',
    encrypt: 'encrypt',
    trust_server_certificate: 'trustservercertificate',
    host_name_in_certificate: 'hostnameincertificate',
    intent: 'applicationintent',
    seconds: 'connecttimeout connectiontimeout timeout',
    application_name: 'applicationname app',
  }).flatMap(([option, keywords]) => keywords.split(' ').map((keyword) => [keyword, option])),
);

/** These tune a .NET program's pool and retries, and do not change what is read. */
const ignored = new Set(
  `commandtimeout connectionlifetime connectretrycount connectretryinterval enlist loadbalancetimeout
  mars_connection maxpoolsize minpoolsize multipleactiveresultsets multisubnetfailover packetsize
  persistsecurityinfo poolblockingperiod pooling transparentnetworkipresolution workstationid wsid`.split(
    /\s+/,
  ),
);

const compact = (text: string): string => text.toLowerCase().replaceAll(' ', '');

/** With a Microsoft Entra method, `User ID` is the id of a client. */
function signInOf(method: string, user?: string, password?: string): object | undefined {
  switch (compact(method)) {
    case 'sqlpassword':
      return { user, password };
    case 'activedirectorymanagedidentity':
    case 'activedirectorymsi':
      return { authentication: 'managed_identity', client_id: user, password };
    case 'activedirectorydefault':
      return { authentication: 'entra_default', client_id: user, password };
    case 'activedirectoryserviceprincipal':
      return { client_id: user, client_secret: password };
    default:
      return undefined;
  }
}

function settingsOf(text: string): [keyword: string, value: string][] | undefined {
  try {
    // The parser drops a last word that has no value, unless another setting follows.
    return [...parse(`${text};Pooling=true`)];
  } catch {
    return undefined;
  }
}

/**
 * The options in an ADO.NET or ODBC connection string, or what is wrong with it. No part of it is quoted, since a
 * password that lacks its quotes reads as more settings.
 */
export function readConnectionString(text: string): Record<string, unknown> | string {
  const settings = settingsOf(text);
  const quoting = 'Put double quotes around a value that has a semicolon or starts with a quote.';
  if (!settings) return `Write it as Server=host;Database=name;User ID=user;Password=secret. ${quoting}`;
  const found: Record<string, string> = {};
  for (const [i, [keyword, value]] of settings.entries()) {
    const option = optionsByKeyword.get(compact(keyword));
    if (!option && !ignored.has(compact(keyword)))
      return `dq does not support its setting number ${i + 1}. Remove that. ${quoting}`;
    if (option && value) found[option] = value;
  }
  const { authentication = 'Sql Password', integrated = 'no', user, password, ...others } = found;
  const { encrypt, intent, seconds, ...rest } = others;
  if (/^(np|lpc|admin):|^\(localdb\)/i.test(rest.host ?? ''))
    return 'dq reaches SQL Server over TCP only. Write Server=host,port.';
  if (!/^(true|yes|sspi|false|no)$/i.test(integrated)) return 'Integrated Security is true, SSPI or false.';
  // As in ADO.NET, integrated security overrides a user and a password.
  const signIn = /^(false|no)$/i.test(integrated)
    ? signInOf(authentication, user, password)
    : { authentication: 'windows' };
  if (!signIn)
    return 'Authentication is Sql Password, or Active Directory Managed Identity, Default or Service Principal.';
  return {
    ...rest,
    ...signIn,
    ...(encrypt && { encrypt: compact(encrypt).replace('mandatory', 'true').replace('optional', 'false') }),
    ...(intent && { read_only_intent: compact(intent) === 'readonly' }),
    // ADO.NET's 0 waits for ever. dq keeps its own limit then.
    ...(seconds && seconds !== '0' && { connect_timeout: `${seconds}s` }),
  };
}
