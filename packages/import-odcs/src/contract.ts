import { fields, z } from '@dq/core';

// The parts of the standard that make claims about data. The other keys describe, and are passed over.

const text = z.union([z.string(), z.number(), z.bigint()]).transform(String);
const value = z.union([z.string(), z.number(), z.bigint(), z.boolean(), z.null()]);
const tags = z.array(text).nullish();

/** `true` and `false` are what a query's 1 and 0 are compared with. */
const limit = z.union([z.boolean().transform((flag) => (flag ? '1' : '0')), fields.number]).optional();
const range = z.tuple([fields.number, fields.number]).optional();

const ruleSchema = z.looseObject({
  id: text.optional(),
  name: text.optional(),
  description: z.string().optional(),
  type: z.string().optional(),
  metric: z.string().optional(),
  rule: z.string().optional(),
  arguments: z
    .looseObject({
      missingValues: z.array(value).optional(),
      validValues: z.array(value).optional(),
      pattern: z.string().optional(),
      properties: z.array(text).optional(),
    })
    .default({}),
  validValues: z.array(value).optional(),
  unit: z.string().optional(),
  query: z.string().optional(),
  engine: z.string().optional(),
  implementation: z.unknown().optional(),
  severity: z.string().optional(),
  tags,
  mustBe: limit,
  mustNotBe: limit,
  mustBeGreaterThan: limit,
  mustBeGreaterOrEqualTo: limit,
  mustBeLessThan: limit,
  mustBeLessOrEqualTo: limit,
  mustBeBetween: range,
  mustNotBeBetween: range,
});

const relationshipSchema = z.looseObject({
  type: z.string().default('foreignKey'),
  from: fields.list(z.string()).optional(),
  to: fields.list(z.string()),
});

const typeOptionsSchema = z.looseObject({
  format: z.string().optional(),
  pattern: z.string().optional(),
  minimum: text.optional(),
  maximum: text.optional(),
  // In 3.0 these two say whether `minimum` and `maximum` are exclusive.
  exclusiveMinimum: z.union([z.boolean(), text]).optional(),
  exclusiveMaximum: z.union([z.boolean(), text]).optional(),
  multipleOf: fields.number.optional(),
  minLength: fields.count.optional(),
  maxLength: fields.count.optional(),
  minItems: fields.count.optional(),
  maxItems: fields.count.optional(),
  uniqueItems: z.boolean().optional(),
  minProperties: fields.count.optional(),
  maxProperties: fields.count.optional(),
  required: z.array(text).optional(),
  timezone: z.boolean().optional(),
  defaultTimezone: z.string().optional(),
});

const element = {
  id: text.optional(),
  name: text,
  physicalName: text.optional(),
  tags,
  quality: z.array(ruleSchema).default([]),
  relationships: z.array(relationshipSchema).default([]),
};

const logicalTypes = [
  'string',
  'date',
  'timestamp',
  'time',
  'number',
  'integer',
  'object',
  'array',
  'boolean',
] as const;

const ownPropertySchema = z.looseObject({
  ...element,
  logicalType: z.enum(logicalTypes).optional(),
  logicalTypeOptions: typeOptionsSchema.default({}),
  physicalType: z.string().optional(),
  required: z.boolean().optional(),
  unique: z.boolean().optional(),
  primaryKey: z.boolean().optional(),
  primaryKeyPosition: z.number().optional(),
  items: z.looseObject({}).optional(),
});

export type Property = z.output<typeof ownPropertySchema> & { properties: Property[] };

const propertySchema: z.ZodType<Property> = ownPropertySchema.extend({
  properties: z.lazy(() => z.array(propertySchema)).default([]),
});

const objectSchema = z.looseObject({ ...element, properties: z.array(propertySchema).default([]) });

const serverSchema = z.looseObject({ server: text, type: z.string(), environment: z.string().optional() });

const agreementSchema = z.looseObject({
  property: z.string(),
  value: z.unknown(),
  unit: z.string().optional(),
  element: z.string().optional(),
});

export const contractSchema = z.looseObject({
  kind: z.literal('DataContract'),
  apiVersion: z
    .string()
    .regex(/^v?3\.[01](\.\d+)?$/, 'dq reads versions 3.0 and 3.1 of the standard, such as v3.1.0.'),
  id: text.optional(),
  version: text.optional(),
  servers: z.array(serverSchema).default([]),
  schema: z
    .array(objectSchema, { error: 'The contract lists no table here, so there is nothing to check.' })
    .min(1, 'The contract lists no table here, so there is nothing to check.'),
  slaDefaultElement: z.string().optional(),
  slaProperties: z.array(agreementSchema).default([]),
});

export type Contract = z.output<typeof contractSchema>;
export type SchemaObject = z.output<typeof objectSchema>;
export type Rule = z.output<typeof ruleSchema>;
export type Relationship = z.output<typeof relationshipSchema>;
export type Server = z.output<typeof serverSchema>;
export type TypeOptions = z.output<typeof typeOptionsSchema>;

/** The keys that dq gives a meaning. */
export const knownKeys = {
  contract: Object.keys(contractSchema.shape),
  object: Object.keys(objectSchema.shape),
  property: [...Object.keys(ownPropertySchema.shape), 'properties'],
  rule: Object.keys(ruleSchema.shape),
};

export const physicalName = (each: Pick<Property, 'name' | 'physicalName'>): string =>
  each.physicalName ?? each.name;
