/**
 * What a comparison gives to its table's line in a report's summary. It is stored, so it holds no row's value.
 *
 * @example { rows: { source: 1000, target: 990 }, reason: '10 rows fewer' }
 */
export interface Brief {
  /** Set where it judges a table's columns, the rest of its structure, or the whole database, and not the table's rows. */
  about?: 'columns' | 'structure' | 'database';
  /** Set where only the result's own connection has the table. */
  alone?: boolean;
  /** Set where the table is known to be a view. */
  view?: boolean;
  rows?: { source: number; target: number };
  /** Where rows were compared one by one. `compared` counts a pair once, and takes in the accepted rows. */
  differences?: { compared: number; changed: number; missing: number; extra: number; accepted: number };
  /** The main cause of what differs, as a short phrase. Without it, reports use the message. */
  reason?: string;
}
