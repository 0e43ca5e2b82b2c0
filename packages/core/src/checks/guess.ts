import type { Table } from '../contracts/table.js';

/**
 * Lets a file's types be tested in the scan for `work`'s measures, which spares a parse. If the first rows misled,
 * `work` runs again, so it must only read. It must take every column from the table that it is given.
 *
 * @example
 * const sum = await withGuessedTypes(table, async (guessed) => {
 *   const measure = sumOf(guessed, await guessed.interpret(guessed.column('amount'), 'number'));
 *   return (await measureAll([measure]))(measure);
 * });
 */
export async function withGuessedTypes<T>(table: Table, work: (table: Table) => Promise<T>): Promise<T> {
  const guess = table.guess();
  if (!guess) return work(table);
  const working = work(guess.table);
  await Promise.allSettled([working]);
  return (await guess.confirm()) ? working : withGuessedTypes(table, work);
}
