"""The parts of ``nlk data`` that concern one group. All work while the server runs."""

import re
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import click

from nlk.cli import options
from nlk.cli.output import echo
from nlk.record.files import write_atomically
from nlk.rules.errors import count, quote
from nlk.server.http.site import parse_public_url
from nlk.server.storage import looking, recovery
from nlk.server.storage.opening import open_database
from nlk.table import door
from nlk.table.codes import parse_code
from nlk.table.people import Member
from nlk.table.state import Table

_LINK = re.compile(r"(https?://\S+?)/t/(\w+)", re.A | re.I)
_USUAL_ADDRESS = "http://localhost:8655"


@click.command()
@click.option("--latest", type=click.IntRange(1, 10**6), default=20, metavar="N", help="How many.")
@options.storage
def tables(latest: int, place: str | Path) -> None:
    """List the tables that were used last, with their codes, names and people."""
    with closing(open_database(place, claim=False, create=False)) as database:
        found = looking.latest_tables(database, latest)
    for table, changed in found:
        day = datetime.fromtimestamp(changed, UTC).astimezone().date()
        name = f"{table.sheet.name}: " if table.sheet.name else ""
        people = ", ".join(member.name for member in table.sheet.members)
        echo(f"{table.code}  {day}  {name}{people}")
    if not found:
        echo("There are no tables.")


@click.command()
@click.argument("table", metavar="TABLE")
@click.option("--player", metavar="NAME", help="Make this person the host instead.")
@click.option("--public-url", metavar="URL", help="The server's address, if TABLE is only a code.")
@options.storage
def recover(table: str, player: str | None, public_url: str | None, place: str | Path) -> None:
    """Print a link that gives the host their seat back, in any browser.

    TABLE is the table's link at the server's present address, or its code. Nothing changes until
    the new link is opened. Then the host's old key stops working.
    """
    code, address = _code_and_address(table)
    address = parse_public_url(public_url) if public_url else address
    with closing(open_database(place, claim=False, create=False)) as database:
        person = _person(looking.find_table(database, code), player)
        key = recovery.issue(database, code, person.id)
    echo(f"{address or _USUAL_ADDRESS}/t/{code}#seat={key}")
    hours = count(recovery.VALID_HOURS, "hour")
    echo(f"Whoever opens this within {hours} is {person.name}, and the host.", err=True)
    if not address:
        echo("If the server has another address, give it with --public-url.", err=True)


@click.command()
@click.argument("table", metavar="TABLE")
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--season", type=click.IntRange(1), metavar="N", help="An earlier season.")
@options.storage
def results(table: str, file: Path, season: int | None, place: str | Path) -> None:
    """Write a season's standings and evenings to FILE, as CSV. TABLE is a code or a link."""
    with closing(open_database(place, claim=False, create=False)) as database:
        data = looking.results_csv(database, _code_and_address(table)[0], season)
    with options.naming(file):
        write_atomically(file, data)


def _code_and_address(typed: str) -> tuple[str, str | None]:
    link = _LINK.search(typed)
    if not (code := parse_code(link[2] if link else typed)):
        raise click.ClickException(f"{quote(typed, 80)} is not a table's code or link")
    return code, parse_public_url(link[1]) if link else None


def _person(table: Table, name: str | None) -> Member:
    host = table.member(table.sheet.absent_host or table.sheet.host)
    if person := host if name is None else door.person_named(table, name):
        return person
    known = ", ".join(person.name for person in door.claimable(table)) or "nobody"
    fault = "has no host" if name is None else f"has no {quote(name)}"
    raise click.ClickException(f"table {table.code} {fault}; --player may name: {known}")
