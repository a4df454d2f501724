"""A match at one keyboard, saved whenever it waits for a person."""

import random
from dataclasses import replace
from pathlib import Path

from rich.console import Console

from nlk import engine
from nlk.bots import make_bot
from nlk.bots.guard import choose_safely
from nlk.bots.searching import SearchBot
from nlk.record import Record, RecordError, write_record
from nlk.rules import Deal, Match, NlkError
from nlk.terminal import keyboard, screen
from nlk.terminal.coach import hint, warning
from nlk.terminal.narration import narrate

_QUIT = ("quit", "q", "exit")
_UNDO = ("undo", "u")


class _Quit(Exception):
    pass


class Game:
    """Plays on from ``record``, which may be new, and keeps it up to date at ``path``."""

    def __init__(
        self,
        console: Console,
        record: Record,
        path: Path,
        seed: int | None,
        hints: bool,
        warn: bool,
    ) -> None:
        self._hints, self._warn = hints, warn
        self._console, self._record, self._path, self._seed = console, record, path, seed
        self._names = record.names
        self._bots = {
            seat: make_bot(name, None if seed is None else seed + seat)
            for seat, name in record.bots.items()
        }
        match = record.match
        if match.deals and not match.deals[-1].result:
            self._before = replace(match, deals=match.deals[:-1])
            self._deal = match.deals[-1].with_talon_shuffled(self._rng(self._before))
        else:
            self._before, self._deal = match, match.next_deal(self._rng(match))

    def run(self, deals: int | None = None) -> None:
        """Play until the players stop, or until this many deals have ended."""
        write_record(self._current(), self._path)  # Fail now, not after an hour's play.
        last = len(self._before.deals) + deals if deals else None
        try:
            self._wake_bots()
            if self._hints and len(self._names) - len(self._bots) > 1:
                self._console.print("Hints are on for everyone.")
            self._announce()
            while True:
                while not self._deal.result:
                    self._turn()
                self._show_result()
                if len(self._before.deals) + 1 == last:
                    break
                self._between_deals()
        except (EOFError, KeyboardInterrupt):
            self._console.print()
        except _Quit:
            pass
        finally:
            write_record(self._current(), self._path)

    def _wake_bots(self) -> None:
        if not any(isinstance(bot, SearchBot) for bot in self._bots.values()):
            return
        if engine.is_compiled() or len(self._bots) == len(self._names):
            engine.start(wait=True)
        else:
            engine.start()
            self._console.print(
                "The bots play simply for a minute, while their engine compiles once."
            )

    def _rng(self, before: Match) -> random.Random | None:
        # One stream for each deal, so that a resumed game deals the same cards.
        return None if self._seed is None else random.Random(f"{self._seed} {len(before.deals)}")

    def _current(self) -> Record:
        return replace(self._record, match=self._before.add(self._deal))

    def _ask(self, prompt: str) -> str:
        try:
            write_record(self._current(), self._path)
        except RecordError as error:
            self._console.print(f"Warning: {self._path} {error}", style="yellow")
        words = keyboard.ask(self._console, prompt)
        if words in _QUIT:
            raise _Quit
        return words

    def _announce(self) -> None:
        self._console.print(f"Deal {len(self._before.deals) + 1}", style="bold")
        if self._deal.dealer is not None:
            self._console.print(f"{self._names[self._deal.dealer]} deals. Type help for the moves.")
        for step in self._deal.view.steps[-len(self._names) :]:
            self._console.print(narrate(step, self._names))

    def _turn(self) -> None:
        if bot := self._bots.get(self._deal.turn):
            self._advance(self._deal.play(choose_safely(bot, self._deal.view)))
            return
        self._console.print()
        for part in screen.board(self._deal.view, self._names):
            self._console.print(part)
        self._console.print(keyboard.menu(self._deal.view, self._names))
        asked = self._deal
        while self._deal is asked:
            try:
                self._obey(self._ask(f"{self._names[asked.turn]}> "))
            except NlkError as error:
                self._console.print(f"No: {error}.", style="yellow")

    def _obey(self, words: str) -> None:
        if words in ("help", "h", "?"):
            self._console.print(keyboard.HELP)
        elif words in _UNDO:
            self._undo()
        elif words == "concede":
            self._deal = self._deal.concede(self._deal.turn)
        elif words == "hint":
            if not self._hints:
                raise NlkError("with several people, hints are off unless you start with --hints")
            self._console.print(hint(self._deal.view, self._names))
        else:
            move = keyboard.read_move(words, self._deal.view, self._names)
            deal = self._deal.play(move)
            doubt = self._warn and warning(self._deal.view, move)
            if not doubt or self._ask(f"{doubt} Play it anyway? (yes or no) [no] ") in ("yes", "y"):
                self._advance(deal)

    def _advance(self, deal: Deal) -> None:
        self._deal = deal
        self._console.print(narrate(deal.view.steps[-1], self._names))

    def _undo(self) -> None:
        steps = self._deal.view.steps
        stops = [i for i, step in enumerate(steps) if step.seat not in self._bots]
        if self._deal.result and not self._deal.rewind(len(steps)).result:
            stops.append(len(steps))  # A concession is undone by itself.
        if not stops:
            raise NlkError("there is no move of yours to undo in this deal")
        self._deal = self._deal.rewind(stops[-1])
        self._console.print("Undone.")

    def _show_result(self) -> None:
        assert self._deal.result
        self._console.print()
        self._console.print(screen.verdict(self._deal.result, self._names), style="bold")
        self._console.print(screen.tally(self._current().match, self._names))

    def _between_deals(self) -> None:
        people = len(self._bots) < len(self._names)
        while self._deal.result:
            words = self._ask("Another deal? (yes, no or undo) [yes] ") if people else "yes"
            if words in ("no", "n"):
                raise _Quit
            if words in ("yes", "y", ""):
                before = self._current().match
                self._before, self._deal = before, before.next_deal(self._rng(before))
                self._console.print()
                self._announce()
            elif words in _UNDO:
                try:
                    self._undo()
                except NlkError as error:
                    self._console.print(f"No: {error}.", style="yellow")
