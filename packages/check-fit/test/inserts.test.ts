import { csv, duckdb, mysql, postgres } from '@dq/fixtures';
import { predictsInserts } from './inserts.js';

const draws = 5;

predictsInserts(
  mysql,
  postgres,
  [
    ['number', 'decimal(30,6)', 'numeric(4,2) NOT NULL'],
    ['text', 'text', 'varchar(4)'],
    ['instant', 'datetime(6)', 'timestamp(0) UNIQUE'],
  ],
  draws,
);

predictsInserts(
  postgres,
  mysql,
  [
    ['number', 'float8', 'decimal(12,2)'],
    ['number', 'float8', 'bigint'],
    ['text', 'text', 'varchar(4) CHARACTER SET utf8mb3 UNIQUE'],
  ],
  draws,
);

predictsInserts(
  csv,
  duckdb,
  [
    ['number', 'text', 'decimal(4,2)'],
    ['instant', 'text', 'date'],
  ],
  draws,
);
