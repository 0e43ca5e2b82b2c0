import { statSync } from 'node:fs';

/** A `revision` for these files, of which a missing or empty one adds nothing. A copy can set any time but `ctime`. */
export function fileRevision(...paths: string[]): string {
  return paths
    .map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }))
    .flatMap((file) => (file?.size ? `${file.size} ${file.mtimeNs} ${file.ctimeNs}` : []))
    .join();
}
