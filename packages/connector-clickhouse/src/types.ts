import { type ColumnType, lookUpType, type TypeShape } from '@dq/core';
import { decodeCell, type Lexicon, present, splitList, tokenize, unquote } from '@dq/core/support';

type Field = { name: string; type: ColumnType };

export const lexicon: Lexicon = {
  textQuotes: "'",
  nameQuotes: '"`',
  backslashQuotes: '\'"`',
  lineComments: ['--', '#', '//'],
  lineEnds: '\n',
  nestedComments: true,
  dollarQuotes: 'tagged',
};

const integers = [8, 16, 32, 64, 128, 256].flatMap((bits): [string, TypeShape][] => [
  [`int${bits}`, { kind: 'integer', bits }],
  [`uint${bits}`, { kind: 'integer', bits, unsigned: true }],
]);

const known: Record<string, TypeShape> = {
  ...Object.fromEntries(integers),
  bool: { kind: 'boolean' },
  decimal: { kind: 'decimal' },
  bfloat16: { kind: 'float', bits: 32 },
  float32: { kind: 'float', bits: 32 },
  float64: { kind: 'float', bits: 64 },
  string: { kind: 'text', holdsBytes: true },
  fixedstring: { kind: 'text', holdsBytes: true },
  date: { kind: 'date' },
  date32: { kind: 'date' },
  time: { kind: 'time', precision: 0, beyondDay: true },
  time64: { kind: 'time', beyondDay: true },
  // These are instants. The zone in a type's name says only how they are shown.
  datetime: { kind: 'timestamp', precision: 0, zoned: true },
  datetime64: { kind: 'timestamp', zoned: true },
  uuid: { kind: 'uuid' },
  json: { kind: 'json' },
  // JSON tells the number 1 from the text 1.
  variant: { kind: 'json' },
  dynamic: { kind: 'json' },
};

/** A type's name and arguments, without the wrappers that change no value. */
export function unwrap(native: string): { name: string; args: string[]; nullable: boolean } {
  const [, name = native, list] = /^(\w+)\((.*)\)$/s.exec(native) ?? [];
  const args = list ? splitList(list, lexicon) : [];
  if (!['Nullable', 'LowCardinality', 'SimpleAggregateFunction'].includes(name))
    return { name, args, nullable: name === 'Variant' || name === 'Dynamic' };
  const inner = unwrap(present(args.at(-1)));
  return { ...inner, nullable: inner.nullable || name === 'Nullable' };
}

/** The first word, name or text in `source`, and what follows it. */
function firstToken(source: string): { value: string; rest: string } {
  const token = present(tokenize(source, lexicon)[0]);
  return { value: decodeCell(unquote(token)) ?? '', rest: source.slice(token.source.length) };
}

/** A member without a name is known by its position. */
function tupleField(member: string, position: number): Field {
  const { value, rest } = firstToken(member);
  return /^\s/.test(rest)
    ? { name: value, type: columnType(rest.trim()) }
    : { name: String(position + 1), type: columnType(member) };
}

function fieldsOf(name: string, args: string[]): Field[] | undefined {
  const named = (...names: string[]): Field[] =>
    names.map((field, i) => ({ name: field, type: columnType(present(args[i])) }));
  if (name === 'Array') return named('element');
  if (name === 'Map') return named('key', 'value');
  if (name === 'Nested') return [{ name: 'element', type: columnType(`Tuple(${args.join(', ')})`) }];
  return name === 'Tuple' && args.length > 0 ? args.map(tupleField) : undefined;
}

export function columnType(written: string): ColumnType {
  // `DESCRIBE` puts each member of a tuple on a line of its own.
  const native = written.replace(/(,?)\n */g, (_, comma) => (comma ? ', ' : ''));
  const { name, args } = unwrap(native);
  if (name.startsWith('Enum'))
    return { kind: 'text', native, labels: args.map((label) => firstToken(label).value) };
  const fields = fieldsOf(name, args);
  if (fields) return { kind: 'nested', native, fields };
  const sizes = args.filter((arg) => /^\d+$/.test(arg));
  return { ...lookUpType(`${name}(${sizes.join()})`, known), native };
}

export function nativeType({ kind, bits = 64, precision, scale, unsigned }: TypeShape): string {
  const names: Partial<Record<TypeShape['kind'], string>> = {
    boolean: 'Bool',
    integer: `${unsigned ? 'U' : ''}Int${bits}`,
    decimal: `Decimal(${precision ?? 38}, ${scale ?? (precision ? 0 : 9)})`,
    float: `Float${bits}`,
    date: 'Date32',
    time: `Time64(${precision ?? 6})`,
    timestamp: `DateTime64(${precision ?? 6}, 'UTC')`,
    uuid: 'UUID',
  };
  return `Nullable(${names[kind] ?? 'String'})`;
}
