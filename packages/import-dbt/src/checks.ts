import type { CheckInput } from '@dq/core/host';

const comparingValues = ['unique', 'unique_together', 'one_of', 'none_of', 'references'];

/** dbt leaves it to the engine which values are equal, and a manifest does not say which columns ignore case. */
export const withEngineEquality = (check: CheckInput): CheckInput =>
  comparingValues.includes(check.type) ? { ...check, equality: 'engine' } : check;

/** The column that a piece of SQL names, unless it is an expression. */
export function columnIn(sql: string): string | undefined {
  const [, bare, quoted, ticked] =
    /^(?:([\p{L}_][\p{L}\p{N}_$]*)|"([^"%]+)"|`([^`%]+)`)$/u.exec(sql.trim()) ?? [];
  return bare ?? quoted ?? ticked;
}

/** SQL as a suite must write it, so that no braces in it are taken for a variable. */
export const withoutVariables = (sql: string): string =>
  sql.replace(/\{\{(?=\s*[A-Za-z_]\w*\s*\}\})/g, '{{ "{{" }}');

/** A comment at the end of one condition must not swallow the next. */
export function allOf(...conditions: (string | null | undefined)[]): string | undefined {
  const given = conditions.flatMap((each) => (each?.trim() ? withoutVariables(each.trim()) : []));
  const enclosed = given.map((each) => (each.includes('--') ? `(${each}\n)` : `(${each})`));
  return given.length > 1 ? enclosed.join(' AND ') : given[0];
}
