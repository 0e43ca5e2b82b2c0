/** `customerID2` and `Customer Id 2` both give `customer_id_2`. */
export function snakeCase(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})|(\p{L})(\d)/gu, '$1$3$5_$2$4$6')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, '_')
    .replace(/^_|_$/g, '');
}

/** A test for whole words in a name, less its accents. `words` is a regular expression, with blanks between its choices. */
export function namedWith(words: string): (name: string) => boolean {
  const pattern = new RegExp(`(?:^|_)(?:${words.trim().split(/\s+/).join('|')})(?:_|$)`);
  return (name) => pattern.test(snakeCase(name.normalize('NFD').replace(/\p{M}/gu, '')));
}

/** Named for a quantity, which may be unique without identifying anything. */
export const isMeasureName = namedWith(`amounts? amt price cost total subtotal sum balance qty quantity count
  cnt rate ratio score weight height width length size salary wage revenue profit fee tax discount value val
  avg mean pct percent duration age lat latitude lon lng longitude temperature volume sales income budget
  cents distance population ^(?:num|number|no)_of`);

const hasIdWord = namedWith('id uuid guid pk');
const endsAsCode = namedWith(`(?:key|code|no|nr|num|number|ref|reference|sku|isbn|ean|upc|identifier|sk)$
  (?:user|cust|customer|order|product|item|row|emp|employee|account|part|supp)(?:id|key|no)`);

export const isIdName = (name: string): boolean => hasIdWord(name) || endsAsCode(name);

/** The last part of a table's name, in the singular. */
export function entityOf(table: string): string {
  return snakeCase(table.split('.').at(-1) ?? '')
    .replace(/^(dim|fact|fct|stg|tbl)_/, '')
    .replace(/ies$/, 'y')
    .replace(/(ss|us|x|ch|sh)es$|([^su])s$/, '$1$2');
}

/** Whether a column is named as the identifier of this table's own rows. */
export function isOwnId(column: string, table: string): boolean {
  const name = snakeCase(column).replaceAll('_', '');
  const entity = entityOf(table).replaceAll('_', '');
  return ['id', 'uuid', 'guid', 'pk', 'key'].some((word) => name === word || name === entity + word);
}
