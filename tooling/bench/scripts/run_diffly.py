"""Compares two CSV or Parquet files with diffly, and prints the counts as JSON. With no key, it tells only equality."""

import json
import sys

import polars as pl
from diffly import compare_frames

source, target, *key = sys.argv[1:]
read = pl.read_parquet if source.endswith(".parquet") else pl.read_csv
comparison = compare_frames(read(source), read(target), primary_key=key or None, abs_tol=0, rel_tol=0)
if key:
    counts = {
        "sourceRows": comparison.num_rows_left(),
        "changed": comparison.num_rows_joined_unequal(),
        "onlySource": comparison.num_rows_left_only(),
        "onlyTarget": comparison.num_rows_right_only(),
    }
    print(json.dumps(counts))
else:
    print(json.dumps({"equal": comparison.equal()}))
