"""Write the API reference from the docstrings of the public names, with Griffe.

``python -m tools.api_reference`` writes ``docs/api.md``. With ``--check`` it fails instead if that
is out of date, or if a public class, function or method has no docstring.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import griffe
from griffe2md import ConfigDict, render_object_docs

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/api.md"
# A name that several of these offer is described once, under the last.
MODULES = (
    *("nlk", "nlk.rules", "nlk.record", "nlk.bots", "nlk.review", "nlk.arena", "nlk.adapters"),
    *(f"nlk.adapters.{name}" for name in ("batched", "gymnasium", "openspiel", "pettingzoo")),
)
HEAD = """# API reference

`python -m tools.api_reference` makes this page from the docstrings, whose examples run as tests.
[The library](library.md) is the introduction.
"""
STYLE = ConfigDict(
    heading_level=3,
    show_root_full_path=False,
    show_root_members_full_path=False,
    show_object_full_path=False,
    show_signature_annotations=True,
    show_if_no_docstring=False,
    show_bases=False,
    inherited_members=False,
    members_order="source",
    summary=False,
    show_submodules=False,
)


def reference(modules: list[griffe.Module]) -> str:
    homes = {member.canonical_path: module for module in modules for member in _public(module)}
    parts = [HEAD]
    for module in modules:
        parts += [f"## {module.path}", _render(module, members=False, show_root_heading=False)]
        own = [member for member in _public(module) if homes[member.canonical_path] is module]
        if others := [member for member in _public(module) if member not in own]:
            links = (f"[`{member.name}`](#{member.name.lower()})" for member in others)
            parts.append(f"It offers {', '.join(links)}.")
        parts += [_render(member) for member in own]
    return "\n\n".join(part.strip() for part in parts) + "\n"


def undocumented(modules: list[griffe.Module]) -> Iterator[str]:
    for module in modules:
        for member in _public(module):
            methods = [part for part in member.members.values() if part.is_function]
            for part in (member, *methods):
                if not part.docstring and not part.name.startswith("_"):
                    yield part.path


def _public(module: griffe.Module) -> list[griffe.Object]:
    members = [module.members[str(name)] for name in module.exports or ()]
    return [one.final_target if isinstance(one, griffe.Alias) else one for one in members]


def _render(described: griffe.Object, **style: bool) -> str:
    markdown = render_object_docs(described, STYLE | style, format_md=True)
    # Griffe's links between types and Sphinx's roles would lead nowhere on this page.
    markdown = re.sub(r"\[([^][]+)\]\(#[\w.]*\)", r"\1", markdown)
    return re.sub(r":(?:class|func|meth|data|attr|mod):`~?", "`", markdown)


def main(check: bool) -> None:
    package = griffe.load("nlk", search_paths=[ROOT / "src"], docstring_parser="google")
    modules = [package.modules_collection[name] for name in MODULES]
    if missing := list(undocumented(modules)):
        sys.exit(f"These need a docstring: {', '.join(missing)}")
    if not check:
        PAGE.write_text(reference(modules), "utf-8", newline="\n")
    elif PAGE.read_text("utf-8") != reference(modules):
        sys.exit(f"{PAGE.name} is out of date. Run: python -m tools.api_reference")


if __name__ == "__main__":
    main(check="--check" in sys.argv[1:])
