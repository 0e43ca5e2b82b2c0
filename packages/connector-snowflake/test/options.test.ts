import connector from '@dq/connector-snowflake';
import { expect, it } from 'vitest';

const login = { user: 'u', password: 'p' };
const problemsOf = (options: object): string => connector.options.safeParse(options).error?.message ?? '';

it.each([
  ['myorg-myaccount', 'myorg-myaccount'],
  ['xy12345.eu-west-1.aws', 'xy12345.eu-west-1.aws'],
  ['myorg.snowflakecomputing.com', 'myorg'],
  ['https://xy12345.eu-west-1.privatelink.snowflakecomputing.com/console', 'xy12345.eu-west-1.privatelink'],
  ['https://app.snowflake.com/myorg/myaccount/#/homepage', 'myorg-myaccount'],
  ['https://app.snowflake.com/eu-west-1/xy12345/', 'xy12345.eu-west-1'],
])('reads the account in %s', (account, found) => {
  expect(connector.options.parse({ account, ...login }).account).toBe(found);
});

it.each([
  { url: 'snowflake://u:p@acme-eu/SALES/MART?warehouse=WH&role=R' },
  {
    username: 'u',
    password: 'p',
    account: 'acme-eu',
    database: 'SALES',
    schema: 'MART',
    role: 'R',
    warehouse: 'WH',
  },
  { ...login, account: 'acme-eu', database: 'SALES/MART', connect_args: '{"warehouse": "WH", "role": "R"}' },
])('reads a URL, and the keys of other tools: %j', (given) => {
  const found = {
    ...login,
    account: 'acme-eu',
    database: 'SALES',
    schema: 'MART',
    warehouse: 'WH',
    role: 'R',
  };
  expect(connector.options.parse(given)).toMatchObject(found);
});

it.each([
  [{ account: 'a', user: 'u' }, /add private_key_path, password, token or authenticator/],
  [{ account: 'a', password: 'p' }, /add user/],
  [{ account: 'a', authenticator: 'OAUTH' }, /add token/],
  [{ account: 'a b', ...login }, /myorg-myaccount/],
  [{ account: 'a', ...login, connect_args: '{' }, /JSON object/],
  [{ account: 'a', ...login, endpoint: 'http://example.invalid' }, /need https/],
])('refuses %j', (given, message) => {
  expect(problemsOf(given)).toMatch(message);
});
