import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packages, root } from '@dq/release';
import { expect, it } from 'vitest';

const proseOf = (path) => readFileSync(path, 'utf8').replace(/^(`{3,}).*?^\1/gms, '');

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (path) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

it('each link between pages leads to a file, and to a heading in it', () => {
  const docs = readdirSync(join(root, 'docs'), { recursive: true }).map((name) => join(root, 'docs', name));
  const readmes = [root, ...[...packages.values()].map(({ folder }) => folder)].map((folder) =>
    join(folder, 'README.md'),
  );
  const broken = [];
  for (const page of [...docs, ...readmes, join(root, 'CHANGELOG.md')].filter((path) =>
    path.endsWith('.md'),
  )) {
    const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
    for (const [link, file, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const path = file ? join(dirname(page), file) : page;
      if (!existsSync(path) || (anchor && !anchorsOf(path).includes(anchor))) broken.push(`${page}: ${link}`);
    }
  }
  expect(broken).toEqual([]);
});
