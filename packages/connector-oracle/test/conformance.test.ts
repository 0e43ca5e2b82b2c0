import { testPolicies } from '@dq/fixtures';
import { testConnector, useTables, withDatabase } from '@dq/testkit';
import { describe, expect, it } from 'vitest';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';
import { oracle, translated } from './engines.js';

testConnector(oracle);
testPolicies(translated('utf8'), { query: ['masks and row policies beneath a view or query not checked'] });
testFeatures(oracle, 'Oracle');

const withoutRedactionViews = translated('utf8', /redaction_columns/);

describe.skipIf(withoutRedactionViews.skip)(
  'the policies of a user who may not read the views of redaction',
  () => {
    const connection = useTables(withoutRedactionViews, [
      { name: 'people', columns: { masked_pay: 'int' }, rows: [] },
      { name: 'filtered_sales', columns: { id: 'int' }, rows: [] },
    ]);
    const open = (table: string) =>
      withDatabase(withoutRedactionViews, connection(), (database) => database.open({ table }));

    it('leave masks unchecked, and say so', async () => {
      expect((await open('people')).scope?.map(({ text }) => text)).toEqual(['masks not checked']);
    });

    it('still include row policies', () =>
      expect(open('filtered_sales')).rejects.toThrow('has a row policy'));
  },
);
