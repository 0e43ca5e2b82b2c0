-- A macro repeats an argument's expression at each use. A list of one element has it worked out once.
CREATE MACRO v_text(x) AS list_transform([x], lambda v: nullif(v, ''))[1];
CREATE MACRO v_limited(x) AS list_transform([x], lambda v:
  if(strlen(v) > 4000, error('ORA-01489: result of string concatenation is too long'), nullif(v, '')))[1];
CREATE MACRO v_concat(a, b) AS concat(a, b);

-- REPLACE and TO_CHAR cut long text in silence, which is the worst that a server might do.
CREATE MACRO v_nvl(x, y) AS coalesce(x, y);
CREATE MACRO v_replace(x, a, b) AS v_text(left(replace(x, a, coalesce(b, '')), 4000));
CREATE MACRO v_to_char(x) AS list_transform([x], lambda v: CASE
    WHEN typeof(v) = 'VARCHAR' THEN left(v::VARCHAR, 4000)
    WHEN typeof(v) IN ('FLOAT', 'DOUBLE') THEN replace(replace(
      printf(if(typeof(v) = 'FLOAT', '%.8E', '%.16E'), v::DOUBLE), 'INF', 'Inf'), 'NAN', 'Nan')
    WHEN v::VARCHAR NOT LIKE '%.%' THEN v::VARCHAR
    WHEN v::DOUBLE = 0 THEN '0'
    ELSE regexp_replace(regexp_replace(v::VARCHAR, '\.?0*$', ''), '^(-?)0\.', '\1.') END)[1],
  (x, format) AS strftime(x, replace(replace(replace(format, 'SYYYY-MM-DD', ' %Y-%m-%d'), 'HH24:MI:SS', '%H:%M:%S'), 'FF9', '%f000'));
CREATE MACRO v_to_nchar(x) AS x;
CREATE MACRO v_to_clob(x) AS x;
CREATE MACRO v_rtrim(x) AS v_text(rtrim(x, ' ')), (x, characters) AS v_text(rtrim(x, characters));
CREATE MACRO v_ltrim(x) AS v_text(ltrim(x, ' ')), (x, characters) AS v_text(ltrim(x, characters));
CREATE MACRO v_substr(x, start) AS v_text(substr(x, start)), (x, start, length) AS v_text(substr(x, start, length));
CREATE MACRO v_substr4(x, start, length) AS v_substr(x, start, length);
CREATE MACRO v_lob_substr(x, amount, start) AS unhex(substr(hex(x), 2 * start - 1, 2 * amount));
CREATE MACRO v_length4(x) AS length(x);
CREATE MACRO v_regexp_count(x, pattern, start, flags) AS len(regexp_extract_all(x, '(?s)' || pattern));
CREATE MACRO v_hextoraw(x) AS unhex(x);
CREATE MACRO v_rawtohex(x) AS hex(x);
CREATE MACRO v_string_to_raw(x, character_set) AS x;
CREATE MACRO v_standard_hash(x, name) AS unhex(CASE name WHEN 'MD5' THEN md5(x) WHEN 'SHA256' THEN sha256(x) END);
CREATE MACRO v_regexp_replace(x, pattern, replacement) AS regexp_replace(x, pattern, replacement, 'g');
CREATE MACRO v_to_number(x) AS x::DECIMAL(38,21), (x, format) AS if(format = repeat('X', 15), ('0x' || x)::BIGINT, error('Unknown format'));
CREATE MACRO v_to_binary_float(x) AS x::FLOAT;
CREATE MACRO v_to_binary_double(x) AS x::DOUBLE;
CREATE MACRO v_round(x) AS round(x)::HUGEINT;
CREATE MACRO v_wide_sum(x) AS sum(x::VARCHAR::BIGNUM);
CREATE MACRO v_bit_xor_agg(x) AS coalesce(bit_xor(x::HUGEINT), 0);
CREATE MACRO v_sys_extract_utc(x) AS x;
CREATE MACRO v_whole_seconds(x) AS date_trunc('second', x);
-- Before 15 October 1582, a date is one of the Julian calendar.
CREATE MACRO v_julian_lag(x) AS if(x < DATE '1582-10-15',
  year(x - INTERVAL 2 MONTH) // 100 - year(x - INTERVAL 2 MONTH) // 400 - 2, 0);
CREATE MACRO v_days_between(a, b) AS (epoch(a) - epoch(b)) / 86400 + v_julian_lag(a) - v_julian_lag(b);
CREATE MACRO v_add_months(x, months) AS x + to_months(months);

CREATE MACRO v_sys_context(namespace, name) AS CASE name WHEN 'SID' THEN '7' WHEN 'CURRENT_SCHEMA' THEN 'DQ'
  WHEN 'CON_NAME' THEN getvariable('name') END;
CREATE VIEW dual AS SELECT 'X' AS dummy;
-- A database's name says which character set it has.
CREATE VIEW nls_database_parameters AS SELECT 'NLS_CHARACTERSET' AS parameter,
  if(getvariable('name') LIKE 'latin%', 'WE8MSWIN1252', 'AL32UTF8') AS value;
CREATE VIEW all_tables AS SELECT 'DQ' AS owner, table_name, estimated_size AS num_rows, 'NO' AS nested,
  'N' AS secondary, 'NO' AS dropped, NULL::VARCHAR AS iot_type FROM duckdb_tables()
  WHERE schema_name = 'main' AND table_name IN (SELECT table_name FROM meta.columns) AND NOT ends_with(table_name, '_view');
-- A table named `…_view` is shown as a view.
CREATE VIEW all_views AS SELECT DISTINCT 'DQ' AS owner, table_name AS view_name FROM meta.columns WHERE ends_with(table_name, '_view');
CREATE VIEW all_tab_columns AS SELECT 'DQ' AS owner, table_name, column_name, position AS column_id,
  type AS data_type, if(key_position IS NULL, 'Y', 'N') AS nullable, if(type = 'NUMBER', size, NULL) AS data_precision,
  scale AS data_scale, size AS data_length, if(type LIKE '%CHAR%', size, 0) AS char_length, NULL::VARCHAR AS "collation"
  FROM meta.columns;
CREATE VIEW session_privs AS SELECT 'CREATE SESSION' AS privilege;
-- Names say which tables have a row policy, and which columns are redacted.
CREATE VIEW all_policies AS SELECT owner AS object_owner, table_name AS object_name, 'YES' AS enable, 'YES' AS sel
  FROM all_tables WHERE starts_with(table_name, 'filtered_');
CREATE VIEW redaction_columns AS SELECT owner AS object_owner, table_name AS object_name, column_name,
  'FULL REDACTION' AS function_type FROM all_tab_columns WHERE starts_with(column_name, 'masked_');
CREATE VIEW redaction_policies AS SELECT DISTINCT object_owner, object_name, 'YES' AS enable FROM redaction_columns;
CREATE VIEW all_cons_columns AS SELECT 'DQ' AS owner, table_name AS constraint_name, table_name, column_name,
  key_position AS position FROM meta.columns WHERE key_position IS NOT NULL;
CREATE VIEW all_constraints AS SELECT DISTINCT owner, constraint_name, constraint_name AS table_name,
  'P' AS constraint_type, 'ENABLED' AS status, 'VALIDATED' AS validated, NULL::VARCHAR AS index_name,
  NULL::VARCHAR AS r_owner, NULL::VARCHAR AS r_constraint_name, NULL::VARCHAR AS search_condition_vc FROM all_cons_columns;
CREATE VIEW all_tab_cols AS SELECT *, 'YES' AS user_generated, 'NO' AS virtual_column, 'NO' AS default_on_null,
  NULL::INT AS default_length, NULL::VARCHAR AS data_default FROM all_tab_columns;
-- These are empty: only the names of their columns are tested.
CREATE TABLE all_indexes (owner VARCHAR, index_name VARCHAR, table_owner VARCHAR, table_name VARCHAR, index_type VARCHAR,
  uniqueness VARCHAR, status VARCHAR, funcidx_status VARCHAR, visibility VARCHAR);
CREATE TABLE all_ind_columns (index_owner VARCHAR, index_name VARCHAR, column_name VARCHAR, column_position INT);
CREATE TABLE all_ind_expressions (index_owner VARCHAR, index_name VARCHAR, column_expression VARCHAR, column_position INT);
CREATE TABLE all_tab_identity_cols (owner VARCHAR, table_name VARCHAR, column_name VARCHAR, generation_type VARCHAR);
CREATE TABLE all_sequences (sequence_owner VARCHAR, sequence_name VARCHAR, min_value BIGINT, max_value BIGINT,
  increment_by BIGINT, cache_size BIGINT, last_number BIGINT);
CREATE TABLE all_triggers (trigger_name VARCHAR, trigger_type VARCHAR, triggering_event VARCHAR, table_owner VARCHAR,
  table_name VARCHAR, status VARCHAR, before_row VARCHAR);
CREATE TABLE all_objects (owner VARCHAR, object_name VARCHAR, object_type VARCHAR, generated VARCHAR);
