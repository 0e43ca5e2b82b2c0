import { open } from 'node:fs/promises';
import { returnChunk, takeChunk } from '@dq/core/support';

const chunkBytes = 1 << 19;

/** Reads a file into memory that its reader may hand back. */
export async function* readChunks(path: string): AsyncGenerator<Buffer> {
  const file = await open(path);
  try {
    for (;;) {
      const { buffer, bytesRead } = await file.read(takeChunk(chunkBytes), 0, chunkBytes);
      if (bytesRead === 0) return returnChunk(buffer);
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}
