"""A match at one keyboard, saved whenever it waits for a person, and after each deal."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rich.console import Console

from nlk import engine
from nlk.bots.simple import GreedyBot
from nlk.display import scene, steps_after
from nlk.languages import Words
from nlk.record import RecordError
from nlk.rules import Deal, HouseRules, NlkError, full_deck
from nlk.terminal import coach, keyboard
from nlk.terminal.board import show_board
from nlk.terminal.codes import Typing
from nlk.terminal.menu import show_help, show_menu
from nlk.terminal.narration import Narrator
from nlk.terminal.saved_match import SavedMatch
from nlk.terminal.screen import say
from nlk.terminal.seated_bot import AbsentBot, SeatedBot
from nlk.terminal.vocabulary import Vocabulary


class _Quit(Exception):
    pass


class Game:
    """Asks the people for their moves, lets the bots make theirs, and tells what happens.

    Args:
        console: Where to print.
        words: The language.
        match: The match to play on.
        bots: The bot in each seat that has no person.
        hints: Whether people may ask for hints.
        warn: Whether to ask before a very bad move.
    """

    def __init__(
        self,
        console: Console,
        words: Words,
        match: SavedMatch,
        bots: Mapping[int, SeatedBot | AbsentBot],
        *,
        hints: bool,
        warn: bool,
    ) -> None:
        self._console, self._words, self._match, self._bots = console, words, match, bots
        self._hints, self._warn = hints, warn
        self._names = match.record.names
        self._people = [seat for seat in range(len(self._names)) if seat not in bots]
        reader = self._people[0] if len(self._people) == 1 else None
        self._narrator, self._vocabulary = Narrator(words, self._names, reader), Vocabulary(words)
        self._typed_ahead: str | None = None

    def run(self, deals: int | None = None) -> None:
        """Play until the players stop, or until this many deals have ended."""
        match = self._match
        match.save()  # Fail now, not after an hour's play.
        last = match.number - 1 + deals if deals else None
        try:
            self._welcome()
            self._begin_deal()
            while True:
                while not match.deal.result:
                    self._turn()
                if not self._people:
                    match.save()  # No prompt will do it.
                self._show_result()
                if match.number == last:
                    break
                self._between_deals()
        except (EOFError, KeyboardInterrupt):
            self._console.print()
        except _Quit:
            pass
        finally:
            match.save()

    def _say(self, key: str, style: str = "", **blanks: object) -> None:
        say(self._console, self._words(key, you=False, **blanks), style)

    def _ask(self, prompt: str) -> str:
        try:
            self._match.save()
        except RecordError as error:
            self._say(
                "game.not_saved", "yellow", file=self._match.path, why=self._words.explain(error)
            )
        typed, self._typed_ahead = self._typed_ahead, None
        if typed is None:
            typed = keyboard.ask(self._console, prompt)
        else:
            say(self._console, f"{prompt} {typed}")
        if self._vocabulary.meaning(typed) == "quit":
            raise _Quit
        return typed

    @contextmanager
    def _explaining_refusals(self) -> Iterator[None]:
        try:
            yield
        except NlkError as error:
            say(self._console, self._words.explain(error), "yellow")

    def _welcome(self) -> None:
        if any(bot.needs_engine for bot in self._bots.values()):
            if engine.is_compiled() or not self._people:
                coach.wait_for_engine(self._words)
            else:
                engine.start()
                self._say("game.simple_bots")
        if (rules := self._match.deal.position.rules) != HouseRules():
            say(self._console, "\n".join(self._narrator.house_rules(rules)))
        if self._hints and len(self._people) > 1:
            self._say("game.hints_on")
        if self._people:
            self._say("game.how_to_help")

    def _begin_deal(self) -> None:
        match = self._match
        self._say("game.deal", "bold", number=match.number)
        if (dealer := match.deal.dealer) is not None:
            say(self._console, self._narrator.about("deals_now", dealer))
            if match.awaits_cut:
                self._cut((dealer - 1) % len(self._names))
        self._tell_last_moves(len(self._names))

    def _cut(self, seat: int) -> None:
        """Rule 4. A script in a pipe is not asked: its next line is a move, or Enter for one."""
        if seat in self._bots or not keyboard.is_keyboard():
            self._match.cut(None)
        you, most = seat == self._narrator.reader, len(full_deck(len(self._names))) - 1
        prompt = self._words("game.ask_cut", you=you, name=self._names[seat], most=most)
        cards = None
        while self._match.awaits_cut:
            typed = self._ask(prompt)
            with self._explaining_refusals():
                if self._vocabulary.meaning(typed) == "help":
                    show_help(self._console, self._words)
                elif self._vocabulary.is_move(typed):
                    self._typed_ahead, cards = typed, None
                    self._match.cut(None)
                else:
                    self._match.cut(cards := self._vocabulary.read_cut(typed))
        say(self._console, self._narrator.about("did.no_cut" if cards == 0 else "did.cut", seat))

    def _turn(self) -> None:
        deal = self._match.deal
        if bot := self._bots.get(deal.turn):
            move = bot.choose(deal.view)
            if move is None:
                move = GreedyBot().choose(deal.view)
                self._match.mark_replaced()
            self._advance(deal.play(move))
            return
        now = scene(deal.view, shown=[deal.turn], tracker=False)
        self._console.print()
        show_board(self._console, now, self._narrator, open_hands=False)
        show_menu(self._console, now, self._narrator)
        while self._match.deal is deal:
            with self._explaining_refusals():
                self._apply_command(self._ask(f"{self._names[deal.turn]}>"))

    def _apply_command(self, typed: str) -> None:
        deal = self._match.deal
        match self._vocabulary.meaning(typed):
            case "help":
                show_help(self._console, self._words)
            case "undo":
                self._undo()
            case "concede":
                self._match.deal = deal.concede(deal.turn)
            case "hint" if self._hints:
                say(self._console, coach.hint(deal.view, self._narrator))
            case "hint":
                raise NlkError(Typing.HINTS_OFF)
            case _:
                move = self._vocabulary.read_move(typed, deal.view, self._names)
                after = deal.play(move)
                doubt = self._warn and coach.warning(deal.view, move, self._words)
                if not doubt or self._confirms(doubt):
                    self._advance(after)

    def _confirms(self, doubt: str) -> bool:
        say(self._console, doubt, "yellow")
        return self._vocabulary.meaning(self._ask(self._words("game.ask_anyway"))) == "yes"

    def _advance(self, deal: Deal) -> None:
        self._match.deal = deal
        self._tell_last_moves(1)

    def _tell_last_moves(self, moves: int) -> None:
        view = self._match.deal.view
        for step in steps_after(view, max(len(view.steps) - moves, 0)):
            say(self._console, self._narrator.step(step))

    def _undo(self) -> None:
        self._match.undo()
        self._say("game.undone")

    def _show_result(self) -> None:
        outcome = scene(self._match.deal.view)["result"]
        assert outcome
        self._console.print()
        say(self._console, self._narrator.ending(outcome), "bold")
        say(self._console, self._narrator.tally(self._match.record.match))

    def _between_deals(self) -> None:
        while self._match.deal.result:
            typed = self._ask(self._words("game.ask_again")) if self._people else ""
            answer = self._vocabulary.meaning(typed) if typed else "yes"
            if answer == "no":
                raise _Quit
            if answer == "yes":
                self._match.shuffle_next()
                self._console.print()
                self._begin_deal()
            elif answer == "undo":
                with self._explaining_refusals():
                    self._undo()
