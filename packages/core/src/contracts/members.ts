import type { Sql } from '../sql/tag.js';
import type { ColumnType } from './column-type.js';

/** How an engine reads JSON. It must also have `regex` and `POSITION(… IN …)`. */
export interface JsonDialect {
  /**
   * What `value` has under these keys. `json` is its JSON text, and NULL only where it is absent.
   * `text` is a string without its quotes, NULL for `null`, and else JSON with every digit. `value` is JSON, or text that holds some.
   */
  member(value: Sql, keys: string[]): { json: Sql; text: Sql };
  /** Whether the last of these keys is twice in its object. It is for an engine that would read the first of the two. */
  isRepeated?(value: Sql, keys: string[]): Sql;
  /** A much quicker `text`, in which a number may have passed through a double. */
  quickText?(value: Sql, keys: string[]): Sql;
  /** Adds to a timestamp, where `seconds * INTERVAL '1' SECOND` does not. */
  addSeconds?(time: Sql, seconds: Sql): Sql;
  /** The most digits of a decimal, and of those the most after the point. */
  maxDigits: { precision: number; scale: number };
  /** The type of text that a column declared as JSON has, on an engine with no type for it. */
  storedAs?: string;
  /** What `CAST` calls a 64-bit integer, if not `BIGINT`. */
  bigint?: string;
  /** A valid ISO date or time as a timestamp without a zone. One that has an offset is moved to UTC. */
  timestamp(text: Sql): Sql;
}

/** How an engine reaches into a column, for names such as `properties.mag`. */
export interface MembersDialect {
  /** One of the type's `fields`. A list or a map gives nothing. */
  field?(value: Sql, type: ColumnType, name: string): Sql | undefined;
  json?: JsonDialect;
}
