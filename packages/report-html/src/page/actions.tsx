import type { Run } from '@dq/core';
import { sheetsOf } from '@dq/presentation';
import { writeWorkbook } from '@dq/presentation/workbook';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

/** `dq-2026-03-14-090000-89c0905d.xlsx`: runs that start in one second differ in their ids. */
function workbookName({ started_at, id }: Run): string {
  const time = started_at.slice(0, 19).replace('T', '-').replaceAll(':', '');
  return `dq-${time}-${id.slice(0, 8)}.xlsx`;
}

/** The workbook holds the whole run, whatever is filtered, so that nobody hands on half of it by accident. */
async function download(run: Run): Promise<void> {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await writeWorkbook(sheetsOf(run)));
  link.download = workbookName(run);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function Actions({ run }: { run: Run }): VNode {
  const [dark, setDark] = useState(matchMedia('(prefers-color-scheme: dark)').matches);
  function switchTheme(): void {
    document.documentElement.dataset.theme = dark ? 'light' : 'dark';
    setDark(!dark);
  }
  return (
    <div class="actions">
      <button type="button" class="button" onClick={switchTheme}>
        {dark ? 'Light' : 'Dark'}
      </button>
      <button type="button" class="button" onClick={() => print()}>
        Print
      </button>
      <button type="button" class="button" onClick={() => download(run)}>
        Export XLSX
      </button>
    </div>
  );
}
