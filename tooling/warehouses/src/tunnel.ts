import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished, vi } from 'vitest';

/** Sets `HTTPS_PROXY` to a loopback proxy that refuses every tunnel, or `opens` it to this machine. Gives what each asked for, and as whom. */
export async function useProxy({ exempt = '', opens = false } = {}): Promise<string[]> {
  const tunnels: string[] = [];
  const server = createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push(`${atob(headers['proxy-authorization']?.replace('Basic ', '') ?? '')}@${url}`);
    if (!opens)
      return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n');
    const onward = connect(Number(url?.split(':').at(-1)), '127.0.0.1').on('error', () => socket.destroy());
    socket.on('error', () => onward.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    onward.pipe(socket).pipe(onward);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  const proxy = `http://dq:canary@127.0.0.1:${typeof address === 'object' ? address?.port : ''}`;
  const variables = { HTTPS_PROXY: proxy, https_proxy: proxy, NO_PROXY: exempt, no_proxy: exempt };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  return tunnels;
}
