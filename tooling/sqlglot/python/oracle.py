"""Oracle SQL before 23, with empty text as NULL, the limit of 4,000 bytes, and what large objects cannot do."""

import re

from sqlglot import exp
from sqlglot.dialects.oracle import Oracle
from sqlglot.tokens import TokenType

from translate import Base, Refused, call, cast, duck_type, named, sizes

#: By sqlglot's name: Oracle's, and DuckDB's.
TYPES = {
    "DECIMAL": ("NUMBER", "DECIMAL(38,10)"), "FLOAT": ("BINARY_FLOAT", "FLOAT"), "DOUBLE": ("BINARY_DOUBLE", "DOUBLE"),
    "VARCHAR": ("VARCHAR2", "VARCHAR"), "CHAR": ("CHAR", "VARCHAR"), "TEXT": ("CLOB", "VARCHAR"),
    "DATE": ("DATE", "TIMESTAMP"), "TIMESTAMP": ("TIMESTAMP({})", "TIMESTAMP"), "VARBINARY": ("BLOB", "BLOB"),
    "TIMESTAMPTZ": ("TIMESTAMP({}) WITH TIME ZONE", "TIMESTAMP"), "USERDEFINED": ("RAW", "BLOB"),
}
COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.In, exp.Between, exp.Group, exp.Distinct, exp.Ordered)
POSIX_BRACKET = re.compile(r"\\.|\[(\^?)(\]?[^\]]*)\]", re.S)


class AsWritten(Oracle):
    class Parser(Oracle.parser_class):
        FUNCTIONS = {}
        FUNCTION_PARSERS = {"CAST": Oracle.parser_class.FUNCTION_PARSERS["CAST"]}
        TYPE_LITERAL_PARSERS = {}

        def _parse_table_alias(self, alias_tokens=None):
            if self._curr and self._curr.token_type == TokenType.ALIAS and self._next.token_type != TokenType.L_PAREN:
                raise Refused("A table's alias takes no AS")
            return super()._parse_table_alias(alias_tokens)


def to_re2(pattern):
    """Between POSIX brackets, a backslash is itself."""
    def bracket(found):
        return found[0] if found[2] is None else "[{}{}]".format(found[1], re.sub(r"[\\\[\]]", r"\\\g<0>", found[2]))
    return POSIX_BRACKET.sub(bracket, pattern)


class Translator(Base):
    dialect = AsWritten
    same = {"COUNT", "SUM", "MIN", "MAX", "AVG", "ABS", "FLOOR", "CEIL", "COALESCE", "NULLIF", "LOWER", "UPPER", "MOD",
            "STDDEV_SAMP", "ROW_NUMBER", "DENSE_RANK", "APPROX_COUNT_DISTINCT", "LENGTH", "LEAST", "GREATEST"}

    def declaration(self, kind):
        size, scale = (sizes(kind) + [None, None])[:2]
        return TYPES[kind.this.name][0].format(size), size, scale or (size and 0)

    def is_large(self, node):
        if isinstance(node, exp.Column):
            source = self.source(node)
            return self.is_large(source) if source else self.columns.get(node.name, ("",))[0] in ("CLOB", "BLOB")
        if isinstance(node, (exp.Paren, exp.DPipe)):
            return any(map(self.is_large, node.iter_expressions()))
        if isinstance(node, exp.Case):
            return self.is_large(node.args["ifs"][0].args["true"])
        return named(node, "TO_CLOB") or named(node, "REPLACE", "SUBSTR", "COALESCE", "NVL") and self.is_large(node.expressions[0])

    def check(self, node):
        super().check(node)
        if isinstance(node, (exp.Limit, exp.Mod)):
            raise Refused(f"There is no {node.key} operator")
        if isinstance(node, exp.Select) and not node.args.get("from_"):
            raise Refused("ORA-00923: FROM keyword not found where expected")
        if isinstance(node, exp.Values) and (len(node.expressions) > 1 or not isinstance(node.parent, exp.Insert)):
            raise Refused("VALUES takes one row, in an INSERT")
        if isinstance(node, exp.In) and len(node.expressions) > 1000:
            raise Refused("ORA-01795: maximum number of expressions in a list is 1000")
        if node.is_string and len(node.name.encode()) > 4000:
            raise Refused("ORA-01704: string literal too long")
        if isinstance(node, COMPARISONS) or named(node, "COUNT", "MIN", "MAX", "STANDARD_HASH", "LENGTH4", "SUBSTR4", "APPROX_COUNT_DISTINCT"):
            if any(map(self.is_large, node.iter_expressions())):
                raise Refused("ORA-00932: inconsistent datatypes: expected - got CLOB")
        if named(node, "COALESCE") and len({bool(self.is_large(each)) for each in node.expressions}) > 1:
            raise Refused("ORA-00932: inconsistent datatypes: expected CLOB got CHAR")
        if isinstance(node, exp.DPipe) or named(node, "REPLACE"):
            node.meta["large"] = self.is_large(node)
        if isinstance(node, exp.Sub):
            node.meta["dates"] = isinstance(node.this, exp.Cast) and node.this.to.is_type("date")

    def stored_as(self, kind):
        size, scale = (sizes(kind) + [0, 0])[:2]
        return f"DECIMAL({size},{scale})" if kind.is_type("decimal") and size else TYPES[kind.this.name][1]

    def rewrite_call(self, node):
        first = node.expressions[0] if node.expressions else None
        if named(node, "REGEXP_LIKE"):
            if len(node.expressions[1].name.encode()) > 512:
                raise Refused("ORA-12733: regular expression too long")
            return call("regexp_matches", first, exp.Literal.string(to_re2(node.expressions[1].name)))
        if named(node, "SUBSTR") and isinstance(node.parent, exp.Dot):
            return call("v_lob_substr", *node.expressions)
        if named(node, "LENGTH") and isinstance(first, exp.Column) and self.columns.get(first.name, ("",))[0] == "BLOB":
            return call("octet_length", first)
        if named(node, "UNISTR"):
            units = re.sub(r"\\(\w{4})", lambda found: chr(int(found[1], 16)), first.name)
            return exp.Literal.string(units.encode("utf-16", "surrogatepass").decode("utf-16"))
        if named(node, "TO_CHAR") and len(node.expressions) == 2 and node.expressions[1].name == "TM9":
            return call("v_to_char", first)
        if named(node, "TO_CHAR") and len(node.expressions) == 2 and re.fullmatch(r"9\.9+EEEE", node.expressions[1].name):
            return call("printf", exp.Literal.string(f"% .{node.expressions[1].name.count('9') - 1}E"), first)
        if named(node, "SUM") and isinstance(first, exp.Column) and self.columns.get(first.name) == ("NUMBER", 38):
            return call("v_wide_sum", first)
        if named(node, "REPLACE") and node.meta["large"]:
            return node
        return super().rewrite(node)

    def rewrite(self, node):
        if isinstance(node, exp.Identifier) and not node.quoted:
            node.set("this", node.name.upper())
        elif isinstance(node, exp.Column) and node.name == "BINARY_DOUBLE_NAN":
            return cast(exp.Literal.string("NaN"), "DOUBLE")
        elif node.is_string and not node.name:
            return exp.Null()
        elif isinstance(node, exp.ColumnDef):
            node.set("kind", duck_type(self.stored_as(node.kind)))
        elif isinstance(node, exp.Cast):
            value = cast(node.this, self.stored_as(node.to))
            return call("v_whole_seconds", value) if node.to.is_type("date") else value
        elif isinstance(node, exp.Collate):
            return node.this
        elif isinstance(node, exp.Dot):
            return node.expression
        elif isinstance(node, exp.DPipe):
            joined = call("v_concat", node.this, node.expression)
            return joined if node.meta["large"] or isinstance(node.parent, exp.DPipe) else call("v_limited", joined)
        elif isinstance(node, exp.Sub) and node.meta["dates"]:
            return call("v_days_between", node.this, node.expression)
        elif isinstance(node, exp.Anonymous):
            return self.rewrite_call(node)
        return super().rewrite(node)
