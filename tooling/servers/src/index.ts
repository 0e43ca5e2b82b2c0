export { hasClickhouse, startClickhouse } from './clickhouse.js';
export { mariadb, mysql } from './mysql.js';
export { findPgbouncer, startPgbouncer } from './pgbouncer.js';
export { findPostgresProgram, postgres } from './postgres.js';
export * from './process.js';
