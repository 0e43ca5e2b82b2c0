"""Runs a dq suite with Great Expectations, and prints the verdicts as JSON."""

import json
import sys
from datetime import datetime, timedelta

import great_expectations as gx
import great_expectations.expectations as gxe
from great_expectations.data_context.types.base import ProgressBarsConfig
from suite import EMAIL, NOT_BLANK, Suite, label, read_suite

EXPECTATIONS = {
    "row_count": gxe.ExpectTableRowCountToBeBetween,
    "unique": gxe.ExpectColumnValuesToBeUnique,
    "not_null": gxe.ExpectColumnValuesToNotBeNull,
    "between": gxe.ExpectColumnValuesToBeBetween,
    "one_of": gxe.ExpectColumnValuesToBeInSet,
    "mean": gxe.ExpectColumnMeanToBeBetween,
    "length": gxe.ExpectColumnValueLengthsToBeBetween,
    "matches": gxe.ExpectColumnValuesToMatchRegex,
    "not_matches": gxe.ExpectColumnValuesToNotMatchRegex,
    "none_of": gxe.ExpectColumnValuesToNotBeInSet,
    "has_columns": gxe.ExpectColumnToExist,
    "unique_together": gxe.ExpectColumnValuesToBeUnique,
    "min": gxe.ExpectColumnMinToBeBetween,
    "max": gxe.ExpectColumnMaxToBeBetween,
    "sum": gxe.ExpectColumnSumToBeBetween,
    "stddev": gxe.ExpectColumnStdevToBeBetween,
    "median": gxe.ExpectColumnMedianToBeBetween,
    "distinct_count": gxe.ExpectColumnUniqueValueCountToBeBetween,
}


def unexpected(query: str) -> tuple:
    return gxe.UnexpectedRowsExpectation, {"unexpected_rows_query": query}


# The checks whose options are not just renamed.
RESHAPED = {
    "format": lambda check: (gxe.ExpectColumnValuesToMatchRegex, {"regex": EMAIL}),
    "not_blank": lambda check: (gxe.ExpectColumnValuesToMatchRegex, {"regex": NOT_BLANK}),
    "not": lambda check: (gxe.ExpectColumnValuesToNotBeInSet, {"value_set": [check["value"]]}),
    "gt": lambda check: (gxe.ExpectColumnValuesToBeBetween, {"min_value": check["value"], "strict_min": True}),
    "gte": lambda check: (gxe.ExpectColumnValuesToBeBetween, {"min_value": check["value"]}),
    "lt": lambda check: (gxe.ExpectColumnValuesToBeBetween, {"max_value": check["value"], "strict_max": True}),
    "lte": lambda check: (gxe.ExpectColumnValuesToBeBetween, {"max_value": check["value"]}),
    "freshness": lambda check: (
        gxe.ExpectColumnMaxToBeBetween,
        {"min_value": datetime.now() - timedelta(seconds=check["max_age"])},
    ),
    "percentile": lambda check: (
        gxe.ExpectColumnQuantileValuesToBeBetween,
        {"quantile_ranges": {"quantiles": [check["percentile"]], "value_ranges": [[check["min"], check["max"]]]}},
    ),
    "expression": lambda check: unexpected(f"SELECT id FROM {{batch}} WHERE NOT ({check['sql']})"),
    "sql": lambda check: unexpected(check["sql"].replace("{{table_fullname}}", "{batch}")),
    "references": lambda check: unexpected(
        "SELECT id FROM orders AS child WHERE NOT EXISTS (SELECT 1 FROM orders AS parent"
        f" WHERE parent.{check['target_columns'][0]} = child.{check['columns'][0]})"
    ),
}
ARGUMENTS = {"min": "min_value", "max": "max_value", "values": "value_set", "pattern": "regex"}


def translate(check: dict):
    if check["type"] in RESHAPED:
        expectation, arguments = RESHAPED[check["type"]](check)
    else:
        expectation = EXPECTATIONS[check["type"]]
        arguments = {theirs: check[ours] for ours, theirs in ARGUMENTS.items() if ours in check}
    if "column" in expectation.__fields__:
        [arguments["column"]] = check["columns"]
    return expectation(**arguments, meta={"label": label(check)})


def file_batch(context, suite: Suite):
    import pyarrow as pa
    import pyarrow.csv as csv
    import pyarrow.parquet as pq

    # pandas would hold each decimal and date as a Python object, which is far slower.
    if suite.connection.endswith(".csv"):
        table = csv.read_csv(suite.connection, convert_options=csv.ConvertOptions(strings_can_be_null=True))
    else:
        table = pq.read_table(suite.connection)
    fields = [field.with_type(pa.float64()) if pa.types.is_decimal(field.type) else field for field in table.schema]
    frame = table.cast(pa.schema(fields)).to_pandas(date_as_object=False)
    asset = context.data_sources.add_pandas("data").add_dataframe_asset(suite.table)
    return asset.add_batch_definition_whole_dataframe("all").get_batch({"dataframe": frame})


def postgres_batch(context, suite: Suite):
    url = "postgresql+psycopg2://" + suite.connection.split("://", 1)[1]
    source = context.data_sources.add_postgres("data", connection_string=url)
    asset = source.add_table_asset(suite.table, table_name=suite.table)
    return asset.add_batch_definition_whole_table("all").get_batch()


def main() -> None:
    suite = read_suite(sys.argv[1])
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    batch = (postgres_batch if "://" in suite.connection else file_batch)(context, suite)
    expectations = gx.ExpectationSuite("suite", expectations=[translate(check) for check in suite.checks])
    # Every richer format also fetches failing values, with a query for each expectation.
    results = batch.validate(expectations, result_format="BOOLEAN_ONLY").results

    def verdict(result) -> str:
        # exception_info is keyed by metric when one of them raised.
        if result.exception_info.get("raised_exception", True):
            print(result.exception_info, file=sys.stderr)
            return "error"
        return "pass" if result.success else "fail"

    print(json.dumps({result.expectation_config.meta["label"]: verdict(result) for result in results}))


main()
