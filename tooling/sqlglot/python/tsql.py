"""T-SQL, with its blank padding and a default collation that ignores case."""

from sqlglot import exp
from sqlglot.dialects.tsql import TSQL
from sqlglot.tokens import TokenType

from translate import Base, Refused, call, cast, duck_type, named, sizes

TYPES = {
    "bit": "BOOLEAN", "tinyint": "UTINYINT", "float": "DOUBLE", "real": "FLOAT", "datetime2": "TIMESTAMP",
    "datetimeoffset": "TIMESTAMP", "uniqueidentifier": "UUID", "varbinary": "BLOB",
    "nvarchar": "VARCHAR", "nchar": "VARCHAR",
}
NAMES = {"DOUBLE": "float", "FLOAT": "real", "UTINYINT": "tinyint", "TIMESTAMPTZ": "datetimeoffset", "UUID": "uniqueidentifier"}
TEXT_FUNCTIONS = ("REPLACE", "RTRIM", "LOWER", "LEFT", "RIGHT", "NCHAR", "SUBSTRING", "MIN", "MAX", "COALESCE")
COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.In, exp.Between)


class AsWritten(TSQL):
    class Tokenizer(TSQL.Tokenizer):
        KEYWORDS = {**TSQL.Tokenizer.KEYWORDS, "FLOAT": TokenType.DOUBLE}

    class Parser(TSQL.parser_class):
        FUNCTIONS = {}
        FUNCTION_PARSERS = {name: TSQL.parser_class.FUNCTION_PARSERS[name] for name in ("CAST", "TRY_CAST", "CONVERT")}

        def _parse_limit(self, this=None, top=False, skip_limit_token=False):
            if self._match(TokenType.LIMIT):
                raise Refused("There is no LIMIT")
            return super()._parse_limit(this, top, skip_limit_token)


def name_of(kind):
    return NAMES.get(kind.this.name, kind.this.name.lower())


class Translator(Base):
    dialect = AsWritten
    same = {"SUM", "MIN", "MAX", "AVG", "ABS", "FLOOR", "ROUND", "COALESCE", "NULLIF", "LOWER", "UPPER", "REPLACE",
            "RTRIM", "LTRIM", "LEFT", "RIGHT", "SUBSTRING", "UNICODE", "COUNT", "ROW_NUMBER", "DENSE_RANK", "APPROX_COUNT_DISTINCT"}

    def declaration(self, kind):
        size, scale = (sizes(kind) + [None, None])[:2]
        return name_of(kind), size, scale

    def is_text(self, node):
        if isinstance(node, (exp.National, exp.Collate)) or node.is_string:
            return True
        if isinstance(node, (exp.Cast, exp.Convert)):
            return name_of(node.to if isinstance(node, exp.Cast) else node.this).endswith("char")
        if isinstance(node, (exp.Paren, exp.Add)):
            return self.is_text(node.this)
        if isinstance(node, exp.Case):
            return self.is_text(node.args["ifs"][0].args["true"])
        if isinstance(node, exp.Column):
            source = self.source(node)
            return self.is_text(source) if source else self.columns.get(node.name, ("",))[0].endswith("char")
        return named(node, "NCHAR") or named(node, *TEXT_FUNCTIONS) and self.is_text(node.expressions[0])

    def check(self, node):
        super().check(node)
        if isinstance(node, exp.DPipe):
            raise Refused("There is no ||")
        if isinstance(node, exp.Subquery) and isinstance(node.parent, (exp.From, exp.Join)):
            inner = node.unnest()
            if not node.alias or inner.args.get("with_") or (inner.args.get("order") and not inner.args.get("limit")):
                raise Refused("A derived table needs a name, and takes neither WITH nor ORDER BY")
            if not node.alias_column_names and not all(each.alias_or_name and not isinstance(each, (exp.Literal, exp.Func)) for each in inner.selects):
                raise Refused("A derived table's columns need names")
        if isinstance(node, (exp.Add, *COMPARISONS)):
            node.meta["text"] = self.is_text(node.this)
        if isinstance(node, (exp.Group, exp.Distinct)):
            # Padding changes nothing for a column that another key looks into.
            inner = {each.name for key in node.expressions for each in key.find_all(exp.Column) if each is not key}
            for key in filter(self.is_text, node.expressions):
                if not isinstance(key, exp.Column) or key.name not in inner:
                    (self.source(key) or key).meta["padded"] = True
        if isinstance(node, exp.Cast):
            node.meta["from"] = name_of(node.this.to) if isinstance(node.this, exp.Cast) else None
            node.meta["utf8"] = isinstance(node.this, exp.Collate) and node.this.expression.name.endswith("_UTF8")
            node.meta["digest"] = named(node.this, "SUBSTRING") and named(node.this.expressions[0], "HASHBYTES")

    def stored_as(self, kind):
        name = name_of(kind)
        return "DECIMAL({},{})".format(*sizes(kind)) if name == "decimal" else TYPES.get(name, name)

    def rewrite_cast(self, node):
        name, value = name_of(node.to), node.this
        if node.meta["digest"]:
            return call("v_bytes_to_bigint", *value.expressions)
        if name == "varchar":
            if node.meta["from"] == "time":
                return call("v_time_text", value)
            return value if node.meta["utf8"] else call("v_varchar", value)
        return cast(value, "HUGEINT" if sizes(node.to) == [38, 0] else self.stored_as(node.to))

    def convert(self, node):
        if isinstance(node, exp.ColumnDef):
            collation = " COLLATE NOCASE" if name_of(node.kind).endswith("char") else ""
            node.set("kind", duck_type(self.stored_as(node.kind) + collation))
        elif isinstance(node, exp.TryCast):
            return exp.TryCast(this=node.this, to=duck_type(self.stored_as(node.to)))
        elif isinstance(node, exp.Cast):
            return self.rewrite_cast(node)
        elif isinstance(node, exp.Convert):
            return call(f"v_{name_of(node.this)}_{node.args['style'].name}", node.expression)
        elif isinstance(node, exp.Collate):
            exact = "_BIN2" in node.expression.name
            return exp.Paren(this=exp.Collate(this=node.this, expression=exp.to_identifier("binary", True))) if exact else node.this
        elif isinstance(node, exp.Ordered) and isinstance(node.parent, exp.PrimaryKey):
            return node.this
        elif isinstance(node, exp.Table) and node.db == "dbo":
            node.set("db", None)
        elif isinstance(node, exp.National):
            return exp.Literal.string(node.name)
        elif isinstance(node, exp.Add) and node.meta["text"]:
            return exp.DPipe(this=node.this, expression=node.expression)
        elif isinstance(node, exp.Div):
            return exp.IntDiv(this=node.this, expression=node.expression)
        elif isinstance(node, COMPARISONS) and node.meta["text"]:
            for side in list(node.iter_expressions()):
                side.replace(call("rtrim", side.copy()))
        elif named(node, "COUNT_BIG"):
            return call("count", *node.expressions)
        elif named(node, "DATEDIFF_BIG"):
            return call(f"v_datediff_{node.expressions[0].name}", *node.expressions[1:])
        return super().rewrite(node)

    def rewrite(self, node):
        new = self.convert(node)
        return call("rtrim", new) if node.meta.get("padded") else new
