# The importer's verdicts are compared with those of dbt itself.
[ -x "$DQ_ENGINES/dbt/bin/pip" ] || python3 -m venv "$DQ_ENGINES/dbt"
"$DQ_ENGINES/dbt/bin/pip" install -q --disable-pip-version-check -r packages/import-dbt/test/requirements.txt
