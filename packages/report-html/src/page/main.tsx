import type { Run } from '@dq/core';
import { render } from 'preact';
import { Actions } from './actions.js';
import type { Medium } from './medium.js';
import { Report } from './report.js';
import { anchorOf, routeOf } from './route.js';

async function readEmbedded(): Promise<{ title: string; run: Run }> {
  const element = document.querySelector('#run');
  const text = element?.textContent ?? '';
  if (element?.getAttribute('type') === 'application/json') return JSON.parse(text);
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

/** Draws each address. Back at the overview, the reader is where they left it. */
function followAddress(draw: () => void): void {
  let left: { top: number; focus: Element | null } | undefined;
  function show(): void {
    const route = routeOf(location.hash);
    if (route.table !== undefined) left ??= { top: scrollY, focus: document.activeElement };
    draw();
    const place = route.table === undefined ? null : document.getElementById(anchorOf(route));
    if (place) {
      place.focus({ preventScroll: true });
      place.scrollIntoView();
    } else if (left && route.table === undefined) {
      if (left.focus instanceof HTMLElement) left.focus.focus({ preventScroll: true });
      scrollTo({ top: left.top });
      left = undefined;
    }
  }
  history.scrollRestoration = 'manual';
  addEventListener('hashchange', show);
  show();
}

function focusSearch(event: KeyboardEvent): void {
  if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  [...document.querySelectorAll<HTMLElement>('.search input')].find((box) => box.offsetParent)?.focus();
}

async function start(root: Element): Promise<void> {
  const { title, run } = await readEmbedded();
  const draw = (medium: Medium): void =>
    render(
      <Report run={run} title={title} medium={medium} route={routeOf(location.hash)}>
        <Actions run={run} />
      </Report>,
      root,
    );
  root.replaceChildren();
  followAddress(() => draw('screen'));
  addEventListener('beforeprint', () => draw('paper'));
  addEventListener('afterprint', () => draw('screen'));
  addEventListener('keydown', focusSearch);
}

const root = document.querySelector('#report') ?? document.body;
start(root).catch((error: unknown) => {
  const notice = document.createElement('p');
  notice.className = 'notice';
  notice.textContent = `Not all results can be shown. The file may be damaged, or this browser too old. ${error}`;
  root.prepend(notice);
});
