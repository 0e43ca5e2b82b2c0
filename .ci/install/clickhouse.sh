# ClickHouse's engine, as its makers embed it in chDB. It also runs alone: bash .ci/install/clickhouse.sh
clickhouse="${DQ_ENGINES:-/opt/dq-engines}/clickhouse"
if ! "$clickhouse/bin/python" -B -c 'import chdb' 2>/dev/null; then
  /usr/bin/python3 -m venv "$clickhouse"
  # Its dependencies serve only data frames.
  "$clickhouse/bin/pip" install -q --disable-pip-version-check --no-deps chdb-core==26.12.0
fi
