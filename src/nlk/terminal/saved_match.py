"""The match that is played in a terminal, and the file that keeps it."""

import random
from dataclasses import replace
from pathlib import Path

from nlk.record import Record
from nlk.record.record import MAX_UNDOS
from nlk.rules import Deal, NlkError, cut, shuffle
from nlk.terminal.codes import Typing
from nlk.terminal.record_file import RecordFile


class SavedMatch:
    """Goes on from a record, which may be new.

    Attributes:
        path: Where it is saved.
        deal: The deal in play.
        awaits_cut: Whether that deal is shuffled, but not yet cut. Until then it is not saved, so
            a resumed game offers a cut that was not made, and never one of cards that were seen.
    """

    def __init__(self, record: Record, path: Path, seed: int | None) -> None:
        self.path, self._record, self._seed = path, record, seed
        self._file, self._undos = RecordFile(path), dict(record.undos)
        self._replaced = dict(record.replaced_moves)
        self._earlier = match = record.match
        self.awaits_cut = not match.deals or match.deals[-1].result is not None
        if self.awaits_cut:
            self.deal = match.next_deal(self._rng(len(match.deals)))
        else:
            self._earlier = replace(match, deals=match.deals[:-1])
            self.deal = match.deals[-1].with_talon_shuffled(self._rng(len(match.deals) - 1))

    @property
    def number(self) -> int:
        """The deal's number in the match, from 1."""
        return len(self._earlier.deals) + 1

    @property
    def record(self) -> Record:
        match = self._earlier if self.awaits_cut else self._earlier.add(self.deal)
        return replace(self._record, match=match, undos=self._undos, replaced_moves=self._replaced)

    def save(self) -> None:
        self._file.save(self.record, settled=len(self._earlier.deals))

    def shuffle_next(self) -> None:
        """Put the finished deal away, and shuffle for the next."""
        earlier = self._earlier.add(self.deal)
        deal = earlier.next_deal(self._rng(len(earlier.deals)))
        # In one step, or a save after Ctrl-C could hold the finished deal twice.
        self._earlier, self.deal, self.awaits_cut = earlier, deal, True

    def cut(self, cards: int | None) -> None:
        """Lift this many cards, or with ``None`` keep the random cut that came with the shuffle."""
        if cards is not None:
            assert self.deal.dealer is not None
            players, rules = self._earlier.players, self._earlier.rules
            deck = cut(shuffle(players, self._rng(self.number - 1)), cards)
            self.deal = Deal.from_deck(players, deck, dealer=self.deal.dealer, rules=rules)
        self.awaits_cut = False

    def mark_replaced(self) -> None:
        """Note that ``greedy`` makes the next move in a bot's place, unless it is forced."""
        if len(self.deal.legal_moves()) > 1:
            index, step = self.number - 1, len(self.deal.view.steps)
            self._replaced[index] = (*self._replaced.get(index, ()), step)

    def undo(self) -> None:
        """Take back the latest move or concession of a person, and mark the deal."""
        steps = self.deal.view.steps
        stops = [at for at, step in enumerate(steps) if step.seat not in self._record.bots]
        if self.deal.result and not self.deal.rewind(len(steps)).result:
            stops.append(len(steps))  # A concession is undone by itself.
        if not stops:
            raise NlkError(Typing.NO_OWN_MOVE)
        self.deal = self.deal.rewind(stops[-1])
        index = self.number - 1
        self._undos[index] = min(self._undos.get(index, 0) + 1, MAX_UNDOS)
        self._replaced[index] = tuple(at for at in self._replaced.get(index, ()) if at < stops[-1])

    def _rng(self, index: int) -> random.Random | None:
        # One stream for each deal, so that a resumed game deals the same cards.
        return None if self._seed is None else random.Random(f"{self._seed} {index}")
