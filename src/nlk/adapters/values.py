"""The network's values for many positions at once. ``nlk`` offers this as ``evaluate``."""

from collections.abc import Iterable

import numpy as np

from nlk.adapters.batched import Batch, BatchedEnv
from nlk.adapters.decoding import read_observations
from nlk.adapters.encoding import observation_size
from nlk.analysis.arguments import Moment, Network, as_view, checked_network
from nlk.engine.loading import load_backend
from nlk.engine.native import NativeBackend
from nlk.engine.search.evaluator import network_value, split_loss, value_with_drawn_card
from nlk.kernel import shedding
from nlk.kernel.board import BOARD, NO_CARD, SEATS
from nlk.kernel.convert import read_position
from nlk.kernel.jit import Array, Struct, compiled, zeros
from nlk.kernel.numbering import position_numbers
from nlk.rules import NlkError, View
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from nlk.rules.errors import quote

# Rows between two returns to Python, which is when Ctrl-C is seen.
_CHUNK = 4096
_PLAYERS_BY_SIZE = {observation_size(n): n for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)}


def evaluate(
    views: Iterable[Moment] | BatchedEnv | Batch | Array, *, network: Network = None
) -> Array:
    """Each seat's chance to lose as the network alone sees it, with no search and no solver.

    A drawn card that waits counts as put where its player likes it best. A finished deal gets its
    result. The network knows the house rules, but nothing of repetitions.

    Args:
        views: Views, for which deals and positions may stand. Or, several times faster, a
            ``BatchedEnv``, a ``Batch`` of one, or observations from any environment, one a row.
        network: A network's file, in place of the bundled one.

    Returns:
        A ``float32`` array with a row for each view and a column for each seat. A row sums to 1.
        Among tables of several sizes, the seats that a table lacks have 0. Bare observations do
        not say whose they are, so their columns count from the observer, as they do themselves.

    Raises:
        NlkError: An item is not a view, a row is not an observation, or the file is no network.

    Examples:
        >>> from nlk import Deal
        >>> evaluate([Deal.shuffled(4, seed).view for seed in range(3)]).shape
        (3, 4)
        >>> evaluate(BatchedEnv(100, players=6)).shape
        (100, 6)
    """
    backend = load_backend()
    assert isinstance(backend, NativeBackend)
    evaluator = backend.search_core(checked_network(network)).struct("evaluator")
    if isinstance(views, BatchedEnv):
        return _of_boards(evaluator, views._boards, views.players)
    if isinstance(views, Batch):
        return _of_observations(evaluator, views.observations, views.turns)
    if hasattr(views, "__array__"):  # Also another library's, such as a column of Arrow's.
        views = np.asarray(views)
        if views.dtype != object or not views.ndim:
            return _of_observations(evaluator, views)
    if isinstance(views, str | bytes) or not isinstance(views, Iterable):
        raise NlkError(f"views must be a list of views, even for one view, not {quote(views)}")
    items = list(views)
    if items and all(isinstance(item, np.ndarray | list) for item in items):
        try:
            rows = np.array(items)
        except ValueError:
            raise NlkError("the observations must all be of one table size") from None
        return _of_observations(evaluator, rows)
    return _of_views(evaluator, [as_view(item, f"views[{at}]") for at, item in enumerate(items)])


def _of_views(evaluator: Struct, views: list[View]) -> Array:
    boards = zeros(len(views), BOARD)
    for view, board in zip(views, boards, strict=True):
        read_position(np.array(position_numbers(view.position), np.int64), board)
    players = max((view.position.players for view in views), default=0)
    values = _of_boards(evaluator, boards, players)
    for at, view in enumerate(views):
        if view.result:  # A board does not show a concession or a repetition.
            values[at] = [view.result.share(seat) for seat in range(players)]
    return values


def _of_observations(evaluator: Struct, rows: Array, observers: Array | None = None) -> Array:
    rows = np.asarray(rows)
    if rows.ndim != 2 or rows.shape[1] not in _PLAYERS_BY_SIZE or rows.dtype.kind not in "iuf":
        sizes = ", ".join(map(str, _PLAYERS_BY_SIZE))
        raise NlkError(
            f"observations must be rows of numbers, as many in each as one of {sizes}; "
            f"not {rows.dtype}{list(rows.shape)}"
        )
    players = _PLAYERS_BY_SIZE[rows.shape[1]]
    seats = np.zeros(len(rows), np.int64) if observers is None else np.array(observers, np.int64)
    if seats.shape != (len(rows),):
        raise NlkError(f"the batch has {len(rows)} observations, but {seats.size} turns")
    values = np.empty((len(rows), players), np.float32)
    boards = zeros(min(len(rows), _CHUNK), BOARD)
    for start in range(0, len(rows), _CHUNK):
        part = slice(start, start + _CHUNK)
        chunk = _as_bytes(rows[part])
        if (bad := read_observations(chunk, seats[part], players, boards)) >= 0:
            raise NlkError(f"row {start + bad} is not the observation of a possible position")
        values[part] = _of_boards(evaluator, boards[: len(chunk)], players)
    return values


def _as_bytes(rows: Array) -> Array:
    """In the one layout that is compiled. A row that bytes cannot hold is wiped, and so refused."""
    with np.errstate(invalid="ignore"):
        chunk: Array = np.require(rows, np.uint8, ("C_CONTIGUOUS", "WRITEABLE"))
    if rows.dtype != np.uint8:
        chunk[(chunk != rows).any(axis=1)] = 0
    return chunk


def _of_boards(evaluator: Struct, boards: Array, players: int) -> Array:
    values = np.empty((len(boards), SEATS), np.float32)
    for start in range(0, len(boards), _CHUNK):
        evaluate_boards(evaluator, boards[start : start + _CHUNK], values[start : start + _CHUNK])
    return np.ascontiguousarray(values[:, :players])


@compiled
def evaluate_boards(evaluator: Struct, boards: Array, values: Array) -> None:
    """Write a row of ``values`` for each board. A row has room for ``SEATS``."""
    evaluator.strangers = 0
    for at in range(len(boards)):
        losses = values[at]
        if boards[at].drawn != NO_CARD:
            value_with_drawn_card(evaluator, boards[at], losses)
        elif shedding.one_holder(boards[at]):
            split_loss(boards[at].holders, losses)
        else:
            network_value(evaluator, boards[at], losses)
