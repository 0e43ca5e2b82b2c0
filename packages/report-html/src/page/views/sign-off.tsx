import type { VNode } from 'preact';

/** It stands above the list of tables, so that it is on the first page however long that is. */
export const SignOff = (): VNode => (
  <section class="card sign-off" aria-label="Sign-off">
    <h2 class="caps">Sign-off</h2>
    <p class="choices">
      <span>Accepted</span>
      <span>Accepted with conditions</span>
      <span>Rejected</span>
    </p>
    <p class="blanks">
      <span>Name and role</span>
      <span>Signature</span>
      <span>Date</span>
    </p>
  </section>
);
