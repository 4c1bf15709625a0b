"""How many single-token mutations of an emitted module its generated tests catch."""

import ast
import inspect
import io
import random
import runpy
import sys
import tokenize
import warnings
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, settings

import kolmosym

PAPERS = ["zollanvari-genton", "wakaki", Path(__file__).with_name("emit_textbook.toml")]
MOST_MUTANTS = 1000  # of each module, drawn from all of them
SWAPS = {
    "+": "-",
    "-": "+",
    "*": "/",
    "/": "*",
    "**": "*",
    "&": "|",
    "or": "and",
    ">": ">=",
    ">=": ">",
    "<": "<=",
    "<=": "<",
    "==": "!=",
    "!=": "==",
    "sqrt": "square",
    "exp": "expm1",
    "expm1": "exp",
    "log": "log1p",
    "log1p": "log",
    "ndtr": "log_ndtr",
    "ndtri": "ndtr",
    "abs": "positive",
    "floor": "rint",
    "pi": "e",
    "isfinite": "isreal",
    "nan": "inf",
    "max": "min",
}


def mutants(source):
    """Each operator, call, number and variable in a statement, changed in one way."""
    lines, chooser = source.splitlines(keepends=True), random.Random(0)
    tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    for function in (n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)):
        nodes = list(ast.walk(function))
        first = min([function.lineno, *(each.lineno for each in function.decorator_list)])
        bound = _bindings(nodes)
        reads = {(n.lineno, n.col_offset) for n in nodes if _is_read(n, bound)}
        statements = [n for n in nodes if isinstance(n, ast.Assign | ast.Return | ast.If | ast.For)]
        rows = {row for n in statements for row in range(n.lineno, n.end_lineno + 1)}
        for token in tokens:
            (row, start), text = token.start, token.string
            if row not in rows:
                continue
            # A name that is not yet bound would be too easy to catch.
            local = {name for name, last_row in bound.items() if last_row < row}
            if token.type == tokenize.NUMBER:
                new = repr(ast.literal_eval(text) + 1)
            elif token.start in reads and local - {text}:
                new = chooser.choice(sorted(local - {text}))
            elif (new := SWAPS.get(text)) is None:
                continue
            line = lines[row - 1][:start] + new + lines[row - 1][token.end[1] :]
            changed = [*lines[first - 1 : row - 1], line, *lines[row : function.end_lineno]]
            yield function.name, "".join(changed), line.strip()


def _bindings(nodes):
    """The row after which each local name has a value."""
    rows = [(n.arg, n.lineno) for n in nodes if isinstance(n, ast.arg)]
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.For):
            row = node.lineno if isinstance(node, ast.For) else node.end_lineno
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            rows += [(n.id, row) for n in ast.walk(target) if isinstance(n, ast.Name)]
    return dict(sorted(rows, key=lambda pair: -pair[1]))


def _is_read(node, local):
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in local


def is_caught(code, tests, module):
    """`code` takes the place of one function of the module, for as long as the tests run."""
    original = dict(module)
    try:
        exec(code, module)
        for test in tests:
            test()
    except Exception:
        return True
    finally:
        module.update(original)
    return False


def score(paper):
    with TemporaryDirectory() as folder:
        module_file, test_file = kolmosym.emit(paper, "python", folder).files
        source, suite = module_file.read_text("utf-8"), runpy.run_path(str(test_file))
        tests = {f: inspect.getsource(f) for name, f in suite.items() if name.startswith("test_")}
    exec(source, suite["_module"])  # so that its functions look their helpers up there
    assert not is_caught("", tests, suite["_module"])
    every = list(mutants(source))
    random.Random(0).shuffle(every)
    tried = list(islice((mutant for mutant in every if _compiles(mutant[1])), MOST_MUTANTS))
    survivors = []
    for name, code, line in tried:
        concerned = [test for test, text in tests.items() if f'"{name}"' in text or name[0] == "_"]
        if not is_caught(code, concerned, suite["_module"]):
            survivors.append(f"{name}: {line}")
    return len(every), len(tried), survivors


def _compiles(source):
    try:
        return bool(ast.parse(source))
    except SyntaxError:
        return False


def main():
    warnings.simplefilter("ignore")
    settings.register_profile("unshrunk", phases=[Phase.explicit, Phase.generate])
    settings.load_profile("unshrunk")
    print("| Module | Mutants | Tried | Caught | Share |\n|---|---|---|---|---|")
    for paper in [name for name in sys.argv[1:] if name != "--survivors"] or PAPERS:
        count, tried, survivors = score(paper)
        caught = tried - len(survivors)
        print(
            f"| {Path(paper).stem} | {count} | {tried} | {caught} | {caught / tried:.1%} |",
            flush=True,
        )
        if "--survivors" in sys.argv:
            print(*sorted(survivors), sep="\n", file=sys.stderr)


if __name__ == "__main__":
    main()
