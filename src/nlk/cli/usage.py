"""Click's complaints about arguments, in other languages."""

import click

from nlk.languages import Words


def reword(error: click.UsageError, ctx: click.Context, words: Words) -> str:
    """The error's message in a language. In English, and for an unknown kind, it is Click's own."""
    if words.language == "en":
        return error.format_message()
    match error:
        case click.NoSuchOption():
            near = words.listing(error.possibilities or [])
            guess = words("cli.did_you_mean", names=near) if near else ""
            return words.sentences(words("cli.no_option", name=error.option_name), guess)
        case click.BadOptionUsage():
            named = (p for p in ctx.command.get_params(ctx) if error.option_name in p.opts)
            is_flag = any(isinstance(p, click.Option) and p.is_flag for p in named)
            return words("cli.no_value" if is_flag else "cli.needs_value", name=error.option_name)
        case click.MissingParameter(param=click.Parameter() as param):
            return words("cli.missing", name=_name(param))
        case click.BadParameter(param=click.Parameter() as param):
            return _what_is_allowed(param, words)
    return error.format_message()


def _name(param: click.Parameter) -> str:
    return param.opts[0] if isinstance(param, click.Option) else param.human_readable_name


def _what_is_allowed(param: click.Parameter, words: Words) -> str:
    name = _name(param)
    match param.type:
        case click.Choice(choices=choices):
            return words("cli.needs_choice", name=name, choices=words.listing(map(str, choices)))
        case click.IntRange(min=least, max=None):
            return words("cli.needs_least", name=name, least=least)
        case click.IntRange(min=least, max=most):
            return words("cli.needs_range", name=name, least=least, most=most)
        case click.Path():
            return words("cli.needs_file", name=name)
    return words("cli.needs_integer" if param.type is click.INT else "cli.bad_value", name=name)
