import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { folderWith, followGuide, inMysql, inPostgres, mariadb, postgres } from '@dq/fixtures';
import { expect, it, onTestFinished } from 'vitest';

const source = [
  "SET sql_mode = ''",
  'CREATE TABLE customers (id int AUTO_INCREMENT PRIMARY KEY, name varchar(40) NOT NULL)',
  `CREATE TABLE orders (id int AUTO_INCREMENT PRIMARY KEY, customer_id int NOT NULL, total decimal(8,2), shipped date,
    FOREIGN KEY (customer_id) REFERENCES customers (id))`,
  "INSERT INTO customers SELECT seq, IF(seq = 7, CONCAT('Acme', CHAR(0)), CONCAT('Shop ', seq)) FROM seq_1_to_40",
  `INSERT INTO orders SELECT seq, seq % 40 + 1, IF(seq % 100 = 0, 19.99, 20), IF(seq = 31, '0000-00-00', '2026-03-01')
    FROM seq_1_to_200`,
];

/** What the mover makes. */
const schema = [
  'CREATE TABLE customers (id serial PRIMARY KEY, name varchar(40) NOT NULL)',
  'CREATE TABLE orders (id serial PRIMARY KEY, customer_id int NOT NULL REFERENCES customers, total numeric(8,2), shipped date)',
  'CREATE INDEX ON orders (customer_id)',
];

const damagedLoad = [
  "INSERT INTO customers SELECT n, CASE n WHEN 7 THEN 'Acme' ELSE 'Shop ' || n END FROM generate_series(1, 40) n",
  `INSERT INTO orders SELECT n, n % 40 + 1, 20, CASE WHEN n <> 31 THEN date '2026-03-01' END
    FROM generate_series(1, 200) n WHERE n <> 117`,
  "SELECT setval('customers_id_seq', 40), setval('orders_id_seq', 200)",
];

const newOrder = 'INSERT INTO orders VALUES (201, 1, 20, NULL)';
const lagMs = 3000;

it.skipIf(mariadb.skip || postgres.skip)(
  'migrates a database as the guide says',
  { timeout: 180_000 },
  async () => {
    const [old, copy] = await Promise.all([mariadb.load([]), postgres.load([])]);
    onTestFinished(async () => void (await Promise.all([old.drop(), copy.drop()])));
    const [OLD, NEW] = [String(old.connection), String(copy.connection)];
    await inMysql(OLD, ...source);
    await inPostgres(NEW, ...schema);
    const cwd = folderWith();
    const psqlFolder = join(process.env.DQ_ENGINES ?? '/opt/dq-engines', 'postgres/bin');
    const placeOf = (url: string): string => new URL(url).host + new URL(url).pathname;
    let replicated: Promise<unknown> | undefined;

    await followGuide('docs/guides/migrate-a-database.md', {
      cwd,
      env: { OLD, NEW, PATH: [process.env.PATH, psqlFolder].join(delimiter) },
      shown: { [placeOf(OLD)]: 'old/shop', [placeOf(NEW)]: 'new/shop' },
      before: {
        'dq run --fix-sql': () => inPostgres(NEW, ...damagedLoad),
        async 'dq run --recheck'() {
          await inMysql(OLD, newOrder);
          replicated = sleep(lagMs).then(() => inPostgres(NEW, newOrder));
        },
        'dq run --report': () => replicated,
      },
    });

    expect(await inPostgres(NEW, 'SELECT count(*), sum(total), min(total) FROM orders')).toEqual([
      { count: '201', sum: '4019.98', min: '19.99' },
    ]);
    expect(readFileSync(join(cwd, 'sign-off.html'), 'utf8')).toContain('PostgreSQL has no NUL');
  },
);
