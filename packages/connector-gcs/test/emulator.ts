import { listen } from '../../connector-files/test/buckets.js';

export const token = 'canary-0000-token';

export const refusal = (status: number, message: string): { status: number; body: string } => ({
  status,
  body: JSON.stringify({ error: { code: status, message, errors: [{ message }] } }),
});

interface Emulator {
  endpoint: string;
  put(name: string, content: string | Uint8Array, contentEncoding?: string): void;
  close(): void;
}

/** The calls of Cloud Storage's JSON API that read. `lake` needs the token; `open` has the same objects and does not. */
export async function startEmulator(): Promise<Emulator> {
  const objects = new Map<string, { bytes: Buffer; generation: string; contentEncoding?: string }>();
  let generations = 1_700_000_000_000_000;
  const resource = (name: string): object => {
    const { bytes, ...rest } = objects.get(name) ?? {};
    return { kind: 'storage#object', name, size: String(bytes?.length), ...rest };
  };
  const server = await listen(({ url = '', headers }, response) => {
    const { pathname, searchParams: query } = new URL(url, 'http://localhost');
    const send = (value: object): unknown =>
      response.setHeader('content-type', 'application/json').end(JSON.stringify(value));
    const refuse = (status: number, message: string): unknown =>
      response.writeHead(status).end(refusal(status, message).body);
    const [, bucket, encoded] = /^\/storage\/v1\/b\/(lake|open)\/o(?:\/([^/]+))?$/.exec(pathname) ?? [];
    if (!bucket) return refuse(404, 'The specified bucket does not exist.');
    if (headers.authorization !== (bucket === 'lake' ? `Bearer ${token}` : undefined))
      return refuse(401, 'Invalid Credentials');
    if (!encoded) {
      const [prefix, after] = [query.get('prefix') ?? '', query.get('pageToken') ?? ''];
      const names = [...objects.keys()].filter((name) => name.startsWith(prefix) && name > after).sort();
      const items = names.slice(0, 1000).map(resource);
      return send({
        ...(items.length > 0 && { items }),
        ...(names.length > 1000 && { nextPageToken: names[999] }),
      });
    }
    const name = decodeURIComponent(encoded);
    const object = objects.get(name);
    if (!object || (query.get('generation') ?? object.generation) !== object.generation)
      return refuse(404, 'No such object');
    if (query.get('alt') !== 'media') return send(resource(name));
    const [start = 0, last = 0] = headers.range?.match(/\d+/g)?.map(Number) ?? [];
    const body = object.bytes.subarray(start, last + 1);
    if (object.contentEncoding) response.setHeader('content-encoding', object.contentEncoding);
    return response.writeHead(206, { 'content-length': body.length }).end(body);
  });
  return {
    ...server,
    put: (name, content, contentEncoding) =>
      void objects.set(name, {
        bytes: Buffer.from(content),
        generation: String(generations++),
        contentEncoding,
      }),
  };
}
