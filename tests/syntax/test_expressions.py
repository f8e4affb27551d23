"""Expressions and statements parse to the trees that Nextflow's grammar gives them."""

from decimal import Decimal

import pytest

from teachflow.diagnostics import CompileError, Source, Unsupported
from teachflow.syntax import nodes as n
from teachflow.syntax import parse_expression, parse_statements, parse_template, tokens


def expression(text):
    return parse_expression(Source("cell", text))


def shape(node):
    """The tree as compact text, with every grouping made explicit."""
    match node:
        case tuple():
            return " ".join(map(shape, node))
        case n.Name():
            return node.name
        case n.Literal():
            return repr(node.value)
        case n.Binary():
            return f"({shape(node.left)} {node.op} {shape(node.right)})"
        case n.Call():
            receiver = shape(node.receiver) + node.dot if node.receiver else ""
            return f"{receiver}{node.name}<{shape(node.args + node.named)}>"
        case n.Property():
            return shape(node.receiver) + node.dot + node.name
        case n.ExprStmt():
            return shape(node.expr)
        case n.Node():
            fields = (value for name, value in vars(node).items() if name != "span" and value)
            return f"{type(node).__name__}[{shape(tuple(fields))}]"
    return str(node)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a + b * c - d", "((a + (b * c)) - d)"),
        ("-a ** b ** c", "Unary[- ((a ** b) ** c)]"),
        ("!a.b && c || d", "((Unary[! a.b] && c) || d)"),
        ("a | b & c | d", "((a | (b & c)) | d)"),
        ("a == b =~ c", "((a == b) =~ c)"),
        ("x !in 1..<n + 1", "(x !in (1 ..< (n + 1)))"),
        ("!inside", "Unary[! inside]"),
        ("a >> b >>> c > d", "(((a >> b) >>> c) > d)"),
        ("a ? b : c ?: d", "Ternary[a b (c ?: d)]"),
        ("a instanceof List ? b : c", "Ternary[TypeOp[instanceof a TypeRef[List]] b c]"),
        ("a as Set<List<Path>>?", "TypeOp[as a TypeRef[Set TypeRef[List TypeRef[Path]] True]]"),
        ("a / b / c", "((a / b) / c)"),
        ("2.GB * 1.5.h", "(2.GB * Decimal('1.5').h)"),
        ("a?.b*.c()[0, 1]", "Index[a?.b*.c<> 0 1]"),
        ("a\n  // why\n  .b()\n  | c", "(a.b<> | c)"),
        ("f(1, by: 2,) { x -> x }", "f<1 ClosureExpr[Param[x] x] Entry['by' 2]>"),
        ("(a.b)(1)", "a.b.call<1>"),
        ("[a: 1, (b): 2, 3: 4, in: 5]", "MapExpr[Entry['a' 1] Entry[b 2] Entry[3 4] Entry['in' 5]]"),
        ("[a ? b : c, [:], []]", "ListExpr[Ternary[a b c] MapExpr[] ListExpr[]]"),
        ("new java.io.File(a).name", "New[TypeRef[java.io.File] a].name"),
        ('"$a.b. ${f("$c")}!"', "Interpolation[a.b .  f<Interpolation[c]> !]"),
        ("a.m { x: y: 1 }", "a.m<ClosureExpr[Labelled[x Labelled[y 1]]]>"),
    ],
)
def test_expression(text, expected):
    assert shape(expression(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("println a, b", "println<a b>"),
        ("log.info 'a'", "log.info<'a'>"),
        ("path('a'), emit: b", "path<'a' Entry['emit' b]>"),
        ("dir { a }, mode: 'b'", "dir<ClosureExpr[a] Entry['mode' 'b']>"),
        ("ext [a: 1]", "ext<MapExpr[Entry['a' 1]]>"),
        ("println [1]", "Index[println 1]"),
        ("a\n+ b", "a Unary[+ b]"),
        ("a\n* b", "(a * b)"),
        ("def (a, b: Path) = c", "Declare[Param[a] Param[b TypeRef[Path]] c]"),
        ("List<String> a = b", "Declare[Param[a] b]"),
        ("(a, b) = c; a.b[0] += 1", "Assign[a b = c] Assign[Index[a.b 0] += 1]"),
        ("if (a) b\nelse if (c) { d } else return", "If[a b If[c d Return[]]]"),
        ("try { a }\ncatch (e: A | B) { throw e }", "Try[a Catch[e TypeRef[A] TypeRef[B] Throw[e]]]"),
        ("try { a } catch (A e) { }", "Try[a Catch[e TypeRef[A]]]"),
        ("assert a : 'b'", "Assert[a 'b']"),
    ],
)
def test_statements(text, expected):
    assert shape(parse_statements(Source("cell", text))) == expected


@pytest.mark.parametrize(
    ("text", "value", "suffix"),
    [
        ("1_000", 1000, ""),
        ("0xFF", 255, ""),
        ("0b101L", 5, "l"),
        ("017", 15, ""),
        ("2.50", Decimal("2.50"), ""),
        ("1e3d", Decimal("1e3"), "d"),
        ("0x1p2", Decimal(4), "d"),
        (r"'a\t\$\101\u00e9\\n'", "a\t$Aé\\n", ""),
        (r"'\uD83E\uDDEC'", "🧬", ""),
        ("'''a\r\nb\\\nc''''", "a\nbc'", ""),
        ('""""a""""', '"a"', ""),
        (r"/\d+\/x$/", r"\d+/x$", ""),
        ('""', "", ""),
    ],
)
def test_literal(text, value, suffix):
    literal = expression(text)
    assert (repr(literal.value), literal.suffix) == (repr(value), suffix)


def test_a_closure_without_an_arrow_has_no_parameter_list():
    assert expression("{ a.m { b -> b } }").params is None
    assert expression("{ -> 1 }").params == ()


def test_a_span_covers_the_parentheses_inside_it():
    product = expression("(a + b) * c\n")
    assert (product.span.text, product.left.span.text) == ("(a + b) * c", "a + b")


@pytest.mark.parametrize(
    ("text", "kept", "dropped"),
    [
        ('"print $2, x"', "print , x", ["$2"]),
        ('"""n=$(wc)"""', "n=wc)", ["$("]),
        (r'"a\d+"', "a+", [r"\d"]),
        ('"a\nb"', "ab", ["\n"]),
    ],
)
def test_what_a_double_quoted_string_cannot_hold_is_dropped(text, kept, dropped):
    string = expression(text)
    assert ("".join(string.parts), [span.text for span in string.dropped]) == (kept, dropped)


def test_groovy_allows_freer_line_breaks():
    source = Source("a.nf.test", "check(a\n + b, default:\n c /* why */ + d)\nassert a, 'b'")
    assert (
        shape(parse_statements(source, groovy=True))
        == "check<(a + b) Entry['default' (c + d)]> Assert[a 'b']"
    )
    with pytest.raises(CompileError):
        parse_statements(source)


@pytest.mark.parametrize("text", ["import a.B", "for (a in b) { }"])
def test_groovy_that_cannot_run_is_refused_and_not_called_a_mistake(text):
    with pytest.raises(Unsupported):
        parse_statements(Source("a.nf.test", text), groovy=True)


def test_a_template_is_a_string_without_quotes():
    template = parse_template(Source("t.sh", 'echo "$a.b" \\$HOME ${f { 1 }}\n'))
    assert shape(template.parts) == 'echo " a.b " $HOME  f<ClosureExpr[1]> \n'


def test_a_shell_template_leaves_dollars_and_backslashes_alone():
    template = parse_template(Source("t.sh", "echo $1 ${x} \\n !a !{b}"), "!")
    assert shape(template.parts) == "echo $1 ${x} \\n !a  b"


@pytest.mark.parametrize(("text", "code"), [("echo $1", "bad-escape"), ("echo ${a", "unclosed")])
def test_a_broken_template_says_why(text, code):
    with pytest.raises(CompileError) as raised:
        parse_template(Source("t.sh", text))
    assert raised.value.diagnostic.code == code


def test_tokens_keep_comments_and_go_on_after_an_error():
    found = tokens(Source("cell", "a 'b\nc. // d"))
    assert [token.kind for token in found] == ["name", "error", "newline", "name", ".", "comment", "end"]
    assert found[-2].text == "// d"
