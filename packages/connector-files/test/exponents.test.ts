import { csv, folderWith } from '@dq/fixtures';
import { runOn } from '@dq/testkit';
import { describe, expect, it } from 'vitest';

async function outcome(cells, entry) {
  const content = `id;v\n${cells.map((cell) => `9007199254740992;${cell}\n`).join('')}`;
  const connections = { files: folderWith({ 't.csv': content }) };
  const [result] = (await runOn([csv], { connections, tables: [entry] })).results;
  return result?.status === 'error' ? result.message : (result?.details.failed ?? Number(result?.measure));
}

const refused = expect.stringMatching(/v has a number that a float would round/);

describe("users' SQL keeps every digit of a column with exponents", () => {
  it.each([
    [['1e3', '9007199254740993'], 'v <= 9007199254740992', 1],
    [['1e3', '9.007199254740993E+15'], 'v <= id', 1],
    [['1e-1', '0.30000000000000001'], 'v <= 0.3', 1],
    [['1,5e-1', '0,30000000000000001'], 'v <= 0.3', 1],
    [['1e-1'], 'v + 0.2 = 0.3', 0],
    [['n/a', '1e3', '9007199254740993'], 'v = id', 3],
    [['1.2345679012345678e-05', '1234.5678901234567'], 'v * v > 0', 0],
    [['NaN', '0.10000000000000001', '1e300'], 'isnan(v) OR v > 0', 0],
    [['NaN', '9007199254740993'], 'v <> 1', refused],
    [['1e-400', '1'], 'v >= 0', refused],
    [['1e400', '1'], 'v >= 0', refused],
    [[`1${'0'.repeat(40)}1`], 'v > 0', refused],
    [['1e300', '9007199254740993'], 'CAST(v AS DOUBLE) > 0', 0],
    [['1e-1'], "v < '1.4e-1'", expect.stringMatching(/would round the number in quotes/)],
  ])('%j: %s', async (cells, sql, expected) => {
    expect(await outcome(cells, { table: 't', checks: [{ type: 'expression', sql }] })).toEqual(expected);
  });

  it.each([
    [['1e3', '9007199254740993'], 1],
    [['1e300', '9007199254740993'], refused],
  ])('%j in a query', async (cells, expected) => {
    const entry = { query: 'FROM t WHERE v > id', checks: [{ type: 'row_count', min: 1 }] };
    expect(await outcome(cells, entry)).toEqual(expected);
  });
});
