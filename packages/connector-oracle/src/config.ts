import { resolve } from 'node:path';
import { readOptionFile } from '@dq/core/connector';
import type { ConnectionAttributes } from 'oracledb';
import type { Options } from './options.js';

function descriptor({ protocol, host, port, sid, service_name, database }: Options): string {
  const target = sid ? `SID=${sid}` : `SERVICE_NAME=${service_name ?? database}`;
  return `(DESCRIPTION=(ADDRESS=(PROTOCOL=${protocol})(HOST=${host})(PORT=${port}))(CONNECT_DATA=(${target})))`;
}

/** Without a user, the server takes who it is from the token, or else from the wallet's certificate. */
function signIn({ user, password, access_token: token, private_key_path }: Options, folder: string): object {
  if (user) return { user, password };
  // The driver takes only line feeds out of the key.
  const privateKey = readOptionFile(folder, private_key_path)?.toString().replaceAll('\r', '');
  // It takes an OAuth token as plain text, though its types do not say so.
  return { externalAuth: true, accessToken: token && privateKey ? { token, privateKey } : token };
}

/** The driver's settings. */
export function configOf(options: Options, folder: string): ConnectionAttributes {
  const { config_dir, wallet_location } = options;
  const seconds = Math.ceil(options.connect_timeout / 1000);
  return {
    ...signIn(options, folder),
    connectString: options.connect_string ?? descriptor(options),
    configDir: config_dir && resolve(folder, config_dir),
    walletLocation: wallet_location && resolve(folder, wallet_location),
    walletPassword: options.wallet_password,
    connectTimeout: seconds,
    transportConnectTimeout: seconds,
    // Minutes between keep-alive packets.
    expireTime: 1,
    program: 'dq',
    // Statements are seldom repeated, and a cached one may describe a table as it used to be.
    stmtCacheSize: 0,
  };
}
