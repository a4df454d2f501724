"""Read lines from a keyboard or a pipe."""

import sys

from rich.console import Console

from nlk.languages.wrapping import wrap
from nlk.record.typed import plain

MAX_INPUT = 200


def is_keyboard() -> bool:
    """Whether a person types the input, and so can answer a question that they did not expect."""
    return sys.stdin.isatty()


def ask(console: Console, prompt: str) -> str:
    """One line, in plain lower case. Raises EOFError at the end of input."""
    console.print("\n".join(wrap(prompt, console.width - 1)), end=" ", soft_wrap=True)
    line = rest = sys.stdin.readline(MAX_INPUT)
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(65536)
    if not line:
        raise EOFError
    typed = plain(line)
    if not is_keyboard():
        # Nothing echoes a pipe, and a transcript should show the answers.
        console.print("".join(filter(str.isprintable, typed)))
    return typed
