import { join } from 'node:path';
import { hdvSuite } from '@dq/commands-hdv';
import { folderWith } from '@dq/fixtures';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: 100 });
const textOf = (units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 8 });
const maybe = (value) => fc.option(value, { nil: undefined });

const builtIn = fc.constantFrom('mysql', 'mariadb', 'postgresql', 'sqlserver');
const server = fc.record({
  name: textOf('ab1.-_'),
  port: maybe(fc.integer({ min: 1, max: 65_535 })),
  database: maybe(textOf('ab_ é')),
});
const login = fc.record({ user: textOf('a@:/'), password: textOf('a@:/?#%& "') });
const java = { jar_file: 'driver.jar', driver: 'org.Driver' };

async function sourceOf(jdbc) {
  const text = JSON.stringify({ source: { jdbc }, sink: { snowflake: {} } });
  const profiles = join(folderWith({ 'profiles.yml': text }), 'profiles.yml');
  return (await hdvSuite({ jdbc_table: 't', snowflake_table: 't', profiles })).connections.source;
}

test('a plain URL of an engine that has a connector needs no Java, and loses no part', () =>
  holds(builtIn, server, login, async (type, { name, ...place }, keys) => {
    const source = await sourceOf({ host: `jdbc:${type}://${name}`, ...place, ...keys, ...java });
    expect(source).toEqual({ type, host: name, ...place, ...keys });
  }));

test('any other URL reaches the driver whole, and the login stays out of it', () => {
  const other = fc.oneof(
    fc.record({ scheme: fc.constantFrom('db2', 'mysql:loadbalance'), query: fc.constant('') }),
    fc.record({ scheme: builtIn, query: textOf('a=&1').map((text) => `?${text}`) }),
  );
  return holds(other, server, login, async ({ scheme, query }, { name, port, database = 'shop' }, keys) => {
    const host = `jdbc:${scheme}://${name}`;
    const { url, ...rest } = await sourceOf({ host, port, database: database + query, ...keys, ...java });
    expect(url).toBe(`${[host, port].filter(Boolean).join(':')}/${database}${query}`);
    expect(rest).toEqual({ type: 'jdbc', jar: 'driver.jar', driver: 'org.Driver', ...keys });
  });
});

test('a parameter is never taken for part of a name', () =>
  holds(builtIn, fc.constantFrom(...'?;'), fc.boolean(), async (type, mark, onHost) => {
    const parameter = `${mark}encrypt=true`;
    const host = `jdbc:${type}://db${onHost ? parameter : ''}`;
    const source = await sourceOf({ host, database: onHost ? undefined : `shop${parameter}` });
    expect(source).toEqual({ type: 'jdbc', url: expect.stringContaining(parameter) });
  }));

test('a host that is no JDBC URL is refused without being shown', () =>
  holds(
    fc.oneof(
      fc.nat(),
      textOf('jdb:/@').map((text) => `${text}secret`),
    ),
    async (host) => {
      await expect(sourceOf({ host })).rejects.toThrow(/^(?!.*secret).*must start like a JDBC URL/);
    },
  ));
