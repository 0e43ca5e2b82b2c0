// The tests that `npm test` leaves to `npm run test:slow`. Every test that is not named here is quick.

/** Files whose every test is slow. A quick run does not even import them. */
export const slowFiles = [
  // Warehouse emulators and SQL translators
  'packages/aws/test/sign-in.test.ts',
  'packages/commands-dvt/test/bigquery.test.ts',
  'packages/commands-hdv/test/snowflake.test.ts',
  'packages/connector-bigquery/test/bigquery.test.ts',
  'packages/connector-bigquery/test/conformance.test.ts',
  'packages/connector-bigquery/test/cost.test.ts',
  'packages/connector-mssql/test/conformance.test.ts',
  'packages/connector-mssql/test/floats.test.ts',
  'packages/connector-mssql/test/snapshots.test.ts',
  'packages/connector-oracle/test/conformance.test.ts',
  'packages/connector-oracle/test/epoch.test.ts',
  'packages/connector-oracle/test/floats.test.ts',
  'packages/connector-snowflake/test/conformance.test.ts',
  'packages/connector-snowflake/test/failures.test.ts',
  'packages/connector-snowflake/test/sign-in.test.ts',
  'packages/connector-snowflake/test/snowflake.test.ts',
  'tooling/warehouses/test/migration.test.ts',
  // ClickHouse
  'packages/connector-clickhouse/test/conformance.test.ts',
  'packages/connector-clickhouse/test/limits.test.ts',
  'packages/connector-clickhouse/test/server.test.ts',
  'packages/connector-clickhouse/test/types.test.ts',
  // dbt itself
  'packages/import-dbt/test/live.test.ts',
  // Java
  'packages/connector-jdbc/test/conformance.test.ts',
  'tooling/trino/test/live.test.ts',
  // Replication under steady writes
  'tooling/fixtures/test/replicas.test.ts',
  // Every pair of types, by really inserting
  'packages/check-fit/test/all-types.test.ts',
  // Many cases of one job, whose main cases are quick
  'packages/library/test/members.test.ts',
  'apps/cli/test/connections.test.ts',
  'apps/cli/test/help.test.ts',
  'apps/cli/test/history.test.ts',
  'apps/cli/test/password-command.test.ts',
  'apps/cli/test/plan-flags.test.ts',
  'packages/library/test/cost.test.ts',
  'apps/cli/test/project-plugins.test.ts',
  'apps/cli/test/writing-sql.test.ts',
  'packages/check-compare/test/accepted.test.ts',
  'packages/check-compare/test/conversions.test.ts',
  'packages/check-compare/test/counterparts.test.ts',
  'packages/check-compare/test/engine-types.test.ts',
  'packages/check-compare/test/file-shortcuts.test.ts',
  'packages/check-compare/test/keys-from.test.ts',
  'packages/check-compare/test/look-alikes.test.ts',
  'packages/check-compare/test/one-equality.test.ts',
  'packages/check-compare/test/own-exports.test.ts',
  'packages/check-compare/test/property.test.ts',
  'packages/check-compare/test/ranges.test.ts',
  'packages/check-compare/test/recheck.test.ts',
  'packages/check-compare/test/scope.test.ts',
  'packages/check-compare/test/stages.test.ts',
  'packages/check-compare/test/time-zones.test.ts',
  'packages/check-discover/test/proposals.test.ts',
  'packages/check-discover/test/small-key.test.ts',
  'packages/check-discover/test/suggest.test.ts',
  'packages/check-quality/test/failing-rows.test.ts',
  'packages/check-quality/test/vacuous.test.ts',
  'packages/check-quality/test/values.test.ts',
  'packages/commands-dbqt/test/databases.test.ts',
  'packages/commands-dvt/test/arguments.test.ts',
  'packages/commands-dvt/test/configs.test.ts',
  'packages/commands-dvt/test/connections.test.ts',
  'packages/commands-dvt/test/findings.test.ts',
  'packages/commands-dvt/test/stored.test.ts',
  'packages/connector-files/test/casts.test.ts',
  'packages/connector-files/test/conformance.test.ts',
  'packages/connector-files/test/excel.test.ts',
  'packages/connector-files/test/late-cells.test.ts',
  'packages/connector-files/test/one-parse.test.ts',
  'packages/connector-files/test/quoting.test.ts',
  'packages/connector-files/test/typing.test.ts',
  'packages/connector-postgres/test/server.test.ts',
  'packages/connector-sqlite/test/conformance.test.ts',
  'packages/connector-sqlite/test/files.test.ts',
  'packages/connector-sqlite/test/repair.test.ts',
  'packages/connector-sqlite/test/values.test.ts',
  'packages/library/test/accepting.test.ts',
  'packages/library/test/compare.test.ts',
  'packages/library/test/docs.test.ts',
  'packages/library/test/monitoring.test.ts',
  'packages/library/test/redact.test.ts',
  'packages/library/test/shared-history.test.ts',
  'packages/library/test/resume-ranges.test.ts',
  'packages/repair/test/property.test.ts',
  'packages/repair/test/safety.test.ts',
  'tooling/released/test/programs.test.ts',
  // Heavy faults
  'apps/cli/test/diff-faults.test.ts',
  'apps/cli/test/extremes.test.ts',
  'apps/cli/test/run-faults.test.ts',
  'apps/cli/test/connection-limits.test.ts',
  'apps/cli/test/disk-faults.test.ts',
  'apps/cli/test/limits.test.ts',
  'apps/cli/test/server-faults.test.ts',
  'packages/connector-mysql/test/revokes.test.ts',
];

const quickPairs = [
  'duckdb to duckdb',
  'csv to csv by join',
  'csv to postgres',
  'postgres to postgres by checksum',
  'mysql to postgres',
];

const waitsForTimer = /\bstall(s|ed)?\b|falls silent|a silent server|throttling is|always drops/;
const onMariadb = /mariadb|MariaDB/;
const ofFeatures = /conformance of features/;

/** Slow tests among quick ones: the start of a file's path, and a pattern for the test's full name. */
export const slowTests = [
  ['apps/cli/test/diff.test.ts', /tells lag from loss/],
  ['packages/connector-athena/test/protocol.test.ts', waitsForTimer],
  ['packages/connector-gcs/test/gcs.test.ts', waitsForTimer],
  ['packages/connector-s3/test/s3.test.ts', waitsForTimer],
  ['packages/connector-trino/test/protocol.test.ts', waitsForTimer],
  ['packages/connector-mysql/test/conformance.test.ts', onMariadb],
  ['packages/report-database/test/database.test.ts', onMariadb],
  ['packages/connector-duckdb/test/conformance.test.ts', ofFeatures],
  ['packages/connector-mysql/test/conformance.test.ts', ofFeatures],
  ['packages/connector-postgres/test/conformance.test.ts', ofFeatures],
  ['apps/cli/test/guides/', /./],
  ['packages/check-compare/test/cases.test.ts', new RegExp(`from (?!${quickPairs.join('|')})\\w+ to \\w+`)],
  ['packages/check-compare/test/long-rows.test.ts', /a gigabyte|judged in parts/],
  ['packages/check-discover/', /on generated tables/],
  ['packages/classify-model/', /SmolLM2/],
  [
    'packages/connector-files/test/split.test.ts',
    /a split of a table|is refused|in memory|leaves no|calls no|names the/,
  ],
  ['packages/core/test/groups.test.ts', /on (postgres|mysql|mariadb)|on a file/],
  ['packages/connector-gcs/test/gcs.test.ts', /conformance/],
  ['packages/connector-s3/test/s3.test.ts', /SeaweedFS/],
  ['packages/report-webhook/', /through a tunnel/],
  ['packages/import-dbt/', /no SQL from dbt/],
  ['packages/import-odcs/', /a contract on|suggests a contract|is imported/],
  ['packages/report-html/', /in Chromium/],
];

/** The files that have a slow test. A slow run imports no other. */
export const slowGlobs = [
  ...slowFiles,
  ...slowTests.map(([start]) => (start.endsWith('/') ? `${start}**/*.test.ts` : start)),
];

/**
 * Matches the names of a file's tests that are in `set`, which is `quick` or `slow`.
 * One pattern is the negation of the other, so each test is in exactly one set.
 */
export function namesIn(set, file) {
  const patterns = slowTests.filter(([start]) => file.startsWith(start)).map(([, { source }]) => source);
  const slow = slowFiles.includes(file) ? '' : `.*(?:${patterns.join('|') || '(?!)'})`;
  return new RegExp(set === 'slow' ? `^(?=${slow})` : `^(?!${slow})`, 's');
}
