"""Commands that speak the user's language: their help, and their complaints about arguments.

Click's own texts go through gettext, which has one language for a process and none of ours. So
these commands write their help themselves, and reword Click's errors by their kind.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile
from typing import IO, Any

import click

from nlk.cli.usage import reword
from nlk.languages import LANGUAGES, Explainable, Words
from nlk.languages.detection import detect_language
from nlk.languages.wrapping import two_columns, wrap

_CHOSEN = "nlk.language"


def chosen_language() -> str | None:
    """What ``--language`` said, before or after the command's name."""
    language: str | None = click.get_current_context().meta.get(_CHOSEN)
    return language


def current_words(ctx: click.Context | None = None) -> Words:
    """The language of the running command. Those for developers speak only English."""
    ctx = ctx or click.get_current_context(silent=True)
    if not ctx or not isinstance(ctx.command, TranslatedCommand):
        return Words("en")
    return Words(ctx.meta.get(_CHOSEN) or detect_language())


class Failure(click.ClickException):
    """An error whose message is translated already. It gets its "Error:" in that language."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self._words = current_words()

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(self._words("cli.error", message=self.message), file, err=True)


class Misuse(click.UsageError):
    """The same for wrong arguments, with the usage line and the way to the help."""

    def __init__(self, message: str, ctx: click.Context | None = None) -> None:
        from nlk.rules.errors import printable  # Late, so that --help does not load the rules.

        super().__init__(printable(message), ctx or click.get_current_context())

    def show(self, file: IO[Any] | None = None) -> None:
        assert self.ctx
        words = current_words(self.ctx)
        hint = words("cli.try_help", command=f"{self.ctx.command_path} --help")
        error = words("cli.error", message=self.message)
        click.echo(f"{self.ctx.get_usage()}\n{hint}\n\n{error}", file, err=True)


class TranslatedOption(click.Option):
    """An option whose help comes from the catalogue.

    Args:
        about: The key of its help, or a function that words it.
        usually: The default to mention.
    """

    def __init__(
        self,
        names: Sequence[str],
        about: str | Callable[[Words], str],
        usually: object = None,
        **rest: Any,
    ) -> None:
        self._about, self._usually = about, usually
        super().__init__(names, show_default=False, **rest)
        self.help = self.describe(Words("en"))  # For shell completion, and English-only commands.

    def describe(self, words: Words) -> str:
        text = words(self._about) if isinstance(self._about, str) else self._about(words)
        if self._usually is None:
            return text
        return words("help.with_default", text=text, default=self._usually)


def option(*names: str, **settings: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """``click.option`` for a :class:`TranslatedOption`."""
    return click.option(*names, cls=TranslatedOption, **settings)


class TranslatedCommand(click.Command):
    """A command with ``--language``. Its description is the text ``help.NAME``."""

    allow_extra_args = True  # To refuse them here, as Click's own refusal has no kind.

    def __init__(self, name: str, **settings: Any) -> None:
        super().__init__(name, **settings)
        self.help = Words("en")(f"help.{name}")
        languages = click.Choice(LANGUAGES, case_sensitive=False)
        self.params.append(
            TranslatedOption(
                ["--language"], about="help.language", type=languages, expose_value=False
            )
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The language must be known first: --help and a bad argument both end the parsing.
        given = takewhile(lambda argument: argument != "--", args)
        for flag, value in pairwise(part for argument in given for part in argument.split("=", 1)):
            if flag == "--language" and value.lower() in LANGUAGES:
                ctx.meta[_CHOSEN] = value.lower()
        words = current_words(ctx)
        try:
            rest = super().parse_args(ctx, args)
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            raise Misuse(reword(error, ctx, words), ctx) from None
        if rest and not (isinstance(self, click.Group) or ctx.resilient_parsing):
            raise Misuse(words("cli.extra", count=len(rest), arguments=" ".join(rest)), ctx)
        return rest

    def invoke(self, ctx: click.Context) -> Any:
        """Every command's errors and log pass through here, by way of the group ``nlk``."""
        from nlk.cli.output import guard_the_log  # Late, so that --help does not load the rules.
        from nlk.rules.errors import printable

        guard_the_log()
        try:
            return self._invoke_explaining(ctx)
        except click.ClickException as error:
            if (harmless := printable(error.format_message())) == error.format_message():
                raise
            if isinstance(error, click.UsageError):
                raise click.UsageError(harmless, error.ctx) from None
            kind = Failure if isinstance(error, Failure) else click.ClickException
            raise kind(harmless) from None

    def _invoke_explaining(self, ctx: click.Context) -> Any:
        from nlk.rules import NlkError

        # What reaches a group comes from a command that speaks only English.
        is_group = isinstance(self, click.Group)
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            if is_group:
                raise
            click.echo("\n" + current_words()("cli.aborted"), err=True)
            ctx.exit(1)
        except NlkError as error:
            raise click.ClickException(str(error)) if is_group else Failure(told(error)) from None
        except OSError as error:
            if error.filename is None:
                raise
            from nlk.record.files import system_error

            if is_group:
                raise click.ClickException(f"{error.filename}: {error.strerror}") from None
            raise Failure(f"{error.filename}: {told(system_error(error))}") from None

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        usage = " ".join([ctx.command_path, *self.collect_usage_pieces(ctx)])
        formatter.write(current_words(ctx)("help.usage", usage=usage) + "\n")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        words, width = current_words(ctx), formatter.width - 2
        self.format_usage(ctx, formatter)
        sections = {"": wrap(words(f"help.{self.name}"), width)}
        for heading, rows in self.help_lists(ctx, words).items():
            sections[heading + "\n"] = list(two_columns(rows, width))
        for heading, lines in sections.items():
            formatter.write(f"\n{heading}" + "".join(f"  {line}".rstrip() + "\n" for line in lines))

    def help_lists(self, ctx: click.Context, words: Words) -> dict[str, list[tuple[str, str]]]:
        """The terms that the help explains, under their headings."""
        rows = [
            (
                record[0],
                p.describe(words) if isinstance(p, TranslatedOption) else words("help.help"),
            )
            for p in self.get_params(ctx)
            if isinstance(p, click.Option) and (record := p.get_help_record(ctx))
        ]
        return {words("help.options"): rows}


def told(error: Explainable) -> str:
    """An ``NlkError`` in the command's language. In English it is the message that scripts know."""
    words = current_words()
    return str(error) if words.language == "en" else words.explain(error)
