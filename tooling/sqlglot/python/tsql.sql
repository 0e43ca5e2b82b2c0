CREATE MACRO v_varchar(x) AS CASE
  WHEN typeof(x) = 'UUID' THEN upper(x::VARCHAR)
  WHEN typeof(x) = 'BOOLEAN' THEN if(x::VARCHAR = 'true', '1', nullif(replace(x::VARCHAR, 'false', '0'), ''))
  WHEN typeof(x) = 'VARCHAR' THEN regexp_replace(x::VARCHAR, '[^\x00-\x7f]', '?', 'g')
  ELSE regexp_replace(x::VARCHAR, '^(-?)\.', '\10.') END;
CREATE MACRO v_time_text(x) AS strftime(DATE '2000-01-01' + x, '%H:%M:%S.%f0');
CREATE MACRO v_varchar_2(x) AS if(typeof(x) = 'BLOB', hex(x::VARCHAR::BLOB), v_varchar(x));
CREATE MACRO v_varchar_3(x) AS printf('%.16e', x);
-- Only .NET's general format, such as g15.
CREATE MACRO v_format(x, pattern, culture) AS printf('%.' || pattern[2:] || 'g', x);
CREATE MACRO v_varchar_23(x) AS strftime(x, '%Y-%m-%d');
CREATE MACRO v_varchar_121(x) AS strftime(x, '%Y-%m-%d %H:%M:%S.%f0');
CREATE MACRO v_varbinary_2(x) AS unhex(x);
CREATE MACRO v_hashbytes(name, x) AS CASE name WHEN 'MD5' THEN md5(x) WHEN 'SHA2_256' THEN sha256(x) END;
CREATE MACRO v_bytes_to_bigint(digest, start, length) AS
  ((('0x' || substr(digest, 2 * start - 1, 2 * length))::UBIGINT::HUGEINT + 9223372036854775808)
    % 18446744073709551616 - 9223372036854775808)::BIGINT;
CREATE MACRO v_len(x) AS length(rtrim(x, ' '));
CREATE MACRO v_nchar(code) AS chr(code);
CREATE MACRO v_ceiling(x) AS ceil(x);
CREATE MACRO v_stdev(x) AS stddev_samp(x);
CREATE MACRO v_switchoffset(x, minutes) AS x;
CREATE MACRO v_datediff_second(a, b) AS (epoch_ms(date_trunc('second', b)) - epoch_ms(date_trunc('second', a))) // 1000;
CREATE MACRO v_regexp_like(x, pattern) AS regexp_matches(x, pattern);

-- A database's name says which server it is on: `v14_…` is SQL Server 2017.
CREATE MACRO v_serverproperty(name) AS CASE name WHEN 'EngineEdition' THEN 3
  WHEN 'ProductMajorVersion' THEN regexp_extract(getvariable('name'), '^v(\d+)', 1)::INT END;
CREATE MACRO v_databasepropertyex(db, name) AS 'READ_WRITE';
CREATE MACRO v_db_id(name) AS hash(name);
CREATE MACRO v_quotename(name) AS '[' || name || ']';
CREATE MACRO v_has_perms_by_name(name, class, permission) AS 0, (name, class, permission, part, part_class) AS 0;
CREATE MACRO v_db_name() AS getvariable('name');
CREATE MACRO v_schema_name() AS 'dbo';
CREATE MACRO v_object_id(name) AS
  hash(lower(replace(regexp_replace(name, '(?s)^(?:\[dbo\]\.)?\[(.*)\]$', '\1'), ']]', ']')));

CREATE SCHEMA sys;
CREATE VIEW sys.databases AS SELECT v_db_name() AS name,
  10 * v_serverproperty('ProductMajorVersion') AS compatibility_level, 1 AS snapshot_isolation_state;
CREATE VIEW sys.schemas AS SELECT 1 AS schema_id, 'dbo' AS name;
-- A table named `…_view` is shown as a view.
CREATE VIEW sys.objects AS SELECT DISTINCT hash(lower(table_name)) AS object_id, table_name AS name,
  if(ends_with(table_name, '_view'), 'V', 'U') AS type, 1 AS schema_id, 0 AS is_ms_shipped FROM meta.columns;
-- Names say which tables have a row policy, and which columns a mask.
CREATE VIEW sys.security_policies AS SELECT 1 AS object_id, 1 AS is_enabled;
CREATE VIEW sys.security_predicates AS SELECT 1 AS object_id, object_id AS target_object_id, 0 AS predicate_type
  FROM sys.objects WHERE starts_with(name, 'filtered_');
CREATE VIEW sys.partitions AS SELECT hash(lower(table_name)) AS object_id, 0 AS index_id, estimated_size AS "rows"
  FROM duckdb_tables();
CREATE VIEW sys.types AS SELECT DISTINCT hash(type) AS user_type_id, type AS name FROM meta.columns;
CREATE VIEW sys.columns AS SELECT hash(lower(table_name)) AS object_id, position AS column_id, column_name AS name,
  hash(type) AS system_type_id, hash(type) AS user_type_id, key_position IS NULL AS is_nullable, 0 AS is_hidden,
  starts_with(column_name, 'masked_')::INT AS is_masked, 0 AS is_identity, 0 AS is_computed, 0 AS generated_always_type,
  0 AS default_object_id, if(type LIKE '%char', 'Latin1_General_CI_AS', NULL) AS collation_name,
  if(type LIKE 'n%char' AND size > 0, 2 * size, coalesce(size, 8)) AS max_length,
  coalesce(size, 0) AS "precision", coalesce(scale, size, 0) AS scale FROM meta.columns;
CREATE VIEW sys.index_columns AS SELECT hash(lower(table_name)) AS object_id, 1 AS index_id, position AS column_id,
  key_position AS key_ordinal FROM meta.columns WHERE key_position IS NOT NULL;
CREATE VIEW sys.indexes AS SELECT DISTINCT object_id, index_id, 1 AS is_primary_key, 0 AS is_disabled, 'PK' AS name,
  1 AS type, 1 AS is_unique, 0 AS is_hypothetical, 0 AS has_filter, NULL::VARCHAR AS filter_definition FROM sys.index_columns;
-- These are empty: only the names of their columns are tested.
CREATE TABLE sys.fulltext_indexes (object_id UBIGINT, is_enabled INT);
CREATE TABLE sys.fulltext_index_columns (object_id UBIGINT, column_id INT);
CREATE TABLE sys.foreign_keys (object_id INT, name VARCHAR, parent_object_id UBIGINT, referenced_object_id UBIGINT,
  is_disabled INT, is_not_trusted INT);
CREATE TABLE sys.foreign_key_columns (constraint_object_id INT, constraint_column_id INT, parent_column_id INT, referenced_column_id INT);
CREATE TABLE sys.default_constraints (object_id INT, definition VARCHAR);
CREATE TABLE sys.check_constraints (name VARCHAR, parent_object_id UBIGINT, definition VARCHAR, is_disabled INT, is_not_trusted INT);
CREATE TABLE sys.identity_columns (object_id UBIGINT, seed_value BIGINT, increment_value BIGINT, last_value BIGINT);
CREATE TABLE sys.sequences (name VARCHAR, schema_id INT, start_value BIGINT, increment BIGINT, minimum_value BIGINT,
  maximum_value BIGINT, current_value BIGINT, last_used_value BIGINT);
CREATE TABLE sys.triggers (object_id INT, name VARCHAR, parent_id UBIGINT, is_disabled INT, is_instead_of_trigger INT);
CREATE TABLE sys.trigger_events (object_id INT, type_desc VARCHAR);
