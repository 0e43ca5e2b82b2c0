"""Runs a dq suite as a Soda contract, and prints the verdicts as JSON."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

from soda_core.contracts import verify_contract_locally
from suite import EMAIL, NOT_BLANK, Suite, label, read_suite


def bounds(check: dict) -> dict:
    if check["min"] == check["max"]:
        return {"must_be": check["min"]}
    return {"must_be_between": {"greater_than_or_equal": check["min"], "less_than_or_equal": check["max"]}}


def pattern(key: str, regex: str) -> tuple[str, dict]:
    return "invalid", {key: {"name": "pattern", "regex": regex}}


def aggregate(function: str):
    return lambda check: ("aggregate", {"function": function, "threshold": bounds(check)})


def metric(check: dict, key: str, template: str) -> tuple[str, dict]:
    return "metric", {key: template.format(*check["columns"], **check), "threshold": bounds(check)}


def beyond(operator: str):
    return lambda check: ("failed_rows", {"expression": f"{check['columns'][0]} {operator} {check['value']}"})


# As queries of their own, these leave Soda's shared scan free to use every core.
PERCENTILE = "SELECT percentile_cont({percentile}) WITHIN GROUP (ORDER BY CAST({0} AS float8)) FROM orders"
DISTINCT = "SELECT count(*) FROM (SELECT DISTINCT {0} FROM orders WHERE {0} IS NOT NULL) AS found"
TABLE_CHECKS = {"row_count", "schema", "freshness", "failed_rows", "metric"}

TRANSLATIONS = {
    "row_count": lambda check: ("row_count", {"threshold": bounds(check)}),
    "unique": lambda check: ("duplicate", {}),
    "not_null": lambda check: ("missing", {}),
    "between": lambda check: ("invalid", {"valid_min": check["min"], "valid_max": check["max"]}),
    "one_of": lambda check: ("invalid", {"valid_values": check["values"]}),
    "mean": aggregate("avg"),
    "min": aggregate("min"),
    "max": aggregate("max"),
    "sum": aggregate("sum"),
    "length": lambda check: ("invalid", {"valid_max_length": check["max"]}),
    "matches": lambda check: pattern("valid_format", check["pattern"]),
    "not_matches": lambda check: pattern("invalid_format", check["pattern"]),
    "format": lambda check: pattern("valid_format", EMAIL),
    "not_blank": lambda check: pattern("valid_format", NOT_BLANK),
    "none_of": lambda check: ("invalid", {"invalid_values": check["values"]}),
    "not": lambda check: ("invalid", {"invalid_values": [check["value"]]}),
    "gt": beyond("<="),
    "lt": beyond(">="),
    "gte": lambda check: ("invalid", {"valid_min": check["value"]}),
    "lte": lambda check: ("invalid", {"valid_max": check["value"]}),
    "unique_together": lambda check: ("duplicate", {}),
    "has_columns": lambda check: ("schema", {"allow_extra_columns": True, "allow_other_column_order": True}),
    "freshness": lambda check: (
        "freshness",
        {"column": check["columns"][0], "threshold": {"unit": "hour", "must_be_less_than": check["max_age"] // 3600}},
    ),
    "stddev": lambda check: metric(check, "expression", "stddev_samp(CAST({0} AS float8))"),
    "median": lambda check: metric({**check, "percentile": 0.5}, "query", PERCENTILE),
    "percentile": lambda check: metric(check, "query", PERCENTILE),
    "distinct_count": lambda check: metric(check, "query", DISTINCT),
    "expression": lambda check: ("failed_rows", {"expression": f"NOT ({check['sql']})"}),
    "sql": lambda check: ("failed_rows", {"query": check["sql"].replace("{{table_fullname}}", "orders")}),
    "references": lambda check: (
        "invalid",
        {"valid_reference_data": {"dataset": check["dataset"], "column": check["target_columns"][0]}},
    ),
}


def write_json(name: str, value: dict) -> str:
    Path(name).write_text(json.dumps(value), encoding="utf-8")
    return name


def listed(checks: list[dict]) -> dict:
    """Soda refuses an empty list."""
    return {"checks": checks} if checks else {}


def write_contract(suite: Suite, dataset: str) -> str:
    by_column: dict[str | None, list[dict]] = {}
    for check in suite.checks:
        kind, options = TRANSLATIONS[check["type"]]({**check, "dataset": dataset})
        [column] = check.get("columns", [None])
        by_column.setdefault(column, [])
        entry = {kind: {**options, "name": label(check), "qualifier": label(check).replace(":", "_")}}
        by_column.setdefault(None if kind in TABLE_CHECKS else column, []).append(entry)
    table_checks = by_column.pop(None, [])
    columns = [{"name": name, **listed(checks)} for name, checks in by_column.items()]
    return write_json("contract.yml", {"dataset": dataset, "columns": columns, **listed(table_checks)})


def verify_file(suite: Suite):
    import duckdb
    from soda_duckdb import DuckDBDataSource

    # Given the file's path, Soda would first copy all of it into memory. A view spares it that.
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    read = connection.read_parquet if suite.connection.endswith(".parquet") else connection.read_csv
    read(suite.connection).create_view(suite.table)
    return verify_contract_locally(
        data_sources=[DuckDBDataSource.from_existing_cursor(connection, "data")],
        contract_file_path=write_contract(suite, f"data/main/{suite.table}"),
    )


def verify_postgres(suite: Suite):
    url = urlsplit(suite.connection)
    database = url.path[1:]
    connection = {
        "host": url.hostname,
        "port": url.port or 5432,
        "user": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "database": database,
    }
    return verify_contract_locally(
        data_source_file_path=write_json("source.yml", {"type": "postgres", "name": "data", "connection": connection}),
        contract_file_path=write_contract(suite, f"data/{database}/public/{suite.table}"),
    )


def main() -> None:
    suite = read_suite(sys.argv[1])
    session = verify_postgres(suite) if "://" in suite.connection else verify_file(suite)
    if session.has_errors:
        sys.exit(session.get_errors_str())
    verdicts = {"PASSED": "pass", "FAILED": "fail"}
    [contract] = session.contract_verification_results
    print(json.dumps({each.check.name: verdicts.get(each.outcome.name, "error") for each in contract.check_results}))


main()
