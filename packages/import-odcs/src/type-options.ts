import { type CheckInput, notChecked } from '@dq/core/host';
import { looksLikeNumber, parseInstant, toLocal, toUtc } from '@dq/core/support';
import { asNumber, patternCheck } from './checks.js';
import { type Property, physicalName, type TypeOptions } from './contract.js';

type LogicalType = Property['logicalType'];

const isTime = (type: LogicalType): boolean => type === 'date' || type === 'timestamp' || type === 'time';

const label = '[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?';

const stringFormats: Record<string, { format: string } | { pattern: string } | 'any'> = {
  email: { format: 'email' },
  uuid: { format: 'uuid' },
  ipv4: { format: 'ipv4' },
  ipv6: { format: 'ipv6' },
  date: { format: 'date' },
  'date-time': { format: 'timestamp' },
  uri: { pattern: '^[A-Za-z][A-Za-z0-9+.-]*:\\S*$' },
  hostname: { pattern: `^${label}(\\.${label})*\\.?$` },
  byte: { pattern: '^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$' },
  password: 'any',
  binary: 'any',
};

/** Java's letters for the parts of a date, and dq's. The standard's own default has `YYYY` and `DD`. */
const dateLetters: [RegExp, string][] = [
  [/^(yyyy|uuuu|YYYY)$/, 'YYYY'],
  [/^(yy|uu)$/, 'YY'],
  [/^(dd|DD)$/, 'DD'],
  [/^d$/, 'D'],
  [/^a$/, 'A'],
  [/^(Z{1,5}|X{1,5}|x{1,5})$/, 'Z'],
  [/^(M{1,4}|HH?|hh?|mm|ss|S{1,9}|T)$/, '$&'],
];

function datePattern(format: string): string | undefined {
  const parts = (format.match(/'[^']*'|([A-Za-z])\1*|./gs) ?? []).map((part) => {
    if (part.startsWith("'")) return /^'[^\]]+'$/.test(part) ? `[${part.slice(1, -1)}]` : undefined;
    if (!/[A-Za-z[\]%]/.test(part)) return part;
    const [letters, own = ''] = dateLetters.find(([each]) => each.test(part)) ?? [];
    return letters && part.replace(letters, own);
  });
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** The largest finite float of 32 bits. */
const maxFloat32 = 3.4028235e38;

function numberFormat(format: string): { min: number | string; max: number | string } | 'any' | undefined {
  if (format === 'f64') return 'any';
  if (format === 'f32') return { min: -maxFloat32, max: maxFloat32 };
  const [, sign, bits] = /^([iu])(8|16|32|64|128)$/.exec(format) ?? [];
  if (!bits) return undefined;
  const values = 1n << BigInt(bits);
  const min = sign === 'u' ? 0n : -values / 2n;
  return { min: asNumber(String(min)), max: asNumber(String(min + values - 1n)) };
}

function formatChecks(column: string, type: LogicalType, format: string): CheckInput[] {
  const columns = [column];
  const unknown = [notChecked(`format(${column})`, `dq does not know the format ${format}`)];
  if (isTime(type)) {
    const pattern = datePattern(format);
    return pattern ? [{ type: 'format', columns, format: 'timestamp', pattern, or_typed: true }] : unknown;
  }
  if (type === 'integer' || type === 'number') {
    const range = numberFormat(format);
    return range === 'any'
      ? []
      : range
        ? [{ type: 'between', name: `${format}(${column})`, columns, ...range }]
        : unknown;
  }
  const known = Object.hasOwn(stringFormats, format) ? stringFormats[format] : undefined;
  if (known === 'any') return [];
  if (!known) return unknown;
  return [{ type: 'format' in known ? 'format' : 'matches', name: `format(${column})`, columns, ...known }];
}

/** dq reads a time without an offset as UTC, in a bound as in a column. So both must be on the same clocks. */
function onColumnClocks(bound: string, { timezone, defaultTimezone }: TypeOptions): string {
  const instant = parseInstant(bound);
  if (!instant || !defaultTimezone) return bound;
  const hasOffset = /(Z|[+-]\d\d(:?\d\d)?)$/.test(bound.slice(10));
  if (timezone) return hasOffset ? bound : toUtc(instant, defaultTimezone);
  return hasOffset ? toLocal(instant, defaultTimezone) : bound;
}

function boundChecks(column: string, type: LogicalType, options: TypeOptions): CheckInput[] {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = options;
  const bounds = [
    [exclusiveMinimum === true ? 'gt' : 'gte', minimum],
    ['gt', exclusiveMinimum],
    [exclusiveMaximum === true ? 'lt' : 'lte', maximum],
    ['lt', exclusiveMaximum],
  ] as const;
  return bounds.flatMap(([check, bound]) => {
    if (typeof bound !== 'string') return [];
    const value = looksLikeNumber(bound)
      ? asNumber(bound)
      : type === 'timestamp'
        ? onColumnClocks(bound, options)
        : bound;
    return {
      type: check,
      columns: [column],
      value: typeof value === 'string' && !isTime(type) ? { literal: value } : value,
    };
  });
}

function shapeChecks(column: string, property: Property): CheckInput[] {
  const { logicalType: is, logicalTypeOptions: options } = property;
  const columns = [column];
  if (is === 'array')
    return [
      {
        type: 'shape',
        columns,
        is,
        min: options.minItems,
        max: options.maxItems,
        distinct: options.uniqueItems,
      },
    ];
  const members = property.properties.filter((each) => each.required).map(physicalName);
  // A struct may be given by its properties alone.
  if (is !== 'object' && members.length === 0) return [];
  const required = [...new Set([...(options.required ?? []), ...members])];
  return [
    {
      type: 'shape',
      columns,
      is: 'object',
      min: options.minProperties,
      max: options.maxProperties,
      required: required.length ? required : undefined,
    },
  ];
}

/** The options that each logical type has. */
const optionsOfType: Record<string, string> = {
  string: 'format pattern minLength maxLength',
  number: 'format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf',
  time: 'format minimum maximum exclusiveMinimum exclusiveMaximum timezone defaultTimezone',
  array: 'minItems maxItems uniqueItems',
  object: 'minProperties maxProperties required',
};

/** The checks for a property's `logicalTypeOptions`, and for its being an array or an object. */
export function optionChecks(column: string, property: Property): CheckInput[] {
  const { logicalType: type, logicalTypeOptions: given } = property;
  const family = isTime(type) ? 'time' : type === 'integer' ? 'number' : type;
  const allowed = (
    family ? (optionsOfType[family] ?? '') : `${optionsOfType.string} ${optionsOfType.number}`
  ).split(' ');
  const isAllowed = ([key]: [string, unknown]): boolean => allowed.includes(key);
  const options: TypeOptions = Object.fromEntries(Object.entries(given).filter(isAllowed));
  const strays = Object.entries(given).filter((entry) => !isAllowed(entry));
  const { format, pattern, minLength: min, maxLength: max, multipleOf, timezone } = options;
  const columns = [column];
  return [
    ...shapeChecks(column, property),
    ...(format ? formatChecks(column, type, format) : []),
    ...(pattern ? [patternCheck(column, pattern)] : []),
    ...(min === undefined && max === undefined ? [] : [{ type: 'length', columns, min, max }]),
    ...boundChecks(column, type, options),
    ...(multipleOf ? [{ type: 'divisible_by', columns, value: asNumber(multipleOf) }] : []),
    ...(timezone === undefined
      ? []
      : [
          {
            type: 'has_columns',
            name: `timezone(${column})`,
            types: { [column]: timezone ? 'zoned' : 'unzoned' },
          },
        ]),
    ...strays.map(([key]) =>
      notChecked(`${key}(${column})`, `it is no option of the logical type ${type ?? 'that is missing'}`),
    ),
  ];
}
