import { z } from 'zod';
import type { Plugin, Registry } from '../plugins/registry.js';
import { checkSchema, suiteSchema, tableSchema } from './schema.js';
import type { Sections } from './sections.js';

type Schema = z.core.JSONSchema.JSONSchema;

function convert(schema: z.core.$ZodType): Schema {
  // The input of a preprocessed schema is anything at all. Its keys are those of the second step.
  if (schema instanceof z.ZodPipe && schema.in instanceof z.ZodTransform) {
    return { ...convert(schema.out), required: [], additionalProperties: true };
  }
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    // What JSON has no type for, such as a Date, is written in another of the forms that the key takes.
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if (['bigint', 'date'].includes(zodSchema._zod.def.type)) jsonSchema.not = {};
    },
  });
  return converted;
}

function typesOf(plugin: Plugin): string[] {
  const aliases = ('aliases' in plugin && plugin.aliases) || [];
  return [plugin.type, ...aliases.filter((alias) => !alias.startsWith('.'))];
}

/** An object whose `type` decides which other keys it has. */
function byType(
  plugins: Plugin[],
  shared: string[],
  adapt = (_: Plugin, own: Schema): Schema => own,
): Schema {
  const types = plugins.flatMap((plugin) =>
    typesOf(plugin).map((type) => ({ const: type, description: plugin.description })),
  );
  const branches = plugins.map((plugin): Schema => {
    const own = adapt(plugin, convert(plugin.options));
    const properties = { ...Object.fromEntries(shared.map((key) => [key, true])), ...own.properties };
    return {
      if: { properties: { type: { enum: typesOf(plugin) } }, required: ['type'] },
      // biome-ignore lint/suspicious/noThenProperty: the keyword belongs to JSON Schema
      then: { ...own, properties },
    };
  });
  return { type: 'object', properties: { type: { anyOf: types } }, allOf: branches };
}

function withColumnAlias(_: Plugin, own: Schema): Schema {
  if (!own.properties?.columns) return own;
  const required = own.required?.filter((key) => key !== 'columns');
  return { ...own, required, properties: { column: { type: 'string' }, ...own.properties } };
}

/** The JSON Schema of a suite file, with the keys of every installed plugin. */
export async function suiteJsonSchema(registry: Registry, sections: Sections = {}): Promise<object> {
  const added: Record<string, Schema> = {};
  for (const [key, load] of Object.entries(sections)) added[key] = convert((await load()).schema);
  const list = async (kind: Plugin['kind']): Promise<Plugin[]> =>
    (await registry.list(kind)).map(({ plugin }) => plugin);
  const [suite, table] = [convert(suiteSchema), convert(tableSchema)];
  const check = {
    allOf: [
      convert(checkSchema),
      byType(await list('check'), Object.keys(checkSchema.shape), withColumnAlias),
    ],
  };
  const connection = { anyOf: [{ type: 'string' }, byType(await list('connector'), ['type'])] };
  const checks = { type: 'array', items: check };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A dq suite',
    ...suite,
    // An included file may have no connections.
    required: [],
    properties: {
      ...suite.properties,
      ...added,
      plugins: { type: 'array', items: { type: 'string' } },
      connections: { type: 'object', additionalProperties: connection },
      rules: { type: 'object', additionalProperties: checks },
      tables: { type: 'array', items: { ...table, properties: { ...table.properties, checks } } },
      reports: { type: 'array', items: byType(await list('reporter'), ['type', 'path', 'tags', 'owner']) },
    },
  };
}
