import { type ConnectContext, type Connection, createPool, type Link, messageOf } from '@dq/core';
import { createCatalog } from './catalog.js';
import { dialect, dialectWithoutRowHash } from './dialect.js';
import { openLink } from './link.js';
import type { Options } from './options.js';
import { tlsChoices } from './tls.js';

export async function connect(options: Options, { folder, signal }: ConnectContext): Promise<Connection> {
  let choices = tlsChoices(options, folder);
  let encoding: string | undefined;
  async function open(stop: AbortSignal): Promise<Link> {
    const [tls = false, ...rest] = choices;
    try {
      const link = await openLink(options, tls, stop);
      choices = [tls];
      encoding = link.encoding;
      return link;
    } catch (error) {
      if (rest.length === 0 || !/does not support SSL|pg_hba\.conf/.test(messageOf(error))) throw error;
      choices = rest;
      return open(stop);
    }
  }
  const pool = await createPool(open, signal);
  return {
    ...pool,
    ...createCatalog(pool, options.schema),
    dialect: encoding === 'UTF8' ? dialect : dialectWithoutRowHash,
  };
}
