import { Decimal, z } from '@dq/core';
import { type CheckInput, notChecked } from '@dq/core/host';
import { asNumber, patternCheck, sourceOf } from './checks.js';
import { type Property, physicalName, type Rule, type SchemaObject } from './contract.js';

/** What a rule is about. `column` and `property` are absent for a rule of the whole object. */
export interface Subject {
  object: SchemaObject;
  column?: string;
  property?: Property;
  /** Set where the table is a file, whose name in SQL need not be the contract's. */
  isFile: boolean;
}

type Bounds = Partial<Record<'min' | 'max' | 'above' | 'below' | 'not', string>> & { outside?: string[] };

/** The standard defines `mustBeBetween` as `mustBeGreaterThan` with `mustBeLessThan`. */
function boundsOf(rule: Rule): Bounds {
  const tightest = (sign: 1 | -1, ...limits: (string | undefined)[]): string | undefined =>
    limits.filter((each) => each !== undefined).sort((a, b) => sign * Decimal(b).cmp(a))[0];
  const bounds = {
    min: tightest(1, rule.mustBe, rule.mustBeGreaterOrEqualTo),
    max: tightest(-1, rule.mustBe, rule.mustBeLessOrEqualTo),
    above: tightest(1, rule.mustBeGreaterThan, rule.mustBeBetween?.[0]),
    below: tightest(-1, rule.mustBeLessThan, rule.mustBeBetween?.[1]),
    not: rule.mustNotBe,
    outside: rule.mustNotBeBetween,
  };
  return Object.fromEntries(Object.entries(bounds).filter(([, limit]) => limit !== undefined));
}

function metric(keys: object, bounds: Bounds): CheckInput {
  const written = Object.entries(bounds).map(([key, limit]) => [
    key,
    Array.isArray(limit) ? limit.map(asNumber) : asNumber(limit),
  ]);
  return { type: 'metric', ...keys, ...Object.fromEntries(written) };
}

/** A plain upper limit is the check's own threshold, which reads better than a `metric`. */
function withBounds(failing: CheckInput, bounds: Bounds, unit: 'rows' | 'percent'): CheckInput {
  const { min = '0', max, below, ...others } = bounds;
  const isWhole = (limit: string): boolean => /^\d{1,15}$/.test(limit);
  if (min === '0' && Object.keys(others).length === 0 && (max === undefined) !== (below === undefined)) {
    if (max === '0' || (below === '1' && unit === 'rows')) return failing;
    if (unit === 'rows' && max && isWhole(max)) return { ...failing, threshold: `${max} rows` };
    if (unit === 'rows' && below && isWhole(below) && below !== '0')
      return { ...failing, threshold: `${Number(below) - 1} rows` };
    if (unit === 'percent' && max && Number(max) > 0 && Number(max) <= 100)
      return { ...failing, threshold: `${max}%` };
  }
  return metric({ failing, unit: unit === 'percent' ? unit : undefined }, bounds);
}

function missing(column: string, rule: Rule, { property }: Subject): CheckInput {
  const isText = (property?.logicalType ?? 'string') === 'string';
  const values = (rule.arguments.missingValues ?? ['']).filter(
    (value) => value !== null && (isText || value !== ''),
  );
  return values.length
    ? { type: 'none_of', columns: [column], values, nulls: 'fail' }
    : { type: 'not_null', columns: [column] };
}

/** A valid value meets all the arguments. NULL is missing, and not invalid. */
function invalid(column: string, rule: Rule): CheckInput | string {
  const { pattern, validValues = rule.validValues } = rule.arguments;
  const matching = pattern === undefined ? undefined : patternCheck(column, pattern);
  if (matching?.type === 'not_checked') return String(matching.reason);
  if (!validValues) return matching ?? 'it has neither validValues nor a pattern';
  const values = validValues.filter(
    (value) => value !== null && (!pattern || new RegExp(sourceOf(pattern)).test(String(value))),
  );
  return values.length
    ? { type: 'one_of', columns: [column], values }
    : { type: 'eq', columns: [column], value: null };
}

function duplicates(rule: Rule, { object, column }: Subject): CheckInput | string {
  const columnOf = (name: string): string =>
    physicalName(object.properties.find((each) => each.name === name) ?? { name });
  const columns = rule.arguments.properties?.map(columnOf) ?? (column ? [column] : []);
  if (columns.length === 0) return 'it names no properties';
  return { type: columns.length > 1 ? 'unique_together' : 'unique', columns };
}

/** The check whose failing rows a metric counts, or why there is none. It knows the names of 3.0 too. */
function failingOf(name: string, rule: Rule, subject: Subject): CheckInput | string {
  const { column } = subject;
  if (['duplicateValues', 'duplicateCount'].includes(name)) return duplicates(rule, subject);
  if (!['nullValues', 'nullCheck', 'missingValues', 'invalidValues', 'validValues'].includes(name))
    return `dq does not know the metric ${name}`;
  if (column === undefined) return `${name} is a metric of a property, and not of a table`;
  if (name.startsWith('null')) return { type: 'not_null', columns: [column] };
  return name === 'missingValues' ? missing(column, rule, subject) : invalid(column, rule);
}

/** The arguments that each metric takes. */
const argumentsOf: Record<string, string[]> = {
  missingValues: ['missingValues'],
  invalidValues: ['validValues', 'pattern'],
  validValues: ['validValues', 'pattern'],
  duplicateValues: ['properties'],
  duplicateCount: ['properties'],
};

function libraryCheck(name: string, rule: Rule, subject: Subject): CheckInput | string {
  const taken = Object.hasOwn(argumentsOf, name) ? argumentsOf[name] : [];
  const stray = Object.keys(rule.arguments).find((key) => !taken?.includes(key));
  if (stray) return `dq does not know the argument ${stray} of ${name}`;
  const given = boundsOf(rule);
  const bounds =
    Object.keys(given).length === 0 && ['nullCheck', 'validValues'].includes(name) ? { max: '0' } : given;
  if (Object.keys(bounds).length === 0) return 'it has no operator, such as mustBe';
  const unit = rule.unit?.toLowerCase() ?? 'rows';
  if (name === 'rowCount' && unit === 'rows') return metric({}, bounds);
  if (name === 'rowCount' || (unit !== 'rows' && unit !== 'percent'))
    return `dq cannot count ${name} in ${unit}`;
  const failing = failingOf(name, rule, subject);
  return typeof failing === 'string' ? failing : withBounds(failing, bounds, unit);
}

function sqlCheck(rule: Rule, { object, column, isFile }: Subject): CheckInput | string {
  const bounds = boundsOf(rule);
  if (!rule.query) return 'it has no query';
  if (Object.keys(bounds).length === 0) return 'it has no operator, such as mustBe';
  const names = [object.name, physicalName(object)].map((name) => name.toLowerCase());
  const sql = rule.query
    .replace(/(["`]?)\$?\{(?:object|table|model)\}\1/g, '{{table_fullname}}')
    .replace(/(["`]?)\$?\{(?:property|column|field)\}\1/g, '{{target_column}}')
    .replace(/'[^']*'|\b(from|join)\s+("?)(\w+)\2(?![\w.(])/gi, (all, word, _, name = '') =>
      isFile && names.includes(name.toLowerCase()) ? `${word} {{table_fullname}}` : all,
    );
  const readsColumn = sql.includes('{{target_column}}');
  if (readsColumn && column === undefined) return 'its query has {property}, but it is the rule of a table';
  return metric({ sql: sql.trim(), columns: readsColumn ? [column] : undefined }, bounds);
}

/** A contract may come from anyone, so it cannot compare with other tables, which can write files. */
function ownCheck(implementation: unknown): CheckInput | string {
  const check = z.looseObject({ type: z.string() }).safeParse(implementation).data;
  if (!check) return 'its implementation must be a check, with a type';
  return 'target' in check ? 'a check in a contract takes no target' : check;
}

function translate(rule: Rule, subject: Subject): CheckInput | string {
  const name = rule.metric ?? rule.rule;
  const type = rule.type ?? (rule.query ? 'sql' : name ? 'library' : 'text');
  if (type === 'sql') return sqlCheck(rule, subject);
  if (type === 'library') return name ? libraryCheck(name, rule, subject) : 'it names no metric';
  if (type === 'custom' && rule.engine === 'dq') return ownCheck(rule.implementation);
  if (type === 'text') return 'it is a rule in words';
  return type === 'custom'
    ? `it is a rule for ${rule.engine ?? 'another tool'}`
    : `dq does not know rules of the type ${type}`;
}

export function ruleCheck(rule: Rule, subject: Subject): CheckInput {
  const kind = rule.metric ?? rule.rule ?? rule.type ?? (rule.query ? 'sql' : 'text');
  const name = rule.name ?? rule.id ?? (subject.column ? `${kind}(${subject.column})` : kind);
  const translated = translate(rule, subject);
  const check = typeof translated === 'string' ? notChecked(name, translated) : translated;
  const isWarning = /^(warn(ing)?|info)$/i.test(rule.severity ?? '');
  return {
    ...check,
    name,
    description: rule.description?.trim(),
    severity: isWarning ? 'warn' : rule.severity ? undefined : check.severity,
    tags: rule.tags?.length ? rule.tags : check.tags,
  };
}
