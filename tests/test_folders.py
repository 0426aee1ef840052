"""The package's folders depend on each other in one direction only."""

from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import preyground


def test_no_folders_import_each_other():
    """A folder and its own sub-folder count as two, which lint-imports cannot express."""
    graph = grimp.build_graph("preyground", exclude_type_checking_imports=True, cache_dir=None)

    def folder_of(module):
        return module if module in packages else module.rpartition(".")[0]

    root = Path(preyground.__file__).parents[1]
    packages = {".".join(path.parent.relative_to(root).parts) for path in root.rglob("__init__.py")}
    folders = TopologicalSorter()
    for module in graph.modules - {"preyground.__main__"}:
        imported = set(map(folder_of, graph.find_modules_directly_imported_by(module)))
        folders.add(folder_of(module), *imported - {folder_of(module)})
    assert "preyground.worlds.engine" in folders.static_order()  # which raises an error that names any cycle
