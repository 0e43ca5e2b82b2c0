import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { closureOf, externalsOf, packages, readManifest, root } from '@dq/release';
import { describe, expect, it } from 'vitest';
import { parseAst } from 'vitest/node';

const shortName = (name) => name.replace('@dq/', '');
const named = (pattern) => [...packages.keys()].map(shortName).filter((name) => pattern.test(name));
const servers = named(/^connector-(?!duckdb|sqlite|files)/);
const needs = (name) =>
  closureOf(`@dq/${name}`)
    .slice(1)
    .map(({ manifest }) => shortName(manifest.name));

/** Which of dq's packages each may import, besides core. The first row that matches counts. */
const layers = [
  [/^cli$/, /^(?!connector-(?!duckdb|files))/],
  [
    /^commands-/,
    /^(check-|connector-(duckdb|files)$|report-|presentation|library|equality|saved-connections|database-diff)/,
  ],
  [/^library$/, /^(check-|import-|saved-connections|database-diff)/],
  [/^database-diff$/, /^(check-compare|check-fit|saved-connections|equality|repair)$/],
  [/^repair$/, /^(check-compare|connector-duckdb)$/],
  [/^testkit$/, /^check-/],
  [/^check-(fit|structure)$/, /^check-compare$/],
  [/^check-/, /^(check-discover|classify-model|connector-duckdb|equality)$/],
  [/^connector-/, /^(connector-(duckdb|files)|dialect-.*|aws)$/],
  [/^report-/, /^(presentation|report-terminal)$/],
  [/./, /^$/],
];

function* nodesOf(node) {
  if (typeof node?.type === 'string') yield node;
  for (const child of Object.values(node)) if (child && typeof child === 'object') yield* nodesOf(child);
}

/** Every syntax node of every package's source. */
const nodes = [...packages].flatMap(([name, { folder }]) =>
  readdirSync(join(folder, 'src'), { recursive: true })
    .filter((file) => /\.tsx?$/.test(file) && !file.endsWith('.d.ts'))
    .flatMap((file) => {
      const path = join(folder, 'src', file);
      const tree = parseAst(readFileSync(path, 'utf8'), { lang: file.endsWith('x') ? 'tsx' : 'ts' });
      const place = { owner: shortName(name), path, file: `${shortName(name)}/${file.replaceAll(sep, '/')}` };
      return [...nodesOf(tree)].map((node) => ({ ...place, node }));
    }),
);

/** Static and dynamic imports, re-exports, and imports of types. */
const imports = nodes.flatMap(({ node, ...place }) =>
  /Import|Export/.test(node.type) && typeof node.source?.value === 'string'
    ? { ...place, specifier: node.source.value }
    : [],
);
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];
const show = (found) => found.map(({ file, specifier, node }) => `${file}: ${specifier ?? node.value ?? ''}`);

describe.each(named(/./))('%s', (owner) => {
  const { folder, manifest } = packages.get(`@dq/${owner}`);
  const own = imports.filter((each) => each.owner === owner);
  const bare = own.filter(({ specifier }) => !/^(\.|node:)/.test(specifier));

  it('imports only the packages that its layer allows', () => {
    const [, allowed] = layers.find(([pattern]) => pattern.test(owner));
    const others = bare.filter(({ specifier }) => /^@dq\/(?!core\b)/.test(specifier));
    expect(show(others.filter(({ specifier }) => !allowed.test(shortName(packageOf(specifier)))))).toEqual(
      [],
    );
  });

  it('imports only what its manifest lists, and no file of another package', () => {
    const listed = { ...manifest.dependencies, ...manifest.devDependencies, ...manifest.peerDependencies };
    expect(show(bare.filter(({ specifier }) => !(packageOf(specifier) in listed)))).toEqual([]);
    const escapes = ({ specifier, path }) =>
      specifier.startsWith('.') && !resolve(dirname(path), specifier).startsWith(folder + sep);
    expect(show(own.filter(escapes))).toEqual([]);
  });

  it('brings no server connector with it, and has a README', () => {
    expect(needs(owner).filter((name) => servers.includes(name))).toEqual([]);
    expect(readFileSync(join(folder, 'README.md'), 'utf8')).toContain(manifest.name);
  });
});

describe('the layers', () => {
  it('are checked on imports of every form', () => {
    expect(show(imports)).toContain('report-files/index.ts: ./csv.js');
    expect(show(imports)).toContain('core/index.ts: ./contracts/check.js');
  });

  it('keep core free of drivers, checks and reporters', () => {
    expect(needs('core')).toEqual([]);
    expect(Object.keys(externalsOf(closureOf('@dq/core')))).toEqual(['@types/big.js', 'big.js', 'zod']);
  });

  it("let only the command line depend on a replaced tool's package", () => {
    const users = named(/./).filter((name) => needs(name).some((other) => other.startsWith('commands-')));
    expect(users).toEqual(['cli']);
  });

  it("give plugins no more of core than a third party's have", () => {
    const plugins = imports.filter(({ owner }) => /^(check|connector|dialect|report)-/.test(owner));
    expect(show(plugins.filter(({ specifier }) => specifier === '@dq/core/host'))).toEqual([]);
  });

  const holding = (owners, texts) =>
    show(nodes.filter(({ owner, node }) => owners.test(owner) && texts.includes(node.value)));

  it("keep engines' names out of core, checks and reporters", () => {
    const engines = [...servers, 'connector-duckdb', 'connector-sqlite'].map((name) =>
      name.replace('connector-', ''),
    );
    expect(holding(/^(core|equality|check-|report-|presentation)/, engines)).toEqual([]);
  });

  it("keep checks' types out of reporters", () => {
    const types = named(/^check-/).flatMap((name) => packages.get(`@dq/${name}`).manifest.dq.provides);
    // These two are also plain words.
    const telling = types.filter((type) => !['count', 'sql'].includes(type));
    expect(holding(/^(report-|presentation)/, telling)).toEqual([]);
  });

  it('let only reporters read findings', () => {
    const reads = ({ node }) =>
      (node.type === 'MemberExpression' && node.property.name === 'findings') ||
      (node.type === 'ObjectPattern' && node.properties.some(({ key }) => key?.name === 'findings'));
    const readers = nodes.filter((each) => !/^(report-|presentation)/.test(each.owner) && reads(each));
    // These only pass findings on: masked, with their defaults, or without row values. None takes a fact from one.
    expect([...new Set(readers.map(({ file }) => file))]).toEqual([
      'core/redaction/outcome.ts',
      'core/run/job.ts',
      'core/run/groups/evidence.ts',
      'core/run/groups/task.ts',
      'database-diff/journal.ts',
    ]);
  });

  it('give an install from git what the command line needs, and no more', () => {
    expect(readManifest(root).dependencies).toEqual(externalsOf(closureOf('@dq/cli')));
  });
});
