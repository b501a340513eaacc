"""A request's state has one home, and what was sent is never overwritten."""

import ast
from pathlib import Path

from jinja2 import Environment, nodes

import keelbook

SOURCE = Path(keelbook.__file__).parent


def modules_with(is_wanted):
    return {
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.py")
        if any(map(is_wanted, ast.walk(ast.parse(path.read_bytes()))))
    }


def test_one_module_touches_flasks_g():
    def is_g(node):
        if isinstance(node, ast.ImportFrom):
            return node.module in ("flask", "flask.globals") and any(each.name == "g" for each in node.names)
        return isinstance(node, ast.Attribute) and ast.unparse(node) == "flask.g"

    assert modules_with(is_g) == {"web/context.py"}


def test_no_template_reads_flasks_g():
    trees = {path.name: Environment().parse(path.read_text("utf-8")) for path in SOURCE.rglob("*.html")}
    assert "fields.html" in trees
    assert not [
        name for name, tree in trees.items() for each in tree.find_all(nodes.Name) if each.name == "g"
    ]


def test_nothing_assigns_the_form_of_the_request():
    def assigns(node):
        stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        return stored and ast.unparse(node).endswith("request.form")

    assert not modules_with(assigns)
