import { type CheckInput, notChecked } from '@dq/core/host';
import { columnIn, withEngineEquality, withoutVariables } from './checks.js';
import { type Constraint, type Node, nodeNamed } from './manifest.js';
import type { Context } from './tests.js';

/** The families of `has_columns`, by the names that adapters have for their types. */
const families: [RegExp, string | string[]][] = [
  [/^(u?(tiny|small|medium|big|huge)?int(eger|\d+)?|(small|big)?serial)$/, 'whole'],
  [/^(numeric|decimal|number|bignumeric)$/, ['decimal', 'integer']],
  [/^(float\d*|double( precision)?|real)$/, 'float'],
  [/^(string|text|n?varchar2?|n?char|character( varying)?|bpchar)$/, 'text'],
  [/^bool(ean)?$/, 'boolean'],
  [/^(timestamptz|timestamp with time zone)$/, 'zoned'],
  [/^(timestamp|datetime)/, 'timestamp'],
  [/^jsonb?$/, 'json'],
  [/^(bytea|bytes|blob|(var)?binary)$/, 'binary'],
  [/\[\]$|^(array|struct|map|list)\b/, ['nested', 'json']],
];

/** Any other name is a family already, such as `date`, or the engine's own. */
function familyOf(dataType: string): string | string[] {
  const name = dataType
    .toLowerCase()
    .replace(/\s*\([\d,\s]*\)/, '')
    .trim();
  return families.find(([pattern]) => pattern.test(name))?.[1] ?? name;
}

function foreignKey(constraint: Constraint, columns: string[], context: Context): CheckInput | undefined {
  const { nodes, sources } = context.manifest;
  const all = [...Object.values(nodes), ...Object.values(sources)];
  // dbt writes the relation in place of a `ref(…)` when it compiles the model.
  const [, table = constraint.to, list] =
    /^(.+?)\s*\(([^()]+)\)$/.exec(constraint.to ? '' : (constraint.expression?.trim() ?? '')) ?? [];
  const node = nodeNamed(table, all) ?? all.find(({ relation_name }) => relation_name === table);
  const name = node ? context.tableOf(node) : table;
  const targets = (list?.split(',') ?? constraint.to_columns ?? []).map(columnIn);
  if (!name || /[{(]/.test(name) || targets.length !== columns.length || targets.includes(undefined))
    return undefined;
  return { type: 'references', columns, target: { table: name }, target_columns: targets };
}

function constraintChecks(constraint: Constraint, columns: string[], context: Context): CheckInput[] {
  const { type, expression } = constraint;
  const notNull = { type: 'not_null', columns };
  // As in SQL, a key with a NULL part repeats no other.
  const complete = columns.map((name) => `${name} IS NOT NULL`).join(' AND ');
  const unique =
    columns.length > 1
      ? { type: 'unique_together', columns, condition: type === 'unique' ? complete : undefined }
      : { type: 'unique', columns };
  const known: Record<string, (CheckInput | undefined)[]> = {
    not_null: [notNull],
    unique: [unique],
    primary_key: [notNull, unique],
    check: [
      expression && !/\{[{%]/.test(expression)
        ? { type: 'expression', sql: withoutVariables(expression) }
        : undefined,
    ],
  };
  const checks =
    type === 'foreign_key' ? [foreignKey(constraint, columns, context)] : (known[type] ?? [undefined]);
  const name = constraint.name ?? `${type}(${columns.join(', ')})`;
  return checks.map((check) => check ?? notChecked(name, `dq cannot read this ${type} constraint`));
}

/** The columns, types and constraints of a model whose contract is enforced. */
export function contractChecks(model: Node, context: Context): CheckInput[] {
  if (!model.config.contract?.enforced) return [];
  const columns = Object.values(model.columns);
  // BigQuery's contracts list the members of a struct too.
  const outer = columns.filter(({ name }) => !columns.some((other) => name.startsWith(`${other.name}.`)));
  const types = outer.flatMap(({ name, data_type }) => (data_type ? [[name, familyOf(data_type)]] : []));
  const untyped = outer.filter(({ data_type }) => !data_type).map(({ name }) => name);
  const shape = {
    type: 'has_columns',
    name: 'contract',
    columns: untyped.length ? untyped : undefined,
    types: Object.fromEntries(types),
    only: true,
  };
  return [
    ...(outer.length ? [shape] : []),
    ...columns.flatMap(({ name, constraints }) =>
      constraints.flatMap((each) => constraintChecks(each, [name], context)),
    ),
    ...model.constraints.flatMap((each) => constraintChecks(each, each.columns ?? [], context)),
  ].map((check) => ({ ...withEngineEquality(check), tags: ['contract'] }));
}
