import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { z } from '@dq/core';
import { splitNativeType } from '@dq/core/connector';
import { messageOf } from '@dq/core/support';
import type { Answer, Place } from './client.js';
import { type Loopback, serve } from './loopback.js';

const request = z.looseObject({
  QueryString: z.string().default(''),
  ClientRequestToken: z.string().default(''),
  QueryExecutionContext: z.object({ Catalog: z.string(), Database: z.string() }).partial().default({}),
  QueryExecutionId: z.string().default(''),
  NextToken: z.string().optional(),
  MaxResults: z.number().max(1000).default(1000),
});

export interface AthenaCall {
  action: string;
  input: z.infer<typeof request>;
  headers: IncomingHttpHeaders;
}

export interface AthenaServer extends Loopback {
  calls: AthenaCall[];
  /** Sees each call first. It returns true when it has dealt with the response. */
  intercept?(call: AthenaCall, response: ServerResponse): boolean;
  /** Changes what is reported of a query, at each poll. */
  report?(statement: string, state: string): object | undefined;
}

interface Execution {
  statement: string;
  type: 'DML' | 'UTILITY';
  status: { State: string; StateChangeReason?: string };
  controller: AbortController;
  answer?: Answer;
}

function respond(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/x-amz-json-1.1' }).end(JSON.stringify(body));
}

/** Answers as AWS does when it refuses a call. */
export function refuse(response: ServerResponse, type: string, message: string): true {
  respond(response, 400, { __type: type, Message: message });
  return true;
}

/** Athena reports a type's bare name, and so nothing of a nested type's members. */
function columnInfo({ name, type }: Answer['columns'][number]): object {
  const bare = splitNativeType(type).name;
  return { Name: name, Label: name, Type: bare === 'real' ? 'float' : bare, Nullable: 'UNKNOWN' };
}

function resultPage({ type, answer }: Execution, { NextToken, MaxResults }: AthenaCall['input']): object {
  const { columns = [], rows = [] } = answer ?? {};
  const all = type === 'DML' ? [columns.map(({ name }) => name), ...rows] : rows;
  const start = Number(NextToken ?? 0);
  const Rows = all.slice(start, start + MaxResults).map((row) => ({
    Data: row.map((cell) => (cell === null ? {} : { VarCharValue: String(cell) })),
  }));
  return {
    ResultSet: { Rows, ResultSetMetadata: { ColumnInfo: columns.map(columnInfo) } },
    NextToken: start + MaxResults < all.length ? String(start + MaxResults) : undefined,
  };
}

/** Serves the query calls of Athena's API on loopback. `execute` runs the SQL. Signatures are not checked. */
export async function startAthena(
  execute: (statement: string, place: Place) => Promise<Answer>,
): Promise<AthenaServer> {
  const executions = new Map<string, Execution>();
  const idsByToken = new Map<string, string>();

  function start({ QueryString, QueryExecutionContext: context }: AthenaCall['input']): string {
    const id = randomUUID();
    const type = /^\s*(show|describe)/i.test(QueryString) ? 'UTILITY' : 'DML';
    const execution: Execution = {
      statement: QueryString,
      type,
      status: { State: 'RUNNING' },
      controller: new AbortController(),
    };
    const { signal } = execution.controller;
    const catalog = (context.Catalog ?? 'AwsDataCatalog').toLowerCase();
    execute(QueryString, { catalog, schema: context.Database ?? 'default', signal }).then(
      (answer) => Object.assign(execution, { answer, status: { State: 'SUCCEEDED' } }),
      (error: unknown) => {
        execution.status = {
          State: signal.aborted ? 'CANCELLED' : 'FAILED',
          StateChangeReason: messageOf(error),
        };
      },
    );
    executions.set(id, execution);
    return id;
  }

  function answer({ action, input }: AthenaCall): object | undefined {
    if (action === 'StartQueryExecution') {
      const id = idsByToken.get(input.ClientRequestToken) ?? start(input);
      idsByToken.set(input.ClientRequestToken, id);
      return { QueryExecutionId: id };
    }
    const execution = executions.get(input.QueryExecutionId);
    if (!execution) return undefined;
    if (action === 'GetQueryExecution')
      return {
        QueryExecution: {
          StatementType: execution.type,
          Status: execution.status,
          ...server.report?.(execution.statement, execution.status.State),
        },
      };
    if (action === 'GetQueryResults') return execution.answer && resultPage(execution, input);
    if (action !== 'StopQueryExecution') return undefined;
    execution.controller.abort();
    return {};
  }

  const server: AthenaServer = {
    calls: [],
    ...(await serve(({ headers }, body, response) => {
      const action = String(headers['x-amz-target']).replace('AmazonAthena.', '');
      const call = { action, input: request.parse(JSON.parse(body)), headers };
      server.calls.push(call);
      if (server.intercept?.(call, response)) return;
      const result = answer(call);
      if (result) respond(response, 200, result);
      else refuse(response, 'InvalidRequestException', `${action} does not apply to this query.`);
    })),
  };
  return server;
}

/** Options that keep the connector on this server, with dummy credentials. */
export function athenaOptions({ url }: Loopback): { type: string } & Record<string, string> {
  return {
    type: 'athena',
    endpoint: url,
    region: 'eu-west-1',
    access_key_id: 'test-key-id',
    secret_access_key: 'test-secret-key',
  };
}
