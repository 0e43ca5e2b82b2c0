import { sql } from '@dq/core';
import { withDatabase } from '@dq/testkit';
import { describe, expect, it } from 'vitest';
import { oracle } from './engines.js';

describe.skipIf(oracle.skip)('seconds since 1970', () => {
  it('are counted in the Gregorian calendar, as on other engines', async () => {
    const moments = [
      '0001-01-01 00:00:00',
      '1500-02-28 01:02:03',
      '1582-10-04 23:59:59',
      '1582-10-15 00:00:00',
      '9999-12-31 23:59:59',
    ];
    const { connection, drop } = await oracle.fresh();
    const [seconds] = await withDatabase(oracle, connection, (database) => {
      const { epoch, typed, columnType } = database.dialect;
      const type = columnType('TIMESTAMP(6)');
      const values = moments.map(
        (moment, i) => sql`${epoch(typed(moment, type), type)} AS ${sql.id(`s${i}`)}`,
      );
      return database.query(sql`SELECT ${sql.join(values)} FROM DUAL`);
    }).finally(drop);
    expect(seconds).toEqual(
      moments.map((moment) => String(Date.parse(`${moment.replace(' ', 'T')}Z`) / 1000)),
    );
  });
});
