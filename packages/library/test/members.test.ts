import type { Result } from '@dq/core';
import { csv, duckdb, mariadb, mysql, onEachEngine, postgres } from '@dq/fixtures';
import { run } from '@dq/library';
import type { Loaded } from '@dq/testkit';
import { afterAll, beforeAll, expect, it } from 'vitest';

const documents = [
  '{"mag":1.5,"n":9007199254740993,"net":"ak","ok":true,"at":"2026-03-01T23:30:00-02:00","none":null,"geo":{"km":10},"a.b":1,"odd":1,"tiny":1e-7}',
  '{"mag":-0.25,"n":9007199254740992,"net":"AK","ok":false,"at":"2026-02-01","geo":{"km":700},"odd":"n/a","day":"2026-02-30"}',
  '{"mag":null,"n":3,"net":"null","at":"2026-03-02 10:00:00","geo":7,"it\'s \\"x\\"":"é\\n"}',
  '{"net":"ak","email":"ann@example.com"}',
  null,
];
const tables = [
  {
    name: 'events',
    columns: { id: 'int', p: 'json', 'p.real': 'int', note: 'text' },
    rows: documents.map((text, i) => [String(i + 1), text, '1', i ? '{"a":1}' : 'no JSON']),
  },
  {
    name: 'twice',
    columns: { id: 'int', p: 'text' },
    rows: [['1', '{"a":1,"a":-1,"b":{"c":1},"b":{"c":-1},"d":-1}']],
  },
];

const window = { column: 'p.at', since: '2026-03-02', until: '2026-03-03' };
const itself = { table: 'events', where: 'id < 3' };

/** A check, its status, and its message. */
const cases = [
  [{ type: 'gte', columns: ['p.mag'], value: 0 }, 'fail', /^1 of/],
  [{ type: 'not_null', columns: ['p.mag'] }, 'fail', /^3 of 5/],
  [{ type: 'not_null', columns: ['p.net'] }, 'fail', /^1 of 5/],
  [{ type: 'not_null', columns: ['p.none'] }, 'fail', /^(5 of 5|All)/],
  [{ type: 'not_null', columns: ['p.real'] }, 'pass', /5 rows/],
  [{ type: 'unique', columns: ['p.n'] }, 'pass', /./],
  [{ type: 'sum', columns: ['p.n'], max: 0 }, 'fail', /18,?014,?398,?509,?481,?988/],
  [{ type: 'gt', columns: ['p.tiny'], value: 0 }, 'pass', /./],
  [{ type: 'one_of', columns: ['p.net'], values: ['ak', 'null'] }, 'fail', /^1 of/],
  [{ type: 'eq', columns: ['p.ok'], value: true, condition: 'id < 3' }, 'fail', /^1 of/],
  [{ type: 'eq', columns: [`p."it's ""x"""`], value: 'é\n', condition: 'id = 3' }, 'pass', /./],
  [{ type: 'lt', columns: ['p.geo.km'], value: 100 }, 'fail', /^1 of/],
  [{ type: 'lt', columns: ['p.mag'], value: { column: 'p.geo.km' } }, 'pass', /./],
  [{ type: 'gt', columns: ['p."a.b"'], value: 1 }, 'fail', /^1 of/],
  [{ type: 'gt', columns: ['p.odd'], value: 0 }, 'fail', /^1 of .* not a number/],
  [{ type: 'gt', columns: ['p.day'], value: '2020-01-01' }, 'fail', /^1 of .* not a timestamp/],
  [{ type: 'row_count', min: 2, max: 2, time_filter: window }, 'pass', /./],
  [{ type: 'not_null', columns: ['p.mag'], group_by: ['p.net'] }, 'fail', /3 of 4 groups/],
  [{ type: 'has_columns', types: { 'p.mag': 'number', 'p.n': 'whole', 'p.at': 'timestamp' } }, 'pass', /./],
  [{ type: 'has_columns', types: { 'p.odd': 'text' } }, 'fail', /p\.odd/],
  [{ type: 'has_columns', types: { 'p.odd': ['text', 'number'] }, strict: true }, 'pass', /./],
  [{ type: 'has_columns', types: { 'p.mag': 'text', 'p.odd': 'number', 'p.x': 'text' } }, 'fail', /^3 col/],
  [
    { type: 'references', columns: ['p.n'], target: { table: 'events' }, target_columns: ['id'] },
    'fail',
    /^2 of/,
  ],
  [{ type: 'references', columns: ['p.net'], target: itself }, 'fail', /^1 of/],
  [{ type: 'rows_match', key: ['id'], columns: ['p.mag'], target: itself }, 'fail', /3 .*only in/],
  [{ type: 'keyfinder', include_only: ['p.n'], condition: 'id < 4' }, 'pass', /p\.n/],
  [{ type: 'gt', columns: ['p.mga'], value: 0 }, 'error', /no row has such a member. Did you mean p.mag\?/],
  [{ type: 'gt', columns: ['p.MAG'], value: 0 }, 'error', /Did you mean p.mag\?/],
  [{ type: 'row_count', min: 1, group_by: ['p.nett'] }, 'error', /no column p.nett/],
  [{ type: 'gt', columns: ['note.a'], value: 0 }, 'error', /JSON|json/],
];

onEachEngine(
  'members of JSON',
  (engine) => {
    let loaded: Loaded;
    let results: Result[];
    const runOn = (checks, rest = {}) =>
      run({
        connections: { db: loaded.connection },
        plugins: engine.plugins,
        tables: [{ table: 'events', checks }],
        ...rest,
      });
    beforeAll(async () => {
      loaded = await engine.load(tables);
      ({ results } = await runOn(cases.map(([check]) => check)));
    });
    afterAll(() => loaded?.drop());

    it.each(cases.map((each, i) => [...each, i]))('%j gives %s', (_, status, message, i) => {
      expect(results[i].message).toMatch(message);
      expect(results[i].status, results[i].message).toBe(status);
    });

    it.skipIf(engine === csv)('is profiled, and masked with a personal member', async () => {
      const [result] = (await runOn([{ type: 'profile', columns: ['p'] }])).results;
      expect(result.details.columns).toContainEqual(expect.objectContaining({ name: 'p.mag', nulls: 3 }));
      expect(JSON.stringify(result.findings)).not.toContain('ann@example');
    });

    it('never passes on the first of two values for one key', async () => {
      const checks = ['p.a', 'p.b.c', 'p.d'].map((name) => ({ type: 'gt', columns: [name], value: 0 }));
      const { results } = await runOn([], { tables: [{ table: 'twice', checks }] });
      const ofRepeated = engine === postgres || engine === mysql ? /^1 of 1/ : /has two values in 1 row/;
      expect(results.map(({ message }) => message)).toEqual(
        [ofRepeated, ofRepeated, /^1 of 1/].map((pattern) => expect.stringMatching(pattern)),
      );
    });

    it('refuses to redact a misspelt member', () =>
      expect(runOn([{ type: 'row_count', min: 1 }], { redact: ['p.nn'] })).rejects.toThrow(
        'matches no column',
      ));

    it.each(['p', 'p.n', 'events.p.n'])('shows no member when %s is redacted', async (name) => {
      const checks = [
        { type: 'one_of', columns: ['p.n'], values: [3] },
        { type: 'row_count', max: 0, group_by: ['p.n'] },
        { type: 'max', columns: ['p.n'], max: 0 },
        { type: 'gt', columns: ['id'], value: 9, sample_columns: ['p.n', 'p'] },
        { type: 'profile', columns: ['p.n'] },
      ];
      const hidden = await runOn(checks, { redact: [name] });
      expect(hidden.results.map(({ status }) => status)).toEqual(['fail', 'fail', 'fail', 'fail', 'pass']);
      expect(JSON.stringify(hidden)).not.toMatch(/9,?007,?199/);
    });
  },
  [csv, duckdb, postgres, mysql, mariadb],
);
