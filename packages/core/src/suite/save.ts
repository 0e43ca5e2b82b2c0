import { existsSync } from 'node:fs';
import { DqError } from '../support/errors.js';
import { saveFile } from '../support/files.js';
import { isSecretKey, replaceUrlSecrets, secretsInJson } from '../support/secrets.js';
import type { SuiteInput } from './schema.js';

/** The suite with each secret replaced by a `${VARIABLE}`, and the names of those variables. */
export function withoutSecrets(suite: SuiteInput): { suite: unknown; variables: string[] } {
  const variables: string[] = [];
  const hide = (value: unknown, owner: string, key: string): unknown => {
    if (Array.isArray(value)) return value.map((item) => hide(item, owner, key));
    if (typeof value === 'object' && value !== null) {
      return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, hide(item, owner, name)]));
    }
    const isSecret = isSecretKey(key) || (typeof value === 'string' && secretsInJson(value).length > 0);
    const variable = (secret: string): string => {
      if (/^("?)\$\{\w+\}\1$/.test(secret)) return secret;
      const base = `DQ_${owner}_${isSecret ? key : 'password'}`.toUpperCase().replace(/\W+/g, '_');
      const name = variables.includes(base) ? `${base}_${variables.length + 1}` : base;
      variables.push(name);
      // A connection string needs its quotes around whatever the variable holds.
      return !isSecret && /^".*"$/s.test(secret) ? `"\${${name}}"` : `\${${name}}`;
    };
    if (isSecret && value) return variable(String(value));
    return typeof value === 'string' ? replaceUrlSecrets(value, variable) : value;
  };
  const connections = Object.entries(suite.connections).map(([name, value]) => [name, hide(value, name, '')]);
  const reports = suite.reports && hide(suite.reports, 'report', '');
  const labels =
    suite.labels &&
    Object.fromEntries(Object.entries(suite.labels).map(([key, value]) => [key, hide(value, 'label', '')]));
  return { suite: { ...suite, connections: Object.fromEntries(connections), reports, labels }, variables };
}

/** A suite that people will edit has a comment at its top, and each check on one line. */
async function withHeading(suite: unknown, heading: string[]): Promise<string> {
  const { Document, isMap, isSeq, visit } = await import('yaml');
  const document = new Document(suite, { aliasDuplicateObjects: false });
  document.commentBefore = heading
    .map((line) => ` ${line.replace(/[\p{Cc}\u2028\u2029]/gu, ' ')}`)
    .join('\n');
  visit(document, {
    Pair(_, { key, value }) {
      if (String(key) !== 'checks' || !isSeq(value)) return;
      for (const check of value.items)
        if (isMap(check)) check.flow = !String(check.get('sql')).includes('\n');
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** Writes a new suite file that holds no secret, and returns the variables that stand in for them. */
export async function saveSuite(input: SuiteInput, path: string): Promise<string[]> {
  if (existsSync(path)) throw new DqError(`${path} already exists. Remove it, or choose another name.`);
  const { text, variables } = await suiteText(input);
  await saveFile(path, text);
  return variables;
}

/** What `saveSuite` writes, and the variables that stand in for its secrets. */
export async function suiteText(
  input: SuiteInput,
  heading?: string[],
): Promise<{ text: string; variables: string[] }> {
  const { suite, variables } = withoutSecrets(input);
  const { stringify } = await import('yaml');
  const plain = (): string => stringify(suite, { lineWidth: 0, aliasDuplicateObjects: false });
  return { text: heading ? await withHeading(suite, heading) : plain(), variables };
}
