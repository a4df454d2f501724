"""What the ``group_routes`` take and give."""

from typing import Annotated

from pydantic import AfterValidator

from nlk.compat import TypedDict
from nlk.languages import LANGUAGES
from nlk.server.validation import Body, Count, Secret
from nlk.table.codes import hash_key, screen_key
from nlk.table.messages import EveningInfo, Known, Standing
from nlk.table.state import PastDeal


def _known_language(language: str) -> str:
    if language not in LANGUAGES:
        raise ValueError(f"it must be one of {', '.join(LANGUAGES)}")
    return language


class Viewer(Body):
    """Who asks, as in the socket's ``hello``."""

    key: Secret
    screen: bool = False

    @property
    def hashed(self) -> str:
        return screen_key(hash_key(self.key)) if self.screen else hash_key(self.key)


class AskMine(Viewer):
    """Only the deals whose number is higher than ``after`` are wanted."""

    after: Count = 0


class AskResults(Viewer):
    """Without a ``season``, the present one is wanted."""

    season: Count | None = None


class AskFile(AskResults):
    """Without a ``language``, the columns have the names that programs can rely on."""

    language: Annotated[str, AfterValidator(_known_language)] | None = None


class NewKey(Viewer):
    new_key: Secret


class OwnDeal(TypedDict):
    """A finished deal, which ``ended`` at this time in Unix seconds."""

    replay: str
    number: int
    ended: int
    seat: int


class Mine(TypedDict):
    """Who a key's holder is here. If ``next`` is set, ask again for the deals ``after`` it."""

    name: str
    you: Known | None
    playing: bool
    deals: list[OwnDeal]
    next: int | None


class Results(TypedDict):
    """One of a table's ``seasons``: its standings, and its evenings from the latest back."""

    name: str
    season: int
    seasons: int
    standings: list[Standing]
    evenings: list[EveningInfo]


class EveningDeals(TypedDict):
    """An evening's deals, as far as their records are still kept."""

    deals: list[PastDeal]


class Moved(TypedDict):
    code: str
