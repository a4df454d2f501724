"""``nlk completion``."""

import click
from click.shell_completion import get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that lets SHELL complete nlk's commands and options.

    \b
      eval "$(nlk completion bash)"    # in ~/.bashrc, or the same for zsh
      nlk completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(ctx.find_root().command, {}, "nlk", "_NLK_COMPLETE").source())
