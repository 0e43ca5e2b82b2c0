import { sql } from '@dq/core';
import { duckdb, mysql, postgres } from '@dq/fixtures';
import { compare, run } from '@dq/library';
import { useTables, writeTo } from '@dq/testkit';
import { beforeAll, describe, expect, it } from 'vitest';

const plain = '(id int, a int, b int)';

/** A name, its statements on the source and on the target, and the verdict. `$` stands for the table. */
type Case = [name: string, source: string, target: string, status: string, message?: RegExp];

const table = (columns, ...more) => [`CREATE TABLE $ ${columns}`, ...more].join(';');
const unique = table('(id int, a int, b int, UNIQUE (a, b))');
const child = table('(id int, a int, b int, FOREIGN KEY (a) REFERENCES parent (id))');
const indexed = table(plain, 'CREATE INDEX $_i ON $ (a)');
const keyed = table('(id int PRIMARY KEY, a int, b int)');

const everywhere: Case[] = [
  ['a primary key', keyed, keyed, 'pass'],
  ['a lost primary key', keyed, table(plain), 'fail', /primary key \(id\) is missing/],
  [
    'a primary key that became unique',
    keyed,
    table('(id int UNIQUE, a int, b int)'),
    'fail',
    /only a unique key/,
  ],
  ['a unique key in another order', unique, table(plain, 'CREATE UNIQUE INDEX $_u ON $ (b, a)'), 'pass'],
  ['a wider unique key', unique, table('(id int, a int, b int, UNIQUE (a, b, id))'), 'fail'],
  ['a narrower unique key', unique, table('(id int, a int UNIQUE, b int)'), 'warn', /stricter/],
  ['a unique key that became an index', unique, table(plain, 'CREATE INDEX $_u ON $ (a, b)'), 'fail'],
  ['a foreign key', child, `${child};CREATE INDEX $_i ON $ (a)`, 'pass'],
  ['a lost foreign key', child, indexed, 'fail', /foreign key \(a\) → parent is missing/],
  ['a foreign key to another table', child, child.replace('parent', 'other'), 'fail'],
  ['an index that a longer one covers', indexed, table(plain, 'CREATE INDEX $_j ON $ (a, b)'), 'pass'],
  [
    'an index with another start',
    indexed,
    table(plain, 'CREATE INDEX $_j ON $ (b, a)'),
    'warn',
    /index \(a\)/,
  ],
  ['a lost default', table('(id int, a int DEFAULT 7, b int)'), table(plain), 'warn', /default \(a\)/],
  [
    'a check under another name',
    table('(id int, a int CHECK (a > 0), b int)'),
    table('(id int, a int, b int, CONSTRAINT $_c CHECK (a > 0))'),
    'pass',
  ],
  [
    'a lost check',
    table('(id int, a int CHECK (a > 0), b int)'),
    table('(id int, a int, b int CHECK (b > 0))'),
    'warn',
  ],
];

const counted = table('(id int AUTO_INCREMENT PRIMARY KEY)', 'INSERT INTO $ VALUES (1), (5)');
const serial = (...more) => table('(id serial PRIMARY KEY)', 'INSERT INTO $ VALUES (1), (5)', ...more);
const mailed = table('(mail varchar(20) COLLATE utf8mb4_general_ci UNIQUE)');

const toPostgres: Case[] = [
  [
    'a foreign key that is not valid',
    child,
    `${indexed};ALTER TABLE $ ADD FOREIGN KEY (a) REFERENCES parent (id) NOT VALID`,
    'fail',
    /not validated/,
  ],
  [
    'a unique key that became partial',
    unique,
    table(plain, 'CREATE UNIQUE INDEX ON $ (a, b) WHERE id > 0'),
    'fail',
    /partial/,
  ],
  [
    'uniqueness that stopped ignoring case',
    mailed,
    table('(mail varchar(20) UNIQUE)'),
    'warn',
    /letter case/,
  ],
  [
    'uniqueness on lower case',
    mailed,
    table('(mail varchar(20))', 'CREATE UNIQUE INDEX ON $ (lower(mail))'),
    'pass',
  ],
  [
    'a lost identity',
    counted,
    table('(id int PRIMARY KEY)', 'INSERT INTO $ VALUES (1), (5)'),
    'fail',
    /identity \(id\)/,
  ],
  [
    'a lost generated column',
    table('(a int, b int AS (a + 1))'),
    table('(a int, b int)'),
    'warn',
    /generated/,
  ],
  [
    'a lost trigger',
    table(plain, 'CREATE TRIGGER $_t BEFORE INSERT ON $ FOR EACH ROW SET NEW.a = 1'),
    table(plain),
    'warn',
    /trigger/,
  ],
  ['a sequence that is ahead', counted, serial("SELECT setval('$_id_seq', 5)"), 'pass'],
  [
    'a sequence at a taken number',
    counted,
    serial("SELECT setval('$_id_seq', 4)"),
    'fail',
    /gives 5 next.*setval/,
  ],
  [
    "a sequence behind the source's",
    `${counted};ALTER TABLE $ AUTO_INCREMENT = 50`,
    serial("SELECT setval('$_id_seq', 5)"),
    'warn',
    /the source 50/,
  ],
];

const uniqueOn = (rest) => table('(id int, brand int)', `CREATE UNIQUE INDEX ON $ ${rest}`);
const atItsEnd = table(
  '(id serial)',
  'ALTER TABLE $ ALTER id TYPE smallint',
  "SELECT setval('$_id_seq', 32767)",
);

const withinPostgres: Case[] = [
  [
    'a key that leaves out only NULLs',
    uniqueOn('(brand)'),
    uniqueOn('(brand) WHERE brand IS NOT NULL'),
    'pass',
  ],
  ['the same partial key', uniqueOn('(brand) WHERE id > 0'), uniqueOn('(brand) WHERE (id>0)'), 'pass'],
  [
    'a key on fewer rows',
    uniqueOn('(brand) WHERE id > 0'),
    uniqueOn('(brand) WHERE id > 9'),
    'fail',
    /condition/,
  ],
  ['a key on another expression', uniqueOn('(abs(brand))'), uniqueOn('((-brand))'), 'fail', /expression/],
  [
    'a key on days that became one on instants',
    table('(at timestamp)', 'CREATE UNIQUE INDEX ON $ ((at::date))'),
    table('(at timestamp UNIQUE)'),
    'fail',
    /unique key/,
  ],
  [
    'a key that takes repeated NULLs',
    uniqueOn('(brand) NULLS NOT DISTINCT'),
    uniqueOn('(brand)'),
    'warn',
    /NULLs/,
  ],
  ['a sequence past the end of its column', table('(id serial)'), atItsEnd, 'fail', /used up/],
];

describe.skipIf(postgres.skip)('structure, within PostgreSQL', () => {
  const sides = [useTables(postgres, []), useTables(postgres, [])];
  async function diff(name, statements, options = {}) {
    for (const [i, side] of sides.entries())
      await writeTo(postgres, side(), () => statements[i].replaceAll('$', name).split(';').map(sql.raw));
    const settings = { tables: [name], level: 'schema', structure: 'fail', ...options };
    const { results } = await compare(sides[0](), sides[1](), settings);
    return results.filter(({ check }) => /^(structure|sequences)/.test(check));
  }

  it.each(withinPostgres.map(([title, ...rest], i) => [title, rest[2], rest, `t${i}`]))(
    '%s gives %s',
    async (_, status, [source, target, , message = /./], name) => {
      const own = await diff(name, [source, target]);
      const worst = own.find((result) => result.status !== 'pass') ?? own[0];
      expect([worst.status, worst.message]).toEqual([status, expect.stringMatching(message)]);
    },
  );

  it('shows no value of a redacted column, whatever the target calls it', async () => {
    const statements = [
      table('(ssn int DEFAULT 987654)'),
      table('(num serial)', 'INSERT INTO $ VALUES (987654)'),
    ];
    const results = await diff('secret', statements, { rename: { ssn: 'num' }, redact: ['ssn'] });
    expect(results.at(-1).message).toBe("The target's sequence (num) is at a number that is taken.");
    expect(JSON.stringify(results)).not.toMatch(/98765/);
  });
});

describe.each(
  [
    [duckdb, duckdb, everywhere],
    [mysql, postgres, [...everywhere, ...toPostgres]],
    [postgres, mysql, everywhere],
  ].map(([from, to, cases]) => ({ from, to, cases, title: `${from.name} to ${to.name}` })),
)('structure, $title', ({ from, to, cases }) => {
  describe.skipIf(from.skip || to.skip)('compared whole', () => {
    const [source, target] = [useTables(from, []), useTables(to, [])];
    const execute = (engine, connection, statements) =>
      writeTo(engine, connection, () => statements.map(sql.raw));
    const create = (engine, connection, side) =>
      execute(engine, connection, [
        ...['parent', 'other'].map((name) => `CREATE TABLE ${name} (id int PRIMARY KEY)`),
        ...cases.flatMap((each, i) => each[side].replaceAll('$', `t${i}`).split(';')),
      ]);
    const structural = ({ results }) =>
      results.filter(({ check }) => /^(structure|sequences|routines)/.test(check));
    const diff = (options = {}) => compare(source(), target(), { level: 'schema', ...options });
    let results: ReturnType<typeof structural>;
    beforeAll(async () => {
      await create(from, source(), 1);
      await create(to, target(), 2);
      results = structural(await diff());
    });

    it.each(cases.map((each, i) => [each[0], each[3], each[4], `t${i}`]))(
      '%s gives %s',
      (_, status, message = /./, name) => {
        const own = results.filter((result) => result.table === name && result.check !== 'routines_match');
        const worst = own.find((result) => result.status !== 'pass') ?? own[0];
        expect([worst.status, worst.message]).toEqual([status, expect.stringMatching(message)]);
      },
    );

    it.each(['structure_matches', 'sequences_ahead', 'routines_match'])(
      '%s refuses a table against itself',
      async (type) => {
        const tables = [{ connection: 'a', table: 't0', checks: [{ type, target: { connection: 'b' } }] }];
        const [result] = (await run({ connections: { a: source(), b: source() }, tables })).results;
        expect([result.status, result.message]).toEqual(['error', expect.stringContaining('itself')]);
      },
    );

    it('only warns with structure: warn', async () => {
      const statuses = structural(await diff({ structure: 'warn', tables: ['t1'] })).map(
        ({ status }) => status,
      );
      expect(statuses).toEqual(['warn', 'pass']);
    });

    it('says in the scope that it was skipped', async () => {
      const run = await diff({ structure: 'skip', tables: ['t1%'] });
      expect(structural(run)).toEqual([]);
      expect(run.scope.notes).toContainEqual(
        expect.objectContaining({ kind: 'left_out', object: 'structure' }),
      );
    });

    it('leaves out a key on an excluded column, and says so', async () => {
      const [{ status, scope }] = structural(
        await diff({ structure: 'fail', tables: ['t1'], exclude: ['id'] }),
      );
      expect([status, scope.notes.map(({ text }) => text).join()]).toEqual([
        'skipped',
        expect.stringContaining('on an excluded column'),
      ]);
    });

    it.runIf(to === postgres)('gives a statement that mends a sequence', async () => {
      const { table: name, message } = results.find(
        ({ check, status }) => check === 'sequences_ahead' && status === 'fail',
      );
      await execute(to, target(), [/Mend it with: (.*);/.exec(message)[1]]);
      expect(
        structural(await diff({ structure: 'fail', tables: [name] })).map(({ status }) => status),
      ).toEqual(['pass', 'pass']);
    });

    it.runIf(from === mysql)('warns of a lost routine once', async () => {
      await execute(from, source(), ['CREATE PROCEDURE tidy() SELECT 1']);
      const routines = structural(await diff()).filter(({ check }) => check === 'routines_match');
      expect(routines.map(({ status, message }) => `${status} ${message}`)).toEqual([
        "warn The target's routine tidy is missing.",
      ]);
    });
  });
});
