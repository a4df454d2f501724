"""A review as a job that is done a slice at a time, and can be read before it is whole."""

from collections.abc import Iterator
from dataclasses import dataclass

from nlk import engine
from nlk.review.budget import Budget, Work
from nlk.review.findings import FORMAT_VERSION, PartialReview, Review, chart_of, summary_of
from nlk.review.judging import NODES, rounded
from nlk.review.luck import Luck, luck_nodes, luck_of
from nlk.review.one_seat import Turn, Verdicts, judge_seat, seat_nodes
from nlk.rules import Deal, Draw, View

# Past this many choices, each gets less search, so that no deal takes much longer than a usual one.
_USUAL_CHOICES = 400
# A slice ends once it has done this much work, or has replayed this many moves.
_SLICE_NODES, _SLICE_MOVES = 1000, 200


@dataclass(eq=False, slots=True)
class _Part:
    """A seat's choices, or with ``seat`` as ``None`` the luck of the draws, and their budget."""

    seat: int | None
    budget: Budget
    work: Work[None]


class ReviewJob:
    """Makes a deal's review. Call :meth:`step` until it ``is_whole``, and then take the result.

    The budget is shared out among the parts before any begins: one part for each seat, and one for
    the luck. So their order changes nothing in the review, only who has to wait for it.
    """

    def __init__(self, deal: Deal, first_seat: int | None = None, nodes: int = NODES) -> None:
        self._view, self._nodes = deal.view, nodes
        self._asked: list[int] = []
        self._parts: list[_Part] = []
        self._waiting: list[_Part] = []
        self._verdicts: dict[int, Verdicts] = {}
        self._draws: list[Luck] | None = None
        self._last_chances: list[float] = []
        self._planning, self._planning_budget = self._plan(), Budget(2 * nodes)
        self.prefer(first_seat)

    @property
    def is_whole(self) -> bool:
        return bool(self._parts) and not self._waiting

    @property
    def parts_ready(self) -> int:
        """:meth:`partial` changes only when this does."""
        return len(self._parts) - len(self._waiting)

    @property
    def allowed(self) -> int:
        """The whole budget, in nodes. It is known once the first slices have replayed the deal."""
        return self._planning_budget.nodes + sum(part.budget.nodes for part in self._parts)

    @property
    def spent(self) -> int:
        return self._planning_budget.spent + sum(part.budget.spent for part in self._parts)

    @property
    def done(self) -> float:
        """The share of the work that is done. It is 1 only when the review is whole."""
        if not self._waiting:
            return float(self.is_whole)
        return 1 - (1 + sum(part.budget.left for part in self._waiting)) / (1 + self.allowed)

    def prefer(self, seat: int | None) -> None:
        """Do this seat next, after those that asked earlier. ``None`` changes nothing."""
        if seat is not None and seat not in self._asked:
            self._asked.append(seat)

    def step(self) -> None:
        """Do a slice of the work. That takes some hundredths of a second on a desktop."""
        if not self._parts:
            next(self._planning, None)
        elif self._waiting:
            part = min(self._waiting, key=self._urgency)
            until = part.budget.spent + _SLICE_NODES
            for _ in part.work:
                if part.budget.spent >= until:
                    return
            self._waiting.remove(part)

    def partial(self) -> PartialReview | None:
        """What is ready, or ``None`` while no seat has been judged."""
        if not self._verdicts:
            return None
        found, draws = self._verdicts.values(), self._draws or []
        choices = sorted((c for one in found for c in one.choices), key=lambda c: c["step"])
        costs = {choice["step"]: choice["cost"] for choice in choices}
        moments = [moment for one in found for moment in one.moments]
        return {
            "players": [
                summary_of(seat, choices, draws) if seat in self._verdicts else None
                for seat in range(self._view.position.players)
            ],
            "has_luck": self._draws is not None,
            "chances": chart_of(len(self._view.steps), self._last_chances, choices, draws),
            "choices": choices,
            "draws": draws,
            "moments": sorted(moments, key=lambda moment: (-costs[moment["step"]], moment["step"])),
        }

    def result(self) -> Review:
        """The review. Whatever work is left is done first."""
        while not self.is_whole:
            self.step()
        found = self.partial()
        assert found
        return {
            "version": FORMAT_VERSION,
            "network": engine.network_id(),
            "players": [player for player in found["players"] if player],
            "chances": found["chances"],
            "choices": found["choices"],
            "draws": found["draws"],
            "moments": found["moments"],
        }

    def _urgency(self, part: _Part) -> int:
        """Those who asked come first, then the luck, which they want too, and then the others."""
        if part.seat in self._asked:
            return self._asked.index(part.seat) - len(self._asked)
        return 0 if part.seat is None else 1

    def _plan(self) -> Iterator[None]:
        """Replay the deal to find its choices and draws, and share out the budget among them."""
        view, nodes = View.at(self._view.start), self._nodes
        turns: list[list[Turn]] = [[] for _ in range(view.position.players)]
        draws = []
        for count, step in enumerate(self._view.steps, 1):
            if len(view.legal_moves()) > 1:
                turns[step.seat].append(Turn(view, step.move))
            if isinstance(step.move, Draw):
                draws.append(Turn(view, step.move))
            view = view.play(step.move)
            if count % _SLICE_MOVES == 0:
                yield
        losses, _ = yield from self._planning_budget.losses(self._view, nodes)
        self._last_chances = rounded(losses)

        each = nodes * _USUAL_CHOICES // max(sum(map(len, turns)), _USUAL_CHOICES)
        for seat, own in enumerate(turns):
            budget = Budget(seat_nodes(len(own), nodes, each))
            self._parts.append(_Part(seat, budget, self._judge(seat, budget, own, each)))
        budget = Budget(sum(luck_nodes(draw.view) for draw in draws))
        self._parts.append(_Part(None, budget, self._measure_luck(budget, draws)))
        self._waiting = [*self._parts]

    def _judge(self, seat: int, budget: Budget, turns: list[Turn], each: int) -> Work[None]:
        self._verdicts[seat] = yield from judge_seat(budget, turns, self._nodes, each)

    def _measure_luck(self, budget: Budget, draws: list[Turn]) -> Work[None]:
        found = []
        for view, move in draws:
            assert isinstance(move, Draw)
            assert move.card is not None
            found.append((yield from luck_of(budget, view, move.card)))
        self._draws = found
