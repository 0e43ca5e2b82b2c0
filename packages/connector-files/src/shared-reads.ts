import type { Cell, Rows } from '@dq/core';
import { batched, present } from '@dq/core/support';

/** Parsing a text file costs more than most statements, so those that come together are run as one. */
export interface SharedReads {
  /** Makes known the `FROM …` that parses a table's files. `onRead` may add statements to a read. */
  add(rows: string, onRead: () => void): void;
  /** The statement's rows, in no order. */
  run(statement: string): Promise<Cell[][]>;
}

type Outcome = PromiseSettledResult<Cell[][]>;

/** DuckDB streams these rows to each statement, and holds none. Every answer has columns of its own. */
function combine(rows: string, statements: string[]): string {
  const parts = statements.map((statement, i) => {
    const shared = statement.replace(rows, 'FROM dq_shared_read');
    return `(SELECT ${i} AS dq_part, COLUMNS('(?s).*') AS '${i} \\0' FROM (${shared}\n))`;
  });
  return `WITH dq_shared_read AS MATERIALIZED (${rows}) ${parts.join(' UNION ALL BY NAME ')}`;
}

function answerOf({ columns, rows }: Rows, part: number): Cell[][] {
  const own = columns.map((name) => name.startsWith(`${part} `));
  return rows.filter(([each]) => each === String(part)).map((row) => row.filter((_, i) => own[i]));
}

export function createSharedReads(
  query: (statement: string) => Promise<Rows>,
  log: (text: string) => void,
): SharedReads {
  const alone = async (statement: string): Promise<Cell[][]> => (await query(statement)).rows;
  const readers: { rows: string; run: SharedReads['run'] }[] = [];

  function add(rows: string, onRead: () => void): void {
    let hasFailed = false;
    const join = batched(async (statements: string[]): Promise<Outcome[]> => {
      if (statements.length > 1 && !hasFailed) {
        log(`${statements.length} statements share one read`);
        const answers = await query(combine(rows, statements)).catch(() => undefined);
        if (answers) return statements.map((_, i) => ({ status: 'fulfilled', value: answerOf(answers, i) }));
        // Apart, each statement meets only its own fault.
        hasFailed = true;
        log('The shared read failed, so each statement has its own');
      }
      return Promise.allSettled(statements.map(alone));
    });
    async function run(statement: string): Promise<Cell[][]> {
      // This comes first, so that what it starts is in time for the same batch.
      onRead();
      const outcome = await join(statement);
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    }
    readers.push({ rows, run });
  }

  return {
    add,
    run(statement) {
      const read = readers.filter(({ rows }) => statement.includes(rows));
      // A statement that reads twice may have to hold the rows in between.
      const readsOnce = read.length === 1 && statement.split(present(read[0]).rows).length === 2;
      return readsOnce ? present(read[0]).run(statement) : alone(statement);
    },
  };
}
