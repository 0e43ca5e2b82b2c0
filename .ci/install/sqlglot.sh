# SQL Server and Oracle cannot be installed, so their SQL is parsed and translated instead.
[ -x "$DQ_ENGINES/sqlglot/bin/pip" ] || python3 -m venv "$DQ_ENGINES/sqlglot"
"$DQ_ENGINES/sqlglot/bin/pip" install -q --disable-pip-version-check -r tooling/sqlglot/requirements.txt
