"""How much more CPU time ten times the input takes, for every operator and method, and for everyday idioms.

The cases are generated from the operators' examples and the methods' signatures, so a new one is swept too.
"""

import gc
import shutil
import tempfile
import time
from contextlib import contextmanager
from copy import copy
from functools import cache, partial
from itertools import cycle, product
from pathlib import Path
from statistics import median

from benchmark.instructions import count_in_child, counted
from support.running import run_script, write_files

from teachflow import values as v
from teachflow.dataflow.registry import all_operators
from teachflow.diagnostics import ScriptError
from teachflow.support.wording import listed
from teachflow.values.library import tables_for
from teachflow.values.model import patterns
from teachflow.values.ops.dispatch import table_kind

ALLOWED = 12
SIZE = 1000
# Hash tables grow in steps of up to four times, so one size alone may lie just past a step.
CAREFUL_SIZES = (600, 1000, 1600)
LEAST_TIME_S = 50e-6  # anything quicker is noise
ENOUGH_TIME_S = 0.5  # noise is too small a part of this to need more turns
# Their results grow faster than their input.
NOT_LINEAR = {"combinations", "eachCombination", "permutations", "subsequences", "multiply", "repeat"}

# The items of an operator's example, many times over, and each time with other keys.
COPIES = """
def varied(item, n) {
    item instanceof List && item ? [varied(item[0], n)] + item.drop(1)
        : item instanceof Integer ? item + 100 * n
        : item instanceof String && item ==~ /[a-z]+/ ? item + n : item
}
def copies(source) {
    source.toList().flatMap { items -> (1..SIZE).collectMany { n -> items.collect { varied(it, n) } } }
}
"""
EACH_ITEM = """
def table = (1..SIZE * 3).collectEntries { n -> ['s' + n, n] }
def list = (1..SIZE * 3).toList()
channel.of(1..SIZE * 3).map { n -> def id = 's' + n; %s }"""
IDIOMS = {
    "`keySet()` for each item": EACH_ITEM % ("id in table.keySet() && table.keySet().size()"),
    "a look-up for each item": EACH_ITEM % ("table.containsKey(id) ? table[id] + list[n - 1] : 0"),
    "`first` and `any` for each item": EACH_ITEM
    % ("list.first() + list.take(2).size() + (list.any { it } ? 1 : 0)"),
    "a shared map in each item": EACH_ITEM % ("[id, table]") + ".filter { it[0] }.toList()",
    "a shared map changed by each item": EACH_ITEM % ("table[id] = 0; list << n; n"),
    "`combine` with a long list": "channel.of(1..SIZE).combine(channel.value([1..SIZE]))",
    "`files(glob)` for each row": 'channel.of(1..SIZE).map { n -> files("reads/s${n}_{1,2}.fq") }',
    "`fromPath`": "channel.fromPath('reads/*.fq')",
    "`fromFilePairs`": "channel.fromFilePairs('reads/*_{1,2}.fq')",
    "`sum` of lists": "(1..SIZE * 5).collect { n -> [n, n] }.sum()",
    "`sum` of maps": "(1..SIZE * 5).collect { n -> [(n): n] }.sum()",
    "`sum` of strings": '(1..SIZE * 5).collect { n -> "line ${n}" }.sum()',
    "`inject` with `+` on a list": "(1..SIZE * 5).inject([]) { all, n -> all + [n] }",
    "`inject` with `+` on a map": "(1..SIZE * 5).inject([:]) { all, n -> all + [(n): n] }",
    "`+=` on a list": "def all = []\n(1..SIZE * 5).each { n -> all += n }",
    "`+=` on a map": "def all = [:]\n(1..SIZE * 5).each { n -> all += [(n): n] }",
    "`+=` on a string": 'def all = ""\n(1..SIZE * 5).each { n -> all += "line ${n}" }',
    "`<<` on a list": "def all = []\n(1..SIZE * 5).each { n -> all << n }",
    "a string's characters by index": "def s = 'ACGT' * SIZE\n(0..<s.size()).count { s[it] == 'G' }",
}


def cpu_time(actions):
    """Of one action. Results are kept, so that ten small ones need as much fresh memory as a large one."""
    started = time.process_time()
    results = [action() for action in actions]
    return max((time.process_time() - started) / len(results), LEAST_TIME_S)


def ratio(prepare, small_inputs, sizes=(SIZE,), repeats=1):
    """`prepare(size)` gives an action. Small and large take turns. The least counts, as noise only adds."""
    gc.collect(0)
    if cpu_time([prepare(SIZE)]) > 1:  # or a quadratic case would take minutes
        sizes = [size // 10 for size in sizes]
    small = large = 0
    for size in sizes:
        turns = []
        while len(turns) < repeats and sum(time for _, time in turns) < ENOUGH_TIME_S:
            small_ones = [prepare(size) for _ in range(small_inputs)]
            turns.append((cpu_time(small_ones), cpu_time([prepare(size * 10)])))
        small += min(time for time, _ in turns)
        large += min(time for _, time in turns)
    return large / small


def script_case(folder, text, files=None):
    def prepare(size):
        def action():
            if error := run_script(text.replace("SIZE", str(size)), folder / str(size)).error:
                raise error

        write_files(folder / str(size), files or {})
        return action

    return prepare


def operator_cases(folder):
    for operator in all_operators():
        example = operator.example
        grown = [f"copies({source})" for source in example.inputs]
        if operator.name == "combine":  # every pair, so only one side grows
            grown[1:] = example.inputs[1:]
        body = example._replace(inputs=grown).script
        yield f"`{operator.name}`", script_case(folder, f"{COPIES}workflow {{\n{body}\n}}", example.files)


def idiom_cases(folder):
    def shared_map(size):
        table = {f"s{n}": n for n in range(size)}
        return lambda: list(map(partial(v.to_python, memo={}), [[n, table] for n in range(size)]))

    @cache
    def write_reads(size):
        write_files(folder / str(size), {f"reads/s{n}_{side}.fq": "" for n in range(size) for side in (1, 2)})

    def with_reads(prepare, size):
        write_reads(size)
        return prepare(size)

    for name, body in IDIOMS.items():
        prepare = script_case(folder, f"workflow {{\n{body}\n}}")
        yield name, partial(with_reads, prepare) if "reads/" in body else prepare
    yield "a shared map read from Python", shared_map


RECEIVERS = {
    "numbers": lambda size: [n * 7919 % size for n in range(size)],
    "words": lambda size: [f"w{n * 7919 % size}" for n in range(size)],
    "tuples": lambda size: [[f"w{n}", n] for n in range(size)],
    "a range": lambda size: v.make_range(1, size),
    "a set": lambda size: v.ValueSet(range(size)),
    "a map": lambda size: {f"w{n}": n for n in range(size)},
    "text": lambda size: "".join(f"  a {n},b\n" for n in range(size)),
    "a matcher": lambda size: v.Matcher(v.Pattern("a"), "a b " * size),
}
CLOSURES = [v.Closure(lambda *args: args[0], 1), v.Closure(lambda *args: [args[0], 1], 1)]


def argument_choices(accepted, receiver):
    """Ways to make an argument of a given size. A collection grows with the receiver."""
    fixed = [lambda _, value=value: value for value in (3, "a", True, *CLOSURES) if accepted[type(value)]]
    growing = [
        each for each in (receiver, RECEIVERS["numbers"], RECEIVERS["a map"]) if accepted[type(each(1))]
    ]
    return fixed[:1] + [each for each in growing if not isinstance(each(1), str)][:1] + fixed[1:]


@cache
def ten_of(make, size):
    """Ten small inputs fill the processor's caches as one large input does."""
    return cycle([make(size) for _ in range(10 if size in CAREFUL_SIZES else 1)])


def fresh(make, size):
    """A copy, since a method may change it."""
    value = next(ten_of(make, size))
    if type(value) is v.Matcher:
        return v.Matcher(value.pattern, value.text)
    return (
        value.similar(value)
        if type(value) is v.ValueSet
        else copy(value)
        if type(value) in (list, dict)
        else value
    )


def method_case(receiver, name, arguments):
    def prepare(size):
        args = [fresh(each, size) if each in RECEIVERS.values() else each(size) for each in arguments]
        return partial(v.call_method, fresh(receiver, size), name, args)

    return prepare


def method_cases():
    """Each overload, with the first arguments that it accepts, and with those that grow."""
    for label, receiver in RECEIVERS.items():
        tables = tables_for(table_kind(receiver(1)))
        for member in (each for table in tables for named in table.members.values() for each in named):
            if member.name in NOT_LINEAR or member.name == "execute":
                continue
            parameters = next(filter(None, map(member.parameters, (3, 2, 1))), [])
            choices = product(*(argument_choices(accepted, receiver) for accepted in parameters))
            working = (
                case
                for case in (method_case(receiver, member.name, each) for each in choices)
                if _works(case)
            )
            for case, _ in zip(working, range(2), strict=False):
                yield f"`{member.name}` on {label}", case


def _works(case):
    try:
        case(20)()
    except ScriptError:
        return False
    return True


# The cases of each row, and how many small inputs are timed together.
ROWS = {
    "An operator's channel": (operator_cases, 1),
    "An everyday idiom's data": (idiom_cases, 1),
    "A method's list, set, map, range or text": (lambda _: method_cases(), 10),
}


@contextmanager
def cases_of(row):
    gc.disable()  # its pauses would land on whichever case was running
    with tempfile.TemporaryDirectory() as folder, v.activate(v.RuntimeContext(Path(folder), write=len)):
        yield ROWS[row][0](Path(folder))
    gc.enable()


def cpu_ratios(row):
    """A case that looks too slow is measured again with care, and that figure stands, higher or lower."""
    small_inputs = ROWS[row][1]
    with cases_of(row) as cases:
        first = [(ratio(prepare, small_inputs), name, prepare) for name, prepare in cases]
        return [
            (ratio(prepare, small_inputs, CAREFUL_SIZES, 5) if times > ALLOWED else times, name)
            for times, name, prepare in first
        ]


def count_instructions(row, *names):
    """Runs under Valgrind, which is so slow that a regular expression would time out and start again."""
    patterns._BRIEF_S = 3600
    with cases_of(row) as cases:
        for name, prepare in (case for case in cases if case[0] in names):
            prepare(SIZE // 10)()  # loads its modules, and lets Python tune its code
            counted([prepare(SIZE)])
            counted([prepare(SIZE * 10)])
            print(name)


def in_instructions(row, names):
    """A large input may take longer only because it outgrows the processor's cache. Instructions tell."""
    if not shutil.which("valgrind"):
        return "not counted, for lack of Valgrind"
    code = "import sys; from benchmark.scaling import count_instructions; count_instructions(*sys.argv[1:])"
    names, counts = count_in_child(code, row, *names)
    pairs = zip(names, counts[::2], counts[1::2], strict=True)
    return above_the_limit([(large / small, name) for name, small, large in pairs])


def above_the_limit(ratios):
    above = [f"{name} ({times:.1f})" for times, name in sorted(ratios, reverse=True) if times > ALLOWED]
    return listed(above) if above else "none"


def sweep():
    for row in ROWS:
        ratios = cpu_ratios(row)
        figures = [times for times, _ in ratios]
        slow = {name for times, name in ratios if times > ALLOWED}
        also = in_instructions(row, slow) if slow else "none"
        yield row, len(ratios), f"{median(figures):.1f}", f"{max(figures):.1f}", above_the_limit(ratios), also
