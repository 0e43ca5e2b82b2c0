import { type Connection, DqError, type Session } from '@dq/core';
import { messageOf } from '@dq/core/support';

const deletion = /^DELETE (FROM .*)$/s;

/** Many catalogs refuse every `DELETE`, so one is sent only if it has rows to remove. */
async function remove(session: Session, rows: string, signal: AbortSignal): Promise<void> {
  const found = await session.query(`SELECT 1 ${rows} LIMIT 1`, signal);
  if (found.rows.length === 0) return;
  await session.query(`DELETE ${rows}`, signal).catch((cause: unknown) => {
    if (!messageOf(cause).includes('NOT_SUPPORTED')) throw cause;
    throw new DqError(
      `Earlier rows must go, but this catalog cannot delete them: ${messageOf(cause)} Use a table in a catalog that can.`,
      { cause },
    );
  });
}

/** Each statement commits by itself, since most catalogs refuse to write inside a transaction. */
export function writeWith(session: Session): NonNullable<Connection['write']> {
  return async (statements, signal) => {
    for (const statement of statements) {
      const rows = deletion.exec(statement)?.[1];
      await (rows ? remove(session, rows, signal) : session.query(statement, signal));
    }
  };
}
