"""Runs a dq suite on a file as a dataframely schema, and prints the verdicts as JSON."""

import json
import sys

import dataframely as dy
import polars as pl
from suite import label, read_suite

RULES = {
    "row_count": lambda _, check: pl.len().is_between(check["min"], check["max"]),
    "unique": lambda column, _: column.n_unique() == pl.len(),
    "not_null": lambda column, _: column.is_not_null(),
    "between": lambda column, check: column.is_between(check["min"], check["max"]),
    "one_of": lambda column, check: column.is_in(check["values"]),
    "mean": lambda column, check: column.mean().is_between(check["min"], check["max"]),
    "length": lambda column, check: column.str.len_chars() <= check["max"],
    "matches": lambda column, check: column.str.contains(check["pattern"]),
}


def rule_of(check: dict):
    [name] = check.get("columns", ["*"])
    return dy.rule()(lambda _: RULES[check["type"]](pl.col(name), check))


def main() -> None:
    suite = read_suite(sys.argv[1])
    scan = pl.scan_parquet if suite.connection.endswith(".parquet") else pl.scan_csv
    columns = {name: dy.Any() for check in suite.checks for name in check.get("columns", [])}
    rules = {label(check).replace(":", "_"): rule_of(check) for check in suite.checks}
    schema = type("Table", (dy.Schema,), {**columns, **rules})
    _, failure = schema.filter(scan(suite.connection).select(list(columns)))
    failed = failure.counts()
    print(json.dumps({label(c): "fail" if label(c).replace(":", "_") in failed else "pass" for c in suite.checks}))


main()
