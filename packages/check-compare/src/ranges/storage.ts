import { type Sql, sql, type Table } from '@dq/core';
import { present } from '@dq/core/support';

/** Below this correlation of a key with the order of storage, reading by its index jumps about the disk. */
const minCorrelation = 0.9;
/** A row has at most as many places in a block. */
const placesInBlock = 2 ** 16;

/** A table that can be read by stretches of its storage, which is cheaper than by an index. */
export interface Storage {
  position: Sql;
  /** Changes when the table is rewritten, which moves its rows. */
  version: string;
  /** How closely the rows are stored in the order of the primary key, if that is known. */
  order?: 'exact' | 'rough' | 'none';
  /** Where the second and later of `count` equally long stretches start. */
  evenStarts(count: number): Sql[];
  /** Where the rows lie at which these rising values of `column` start, unless those places do not rise too. */
  locate(column: Sql, values: Sql[]): Promise<Sql[] | undefined>;
}

function orderOf(correlation: number): Storage['order'] {
  if (correlation === 1) return 'exact';
  return Math.abs(correlation) >= minCorrelation ? 'rough' : 'none';
}

export async function storageOf({ database, from, key }: Table): Promise<Storage | undefined> {
  const { dialect } = database;
  const blocks = dialect.ranges?.blocks;
  if (!blocks) return undefined;
  const [[size, version, correlation] = []] = await database.query(
    blocks.describe(from.render(dialect), key?.columns[0]),
  );
  if (!Number(size)) return undefined;
  const { position, literal } = blocks;
  return {
    position,
    version: present(version),
    order: correlation ? orderOf(Number(correlation)) : undefined,
    evenStarts: (count) =>
      Array.from({ length: count - 1 }, (_, i) => literal(Math.floor((Number(size) * (i + 1)) / count), 0)),
    async locate(column, values) {
      const first = (value: Sql): Sql =>
        sql`(${dialect.limit(sql`SELECT ${position} FROM ${from} WHERE ${column} >= ${value} ORDER BY ${column}`, 1)})`;
      const [found = []] = await database.query(sql`SELECT ${sql.numbered('dq_', values.map(first)).list}`);
      const places = found.map((text) => {
        const [block = Number.NaN, row = Number.NaN] = text?.match(/\d+/g)?.map(Number) ?? [];
        return { block, row, rank: block * placesInBlock + row };
      });
      const rising = places.every(({ rank }, i) => rank >= (places[i - 1]?.rank ?? 0));
      return rising ? places.map(({ block, row }) => literal(block, row)) : undefined;
    },
  };
}
