"""A Snowflake session on DuckDB, with an information schema of its own."""

import re
from dataclasses import dataclass, field

import duckdb
from snowflake_sql import MACROS, TYPES, SqlError, decode, encode, name_of, parse, sizes_of, translate
from sqlglot import exp

# An account's defaults can be unhelpful, so these are.
DEFAULTS = {
    "TIMEZONE": "America/Los_Angeles",
    "ROWS_PER_RESULTSET": "100",
    "BINARY_OUTPUT_FORMAT": "BASE64",
    **{f"{kind}_OUTPUT_FORMAT": "DD/MM/YY" for kind in ("DATE", "TIME", "TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "TIMESTAMP_TZ")},
    **{f"{kind}_INPUT_FORMAT": "AUTO" for kind in ("DATE", "TIME", "TIMESTAMP")},
    **dict.fromkeys(["QUOTED_IDENTIFIERS_IGNORE_CASE", "STRICT_JSON_OUTPUT", "AUTOCOMMIT", "ABORT_DETACHED_QUERY"], "FALSE"),
    "CLIENT_RESULT_CHUNK_SIZE": "160",
}

# A table named `…_view` is shown as a view.
VIEWS = """CREATE SCHEMA DQ_VIEWS; CREATE SCHEMA PUBLIC;
CREATE TABLE DQ_VIEWS.COLUMNS (TABLE_CATALOG TEXT, TABLE_SCHEMA TEXT, TABLE_NAME TEXT, COLUMN_NAME TEXT, ORDINAL_POSITION INT,
  IS_NULLABLE TEXT, DATA_TYPE TEXT, CHARACTER_MAXIMUM_LENGTH INT, NUMERIC_PRECISION INT, NUMERIC_SCALE INT,
  DATETIME_PRECISION INT, DQ_KEY INT);
CREATE VIEW DQ_VIEWS.TABLES AS SELECT DISTINCT c.TABLE_CATALOG, c.TABLE_SCHEMA, c.TABLE_NAME,
  if(ends_with(c.TABLE_NAME, '_view'), 'VIEW', 'BASE TABLE') AS TABLE_TYPE,
  t.estimated_size AS ROW_COUNT FROM DQ_VIEWS.COLUMNS c JOIN duckdb_tables() t
  ON [c.TABLE_CATALOG, c.TABLE_SCHEMA, c.TABLE_NAME] = [replace(n, '·', '') FOR n IN [t.database_name, t.schema_name, t.table_name]]"""

# How the name of a table with such a policy starts.
POLICIES = {"projected_": "PROJECTION_POLICY", "aggregated_": "AGGREGATION_POLICY", "private_": "PRIVACY_POLICY"}

# The type on the wire, and how a value is written there. Floats lose digits, as they do in Snowflake's JSON results.
WIRE = {
    "BOOLEAN": ("boolean", "{}::INT"),
    "DOUBLE": ("real", "memory.main.sf_to_varchar({})"),
    "VARCHAR": ("text", "{}"),
    "JSON": ("variant", "{}"),
    "BLOB": ("binary", "hex({})"),
    "DATE": ("date", "({} - DATE '1970-01-01')"),
    "TIME": ("time", "(epoch_us({}) * 0.000001)"),
    "TIMESTAMP": ("timestamp_ntz", "(epoch_us({}) * 0.000001)"),
    "TIMESTAMP WITH TIME ZONE": ("timestamp_tz", "((epoch_us({}) * 0.000001) || ' 1440')"),
}

engine = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})
for macro, definition in MACROS.items():
    engine.execute(f"CREATE MACRO sf_{macro}{definition}")
databases: set[str] = set()
# The answers to statements on literals alone. Every session starts with one that is slow to translate.
constants: dict[str, "Result"] = {}


@dataclass
class Result:
    rowtype: list[dict] = field(default_factory=list)
    rows: list = field(default_factory=list)


def quote(*names: str) -> str:
    return ".".join('"' + encode(name).replace('"', '""') + '"' for name in names)


def require_database(name: str) -> None:
    if name not in databases:
        raise SqlError(f"SQL compilation error:\nDatabase '{name}' does not exist or not authorized.", "002003")


def read(cursor, sql: str, describe_only: bool = False, most: int = 0) -> Result:
    relation = cursor.sql(sql)
    rowtype, cells = [], []
    for i, (name, type) in enumerate(zip(relation.columns, map(str, relation.types)), 1):
        kind, cell = WIRE.get(type, ("fixed", "memory.main.sf_to_varchar({})"))
        precision, scale = map(int, re.findall(r"\d+", type) or (38, 0 if kind == "fixed" else 9))
        rowtype.append({"name": decode(name), "type": kind, "precision": precision, "scale": scale, "nullable": True})
        cells.append(cell.format(f"#{i}") + "::VARCHAR")
    return Result(rowtype, [] if describe_only else relation.project(", ".join(cells)).fetchall()[: most or None])


class Session:
    def __init__(self, wanted: dict[str, str]) -> None:
        database, schema = wanted.get("databaseName", "").upper(), wanted.get("schemaName", "PUBLIC").upper()
        found = engine.cursor().execute("FROM duckdb_schemas() WHERE database_name = ? AND schema_name = ?", [database, schema])
        self.database = database if database in databases else None
        self.schema = schema if found.fetchall() else None
        self.parameters = dict(DEFAULTS)
        self.transaction = None
        self.context = {
            "CURRENT_DATABASE": self.database,
            "CURRENT_VERSION": "9.0.0",
            "CURRENT_REGION": "AWS_EU_WEST_1",
            "CURRENT_ACCOUNT": "XY12345",
            "CURRENT_SCHEMA": self.schema,
            "CURRENT_ROLE": wanted.get("roleName", "PUBLIC").upper(),
            "CURRENT_WAREHOUSE": "COMPUTE_WH" if wanted.get("warehouse", "").upper() == "COMPUTE_WH" else None,
        }

    def cursor(self):
        if self.transaction:
            return self.transaction
        cursor = engine.cursor()
        cursor.execute(f"SET TimeZone = '{self.parameters['TIMEZONE']}'")
        return cursor.execute(f"USE {quote(self.database, self.schema)}") if self.schema else cursor

    def finish(self, how: str) -> None:
        if self.transaction:
            self.transaction.execute(how)
        self.transaction = None

    def record(self, cursor, schema: exp.Schema) -> None:
        parts = [name_of(part) for part in schema.this.parts]
        path = [*[self.database, self.schema][: 3 - len(parts)], *parts]
        views = f"{quote(path[0])}.DQ_VIEWS.COLUMNS"
        if cursor.execute(f"FROM {views} WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?", path[1:]).fetchall():
            return
        key = [name_of(part) for key in schema.find_all(exp.PrimaryKey) for part in key.find_all(exp.Identifier)]
        for position, column in enumerate(schema.find_all(exp.ColumnDef), 1):
            name, type, sizes = name_of(column.this), TYPES[column.kind.this][0], sizes_of(column.kind)
            length = (sizes or [16777216])[0] if type in ("TEXT", "BINARY") else None
            digits = sizes if type == "NUMBER" else [None, None]
            fraction = (sizes or [9])[0] if type.startswith("TIME") else None
            nullable = "NO" if column.find(exp.NotNullColumnConstraint) else "YES"
            row = [*path, name, position, nullable, type, length, *digits, fraction, key.index(name) + 1 if name in key else None]
            cursor.execute(f"INSERT INTO {views} VALUES ({', '.join(exp.convert(cell).sql('duckdb') for cell in row)})")

    def execute(self, cursor, sql: str, describe_only: bool) -> Result:
        if len(sql.encode()) > 2**20:
            raise SqlError("The statement is longer than 1 MB.")
        if sql.startswith("ALTER SESSION SET "):
            for name, value in re.findall(r"(\w+) = '?([^',]*)", sql):
                if name not in DEFAULTS:
                    raise SqlError(f"SQL compilation error:\ninvalid parameter '{name}'")
                self.parameters[name] = value
            return Result()
        if keys := re.fullmatch(r'SHOW PRIMARY KEYS IN SCHEMA "(.+)"\."(.+)"', sql):
            listed = ", ".join(f"{column} AS {quote(name)}" for name, column in
                [("table_name", "TABLE_NAME"), ("column_name", "COLUMN_NAME"), ("key_sequence", "DQ_KEY")])
            return read(cursor, f"SELECT {listed} FROM {quote(keys[1])}.DQ_VIEWS.COLUMNS WHERE TABLE_SCHEMA = '{keys[2]}' AND DQ_KEY > 0")
        if sql.startswith(("DESCRIBE ", "EXPLAIN ")) and '"restricted_' in sql:
            raise SqlError("SQL access control error:\nInsufficient privileges", "003001")
        # Names say which columns have a mask, and which tables a row policy.
        if table := re.fullmatch(r'DESCRIBE TABLE "(.+)"\."(.+)"\."(.+)"', sql):
            listed = f"COLUMN_NAME AS {quote('name')}, if(COLUMN_NAME ILIKE 'masked_%', 'MASK', NULL) AS {quote('policy name')}"
            schema, name = (exp.convert(part).sql("duckdb") for part in table.groups()[1:])
            return read(cursor, f"SELECT {listed} FROM {quote(table[1])}.DQ_VIEWS.COLUMNS WHERE TABLE_SCHEMA = {schema} AND TABLE_NAME = {name}")
        # A role that only reads finds no row access policy here, but does in a plan.
        if ".POLICY_REFERENCES(" in sql:
            parse(sql)
            kind = next((kind for start, kind in POLICIES.items() if f'"{start}' in sql), "")
            is_found = bool(kind) and ("=> 'view'" in sql) == ('_view"' in sql)
            return read(cursor, f"SELECT '{kind}' AS POLICY_KIND, 'id' AS REF_COLUMN_NAME WHERE {is_found}")
        if sql.startswith("EXPLAIN USING TABULAR SELECT "):
            step = ("DynamicSecureView", '"T (+ RowAccessPolicy)"') if '"filtered_' in sql else ("TableScan", "T")
            if '"secure_view"' in sql:
                step = ("SecureView", "V")
            return read(cursor, "SELECT '%s' AS operation, '%s' AS objects" % step)
        if sql.startswith("SELECT CASE") and " FROM " not in sql and not describe_only:
            if sql not in constants:
                constants[sql] = read(cursor, translate(parse(sql), self.context))
            return constants[sql]
        statement = parse(sql)
        if isinstance(statement, exp.Create) and statement.kind == "DATABASE":
            name = name_of(statement.find(exp.Identifier))
            cursor.execute(f"ATTACH ':memory:' AS {quote(name)}; USE {quote(name)}; {VIEWS}")
            databases.add(name)
        elif isinstance(statement, exp.Use):
            self.database, self.schema = map(name_of, statement.this.parts)
        elif isinstance(statement, exp.Transaction):
            self.transaction = cursor.execute("BEGIN")
        elif isinstance(statement, (exp.Commit, exp.Rollback)):
            self.finish(sql)
        else:
            for table in statement.find_all(exp.Table):
                if table.catalog:
                    require_database(name_of(table.args["catalog"]))
            translated = translate(statement, self.context)
            if isinstance(statement, exp.Query):
                return read(cursor, translated, describe_only, int(self.parameters["ROWS_PER_RESULTSET"]))
            if isinstance(statement, (exp.Create, exp.Drop, exp.Alter)):
                self.finish("COMMIT")
            cursor.execute(translated)
            if isinstance(statement, exp.Create) and isinstance(statement.this, exp.Schema):
                self.record(cursor, statement.this)
            elif isinstance(statement, exp.Create) and statement.kind == "SCHEMA":
                self.schema = name_of(statement.this.parts[-1])
        return Result()
