/** What the address shows. Without a table, that is the overview. */
export interface Route {
  table?: string;
  /** A result's id. */
  check?: string;
}

/** Also the id of the element that the route leads to, so that links work without scripts. */
export const anchorOf = ({ table = '', check }: Route): string =>
  new URLSearchParams({ table, ...(check !== undefined && { check }) }).toString();

export const linkTo = (route: Route): string => `#${anchorOf(route)}`;

export function routeOf(hash: string): Route {
  const parts = new URLSearchParams(hash.slice(1));
  return { table: parts.get('table') ?? undefined, check: parts.get('check') ?? undefined };
}
