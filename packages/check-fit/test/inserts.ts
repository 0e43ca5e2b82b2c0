import { csv, postgres } from '@dq/fixtures';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { fit, literal, open, openFolder } from './support.js';
import { families, randomOf } from './values.js';

const seed = Number(process.env.DQ_SEED ?? 1);

const inserts = (engine, table, rows) =>
  rows
    // PostgreSQL cannot even be sent a NUL.
    .filter(([, text]) => engine !== postgres || !text?.includes('\0'))
    .map(([id, text]) => `INSERT INTO ${table} VALUES (${id}, ${literal(engine, text)})`);

/** Offers the source the values, and gives the rows that it then holds. */
async function fill(source, table, type, values) {
  const rows = values.map((text, i) => [i + 1, text]);
  if (source.engine === csv) {
    const printable = rows.filter(([, text]) => !text?.includes('\0'));
    source.write(table, printable);
    return printable;
  }
  await source.run(`CREATE TABLE ${table} (id int PRIMARY KEY, v ${type})`);
  const statements = inserts(source.engine, table, rows);
  await (source.engine === postgres
    ? source.attempt(statements)
    : source.force(...statements.map((each) => each.replace('INSERT', 'INSERT IGNORE'))));
  return source.read(table);
}

/**
 * Tests that dq names just those rows which the target refuses or alters when they are really inserted.
 * A case is a family of values, the source's type, and the target's.
 */
export function predictsInserts(from, to, cases, draws) {
  describe.skipIf(from.skip || to.skip)(`from ${from.name} to ${to.name}`, () => {
    let source = {};
    let target = {};
    beforeAll(async () => {
      [source, target] = await Promise.all([from === csv ? openFolder() : open(from), open(to)]);
    });
    afterAll(() => Promise.all([source.drop(), target.drop()]));

    for (const [i, [family, sourceType, targetType]] of cases.entries()) {
      it(`predicts each row of ${sourceType} into ${targetType}`, async () => {
        const table = `t${i}`;
        const { edges, draw, normal } = families[family];
        const random = randomOf(seed * 1000 + i + 1);
        const rows = await fill(source, table, sourceType, [
          null,
          ...edges,
          ...Array.from({ length: draws }, () => draw(random)),
        ]);
        await target.run(`CREATE TABLE ${table} (id int PRIMARY KEY, v ${targetType})`);

        const { output, message } = await fit(source, target, table, { key: ['id'] });
        expect(output, message).toBeDefined();
        await target.attempt(inserts(to, table, rows));
        const loaded = new Map((await target.read(table)).map(([id, text]) => [Number(id), text]));

        const form = (text) => (text === null ? null : normal(text, targetType));
        // A whole number is intact only in a float that holds it exactly, however that prints.
        const isWholeInReal = /^(big)?int/.test(sourceType) && targetType === 'real';
        const held = (text) => (text && isWholeInReal ? String(BigInt(Math.fround(text))) : text);
        // Likewise, a float is intact only in the whole number that it holds.
        const isFloatInWhole = /^(float8|double)/.test(sourceType) && /^bigint/.test(targetType);
        const sent = (text) =>
          text && isFloatInWhole && Number.isInteger(Number(text)) ? String(BigInt(Number(text))) : text;
        const isIntact = ([id, text]) =>
          loaded.has(Number(id)) && form(held(loaded.get(Number(id)))) === form(sent(text));
        const idsOf = (misfits) =>
          new Set(misfits.flatMap(({ examples }) => examples.map(({ key }) => Number(key[0]))));
        const collisions = output.misfits.filter(({ cause }) => cause === 'collision');
        const faulty = idsOf(output.misfits.filter(({ cause }) => cause !== 'collision'));
        const colliding = idsOf(collisions);
        const apart = rows.filter(([id]) => !colliding.has(Number(id)));
        expect(apart.filter(([id]) => faulty.has(Number(id)))).toEqual(apart.filter((row) => !isIntact(row)));
        expect([...colliding].filter((id) => !loaded.has(id))).toHaveLength(collisions[0]?.rows ?? 0);
        expect(output.rows).toBe(rows.length);
        if (colliding.size === 0) expect(output.unfit).toBe(faulty.size);
      });
    }
  });
}
