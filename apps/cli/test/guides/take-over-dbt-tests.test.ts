import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { sql } from '@dq/core';
import { folderWith, followGuide, postgres } from '@dq/fixtures';
import { writeTo } from '@dq/testkit';
import { it, onTestFinished } from 'vitest';

const dbt = join(process.env.DQ_ENGINES ?? '/opt/dq-engines', 'dbt/bin/dbt');
const isMissing = !existsSync(dbt) && !process.env.DQ_REQUIRE_ENGINES;

/** What dbt would have built, for production and for the pull request. */
const built = [
  sql`CREATE SCHEMA analytics`,
  sql`CREATE TABLE analytics.customers AS SELECT * FROM generate_series(1, 40) id`,
  sql`CREATE TABLE analytics.orders AS
    SELECT id, CASE id WHEN 117 THEN 99 ELSE id % 40 + 1 END AS customer_id,
      CASE WHEN id % 100 = 0 THEN 19.99 ELSE 20 END AS amount
    FROM generate_series(1, 200) id`,
  sql`CREATE SCHEMA pr_12`,
  sql`CREATE TABLE pr_12.orders AS
    SELECT id, customer_id, round(amount) AS amount, 'EUR' AS currency FROM analytics.orders`,
];

it.skipIf(isMissing || postgres.skip)(
  "takes over dbt's tests as the guide says",
  { timeout: 180_000 },
  async () => {
    const { connection, drop } = await postgres.load([]);
    onTestFinished(drop);
    await writeTo(postgres, connection, () => built);
    const url = new URL(typeof connection === 'string' ? connection : String(connection.url));
    const dbname = url.pathname.slice(1);
    const prod = {
      type: 'postgres',
      host: url.hostname,
      port: Number(url.port),
      user: url.username,
      password: "{{ env_var('PGPASSWORD') }}",
      dbname,
      schema: 'analytics',
    };
    const cwd = folderWith({
      'dbt_project.yml': { name: 'shop', profile: 'shop' },
      'profiles.yml': { shop: { target: 'prod', outputs: { prod } } },
      'models/customers.sql': 'select id from raw.customers',
      'models/orders.sql': 'select id, customer_id, amount from raw.orders',
      'bin/dbt': `#!/bin/sh\nexec "${dbt}" --no-send-anonymous-usage-stats --no-version-check "$@"\n`,
    });
    chmodSync(join(cwd, 'bin/dbt'), 0o755);
    await followGuide('docs/guides/take-over-dbt-tests.md', {
      cwd,
      env: {
        PATH: [join(cwd, 'bin'), process.env.PATH].join(delimiter),
        PGPASSWORD: url.password,
        DATABASE_URL: url.href,
      },
    });
  },
);
