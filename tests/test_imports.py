"""No module imports itself by any route, counting type-only and function-level imports."""

from graphlib import CycleError, TopologicalSorter

import grimp


def a_cycle_in(package):
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_no_module_is_in_an_import_cycle():
    assert a_cycle_in("teachflow") == []


def test_type_only_and_function_level_imports_count(tmp_path, monkeypatch):
    (tmp_path / "circle").mkdir()
    (tmp_path / "circle/__init__.py").touch()
    (tmp_path / "circle/a.py").write_text("if TYPE_CHECKING:\n    from circle.b import B\n")
    (tmp_path / "circle/b.py").write_text("def later():\n    from circle.a import A\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(a_cycle_in("circle")) == {"circle.a", "circle.b"}
