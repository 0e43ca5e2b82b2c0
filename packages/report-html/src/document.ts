import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import type { Run } from '@dq/core';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { Report } from './page/report.js';
import { pageTitle } from './page/views/verdict.js';

const maxPlainDataLength = 256 * 1024;

const asset = (name: string): Promise<string> => readFile(new URL(name, import.meta.url), 'utf8');

/** A large run is compressed, so that it can still be mailed. A small one stays readable to grep. */
function embed(run: Run, title: string): string {
  const results = run.results.map((result) => ({ ...result, outputs: [], statements: [] }));
  const json = JSON.stringify({ title, run: { ...run, results } });
  return json.length > maxPlainDataLength
    ? `<script id="run" type="application/gzip">${gzipSync(json, { level: 3 }).toString('base64')}</script>`
    : `<script id="run" type="application/json">${json.replaceAll('<', '\\u003c')}</script>`;
}

/** The policy lets the page run its own script and nothing else, and reach no address. */
function policyFor(script: string): string {
  const hash = createHash('sha256').update(script).digest('base64');
  return `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:; worker-src blob:; base-uri 'none'; form-action 'none'`;
}

export async function renderDocument(run: Run, title: string): Promise<string> {
  const styles = await Promise.all(
    ['base', 'summary', 'grid', 'evidence', 'charts', 'phone', 'print'].map((name) =>
      asset(`styles/${name}.css`),
    ),
  );
  const script = (await asset('page.iife.js')).replace(/<(?=\/script|!--)/gi, '\\x3c');
  // The page is also drawn here, for where scripts do not run, as in a mail client's preview.
  const still = renderToString(h(Report, { run, title, medium: 'still' }));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyFor(script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
${renderToString(h('title', null, pageTitle(run, title)))}
<style>${styles.join('')}</style>
</head>
<body>
<div id="report">${still}</div>
${embed(run, title)}
<script>${script}</script>
</body>
</html>
`;
}
