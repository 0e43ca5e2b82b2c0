import {
  type ColumnInfo,
  DqError,
  type Sql,
  sql,
  type TableEntry,
  type TableInfo,
  type TableName,
  z,
} from '@dq/core';
import { acceptPolicies, type Catalog, onlyVisibleTables, type Policies } from '@dq/core/connector';
import { present } from '@dq/core/support';
import pLimit from 'p-limit';
import type { Api } from './api.js';
import { dialect } from './dialect.js';
import { RequestError } from './errors.js';
import type { Job, Jobs } from './jobs.js';
import type { Options } from './options.js';
import { type Field, mayBeMasked, schema, typeOf } from './types.js';

const table = z.object({
  type: z.string(),
  schema: schema.default({ fields: [] }),
  numRows: z.string().optional(),
  tableConstraints: z
    .object({ primaryKey: z.object({ columns: z.array(z.string()) }).optional() })
    .optional(),
});

const listing = z.object({
  kind: z.string(),
  nextPageToken: z.string().optional(),
  datasets: z.array(z.object({ datasetReference: z.object({ datasetId: z.string() }) })).default([]),
  tables: z
    .array(z.object({ type: z.string(), tableReference: z.object({ tableId: z.string() }) }))
    .default([]),
});

const rowPolicies = z.object({ rowAccessPolicies: z.array(z.unknown()).default([]) });

const maxCallsAtOnce = 8;

const columnsOf = (fields: Field[]): ColumnInfo[] =>
  fields.map((field) => ({ name: field.name, type: typeOf(field), nullable: field.mode !== 'REQUIRED' }));

/** A column without an alias is `f0_` in a result, but has no name in a subquery. A union gives it that one. */
function named(from: Sql, fields: Field[]): Sql {
  if (!fields.some(({ name }) => /^f\d+_$/.test(name))) return from;
  const names = sql.join(fields.map(({ name }) => sql`NULL AS ${sql.id(name)}`));
  return sql`(SELECT ${names} FROM UNNEST([1]) WHERE FALSE UNION ALL SELECT * FROM ${from}) dq_query`;
}

const policiesOf = ({ statistics }: Job): Policies => ({
  masked: statistics?.dataMaskingStatistics?.dataMaskingApplied ? ['BigQuery does not say which'] : [],
  filtersRows: statistics?.rowLevelSecurityStatistics?.rowLevelSecurityApplied ?? false,
});

/** For what BigQuery may well refuse: the account lacks a permission, or the table wants a partition filter. */
function orNothing(error: unknown): undefined {
  if (error instanceof RequestError && [400, 403, 404].includes(Number(error.status)) && !error.transient)
    return undefined;
  throw error;
}

/** Reads metadata from the API, which is free. Each query of INFORMATION_SCHEMA is billed. */
export function createCatalog(api: Api, jobs: Jobs, options: Options): Catalog {
  const ownDataset = options.dataset;
  const limit = pLimit(maxCallsAtOnce);

  async function list(path: string[], signal: AbortSignal): Promise<z.infer<typeof listing>[]> {
    const pages: z.infer<typeof listing>[] = [];
    do {
      const query = { maxResults: 1000, pageToken: pages.at(-1)?.nextPageToken };
      pages.push(await limit(() => api.call({ path, query, answer: listing }, signal)));
    } while (pages.at(-1)?.nextPageToken);
    return pages;
  }

  async function datasetsOf(
    project: string,
    wanted: string | undefined,
    signal: AbortSignal,
  ): Promise<string[]> {
    const pages = await list([project, 'datasets'], signal);
    const all = pages.flatMap((page) => page.datasets.map((each) => each.datasetReference.datasetId));
    if (wanted === undefined) return all;
    return all.includes(wanted)
      ? [wanted]
      : all.filter((name) => name.toLowerCase() === wanted.toLowerCase());
  }

  /** Data Viewer may not list a table's policies, and a view has no list of those beneath it. A dry run tells both. */
  async function readPolicies(
    resource: string[],
    path: Sql,
    isView: boolean,
    signal: AbortSignal,
  ): Promise<Policies> {
    const call = { path: [...resource, 'rowAccessPolicies'], answer: rowPolicies };
    const listed = isView ? undefined : await api.call(call, signal).catch(orNothing);
    if (listed) return { masked: [], filtersRows: listed.rowAccessPolicies.length > 0 };
    const job = await jobs.dryRun(sql`SELECT * FROM ${path}`.render(dialect), signal).catch(orNothing);
    if (job) return policiesOf(job);
    return {
      masked: [],
      filtersRows: false,
      unchecked: [isView ? 'masks and row policies' : 'row policies'],
    };
  }

  async function describe(name: TableName, signal: AbortSignal): Promise<TableInfo | undefined> {
    const [project, dataset, id = ''] = [name.at(-3) ?? api.project, name.at(-2) ?? ownDataset, name.at(-1)];
    if (!dataset)
      throw new DqError(
        `No dataset is chosen for ${id}. Write the table as dataset.table, or set \`dataset\`.`,
      );
    if (name.length > 3) return undefined;
    const resource = [project, 'datasets', dataset, 'tables', id];
    const found = await api.call({ path: resource, answer: table }, signal).catch((error: unknown) => {
      if (error instanceof RequestError && error.status === 404) return undefined;
      throw error;
    });
    if (!found) return undefined;
    const columns = columnsOf(found.schema.fields);
    const path = sql.id(project, dataset, id);
    const policies = await readPolicies(resource, path, found.type.includes('VIEW'), signal);
    const tagged = found.schema.fields.filter(mayBeMasked).map((field) => field.name);
    const scope = acceptPolicies(id, tagged.length > 0 ? { ...policies, masked: tagged } : policies, options);
    const key = found.tableConstraints?.primaryKey;
    // A column that has its table's name would be read as the whole row, which is never NULL.
    const shadowed = columns.some((column) => column.name.toLowerCase() === id.toLowerCase());
    return {
      from: shadowed ? sql`(SELECT * FROM ${path})` : path,
      reference: path,
      scope,
      columns,
      key: key && { columns: key.columns, enforced: false },
      estimatedRows:
        found.numRows === undefined || /VIEW|EXTERNAL/.test(found.type) ? undefined : Number(found.numRows),
    };
  }

  return {
    async listTables(chosen, signal) {
      const project = chosen?.at(-2) ?? api.project;
      const datasets =
        !chosen && ownDataset ? [ownDataset] : await datasetsOf(project, chosen?.at(-1), signal);
      const lists = datasets.map(async (dataset): Promise<TableEntry[]> => {
        const parts = chosen ? chosen.length + 1 : ownDataset ? 1 : 2;
        const pages = await list([project, 'datasets', dataset, 'tables'], signal);
        return pages
          .flatMap((page) => page.tables)
          .map(({ type, tableReference }) => ({
            name: [project, dataset, tableReference.tableId].slice(-parts),
            view: type.includes('VIEW'),
          }));
      });
      return (await Promise.all(lists)).flat();
    },
    // A dataset lists all its tables, but a project only the datasets that the account may see.
    leftOut: async (_, chosen) => (chosen || ownDataset ? [] : [onlyVisibleTables]),
    describe: (names, signal) =>
      // Backticks around a whole path are BigQuery's habit, and no table's name has a dot.
      Promise.all(
        names.map((name) =>
          limit(() => describe(name.length === 1 ? present(name[0]).split('.') : name, signal)),
        ),
      ),
    async describeQuery(from, signal) {
      const job = await jobs.dryRun(sql`SELECT * FROM ${from}`.render(dialect), signal);
      const fields = job.statistics?.query?.schema?.fields;
      if (!fields?.length) throw new DqError('The query must be a single SELECT.');
      const scope = acceptPolicies('A table of the query', policiesOf(job), options);
      return { from: named(from, fields), columns: columnsOf(fields), scope };
    },
  };
}
