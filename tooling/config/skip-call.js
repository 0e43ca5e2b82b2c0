/**
 * A build plugin that takes a costly call, whose result dq never uses, out of a bundled library.
 * The build fails if the library no longer makes that call.
 */
export function skipCall(file, call) {
  let isFound = false;
  return {
    name: 'skip-call',
    transform(code, id) {
      if (!file.test(id) || !code.includes(call)) return null;
      isFound = true;
      // The same length keeps the source map true.
      return { code: code.replace(call, '0'.padEnd(call.length)), map: null };
    },
    buildEnd(error) {
      if (!error && !isFound) throw new Error(`No file like ${file} calls ${call}.`);
    },
  };
}
