import { listNames, type ScopeNote } from '../contracts/scope.js';
import { DqError } from '../support/errors.js';

/** For `Connection.leftOut`, where an account cannot learn whether there are tables that it may not see. */
export const onlyVisibleTables: ScopeNote = {
  kind: 'leniency',
  name: 'partial_grants',
  default: true,
  text: 'only the tables that this account may see',
};

export const onlyVisibleRows: ScopeNote = {
  kind: 'leniency',
  name: 'row_security',
  text: 'only the rows that row security shows this account',
};

/** What a catalogue says may be hidden in a table. */
export interface Policies {
  masked: string[];
  filtersRows: boolean;
  /** What the account cannot find out, such as `row policies`. */
  unchecked?: string[];
  /** Set for a view or a query, where the catalogue tells nothing of the tables beneath it. */
  isOpaque?: boolean;
}

const notChecked = (what: string): ScopeNote => ({
  kind: 'leniency',
  name: 'unchecked_policies',
  default: true,
  text: `${what} not checked`,
});

/** For an engine on which dq does not look for policies. */
export const uncheckedPolicies: ScopeNote = notChecked('masks and row policies');

/** Two masked or filtered copies may look equal when they are not. So this throws, or notes what is accepted. */
export function acceptPolicies(
  table: string,
  { masked, filtersRows, unchecked = [], isOpaque }: Policies,
  accepted: { masked_columns: boolean; row_security: boolean },
): ScopeNote[] {
  const columns = listNames(masked);
  if (masked.length > 0 && !accepted.masked_columns)
    throw new DqError(
      `${table} has masked columns (${columns}), so dq may not see their real values. If this account does, or to check them as they are shown, set masked_columns: true.`,
    );
  if (filtersRows && !accepted.row_security)
    throw new DqError(
      `${table} has a row policy, which could hide rows. If this account sees them all, or to check only those it sees, set row_security: true.`,
    );
  const asShown: ScopeNote = {
    kind: 'leniency',
    name: 'masked_columns',
    text: `masked columns read as this account sees them: ${columns}`,
  };
  return [
    ...(masked.length > 0 ? [asShown] : []),
    ...(filtersRows ? [onlyVisibleRows] : []),
    ...(isOpaque ? ['masks and row policies beneath a view or query'] : unchecked).map(notChecked),
  ];
}
