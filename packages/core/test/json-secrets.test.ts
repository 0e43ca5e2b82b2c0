import { describe, expect, it } from 'vitest';
import { suiteText } from '../src/suite/save.js';
import { findSecrets } from '../src/support/secrets.js';

const json = '{"role": "reader", "oauth_client_secret": "canary"}';

describe.each([
  ['a key', { type: 'snowflake', connect_args: json }],
  ['a URL', `snowflake://me@org-name/db?connect_args=${json}&warehouse=w`],
  ['an escaped URL', `snowflake://me@org-name/db?connect_args=${encodeURIComponent(json)}`],
])('a secret in the JSON text of %s', (_, sales) => {
  it('is known', () => expect(findSecrets(sales)).toContain('canary'));

  it('is not saved', async () => {
    const { text, variables } = await suiteText({ connections: { sales } });
    expect(text).not.toContain('canary');
    expect(variables).toHaveLength(1);
  });
});

it.each(['{"role": "reader"}', '{"password": "${PASSWORD}"}'])('saves %s as it is', async (connect_args) => {
  const { text } = await suiteText({ connections: { sales: { type: 'snowflake', connect_args } } });
  expect(text).toContain(connect_args);
});
