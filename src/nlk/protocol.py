"""The engine protocol: one JSON request a line in, one reply a line out."""

import json
import logging
import math
import random
from collections.abc import Callable, Iterator
from typing import IO, Any

from nlk import engine
from nlk.analysis.moves import analyse, analysis_to_json
from nlk.bots import BotFailure, Limits, make_bot
from nlk.bots.failure import FailureLog
from nlk.bots.searching import USUAL_NODES
from nlk.bots.spec import BotLike, parse_bot
from nlk.record.fields import Field
from nlk.record.positions import position_to_json, read_view
from nlk.rules import NlkError, View
from nlk.rules.errors import quote

MAX_LINE = 1_000_000

Reply = dict[str, Any]
log = logging.getLogger(__name__)


class Engine:
    """Answers the protocol's requests. It keeps its bot between them, but nothing of any game."""

    def __init__(self, bot: BotLike = "best", seed: int | None = None) -> None:
        self._spec, self._seed = parse_bot(bot), seed
        self._bot = make_bot(self._spec, seed)
        self._failures = FailureLog(self._spec.spec, log.error)
        self._ops: dict[str, Callable[[View, Field], Reply]] = {
            "legal": self._legal,
            "move": self._move,
            "solve": self._solve,
            "value": self._value,
            "analyse": self._analyse,
        }

    def serve(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        for line in _lines(requests):
            replies.write(json.dumps(self.answer(line), separators=(",", ":")).encode() + b"\n")
            replies.flush()

    def answer(self, line: bytes) -> Reply:
        try:
            request = _parse(line)
            op = request["op"].of(str)
            if op not in self._ops:
                raise request["op"].error(f"unknown op {quote(op)} (known: {', '.join(self._ops)})")
            return self._ops[op](read_view(request), request)
        except BotFailure as failure:
            self._failures.tell(failure)
            return {"error": f"the bot {failure}"}
        except NlkError as error:
            return {"error": str(error)}
        except Exception as error:  # Even a fault of ours must not end the caller's run.
            log.error("could not answer a request: %r", error)
            return {"error": f"internal error: {error!r}"}

    def _legal(self, view: View, _request: Field) -> Reply:
        return {
            "position": position_to_json(view.position),
            "legal": [str(move) for move in view.legal_moves()],
            "result": {"loser": view.result.loser} if view.result else None,
        }

    def _move(self, view: View, request: Field) -> Reply:
        limits = _limits(request)
        _refuse_if_over(view)
        bot = self._bot
        if limits.nodes is not None and self._seed is not None:
            # The answer must then depend on this request alone, not on those before it.
            asked = f"{self._seed} {len(view.steps)} {position_to_json(view.position)}"
            bot = self._spec.make(random.Random(asked).getrandbits(63))
        return {"move": str(bot.choose(view, limits))}

    def _solve(self, view: View, _request: Field) -> Reply:
        _refuse_if_over(view)
        solution = engine.solve(view.position)
        return {"loser": solution.loser, "best": [str(move) for move in solution.best]}

    def _value(self, view: View, request: Field) -> Reply:
        limits = _limits(request)
        if view.result:
            shares = [view.result.share(seat) for seat in range(view.position.players)]
            return {"loses": shares, "exact": True}
        nodes = USUAL_NODES if limits == Limits() else limits.nodes
        analysis = engine.evaluate(view, nodes, limits.ms, network=self._spec.network)
        total = sum(analysis.losses)
        return {"loses": [share / total for share in analysis.losses], "exact": analysis.exact}

    def _analyse(self, view: View, request: Field) -> Reply:
        found = analyse(view, _limits(request), network=self._spec.network)
        return {"moves": [*map(analysis_to_json, found)]}


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Each line, cut just past the limit, so that a huge one takes no memory."""
    while line := stream.readline(MAX_LINE + 2):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE)
        yield line.removesuffix(b"\n")


def _no_constant(name: str) -> None:
    raise NlkError(f"the line is not JSON: {name} is not a number")


def _parse(line: bytes) -> Field:
    if len(line) > MAX_LINE:
        raise NlkError(f"the line is longer than {MAX_LINE:,} bytes")
    if not line.strip():
        raise NlkError("the line is blank")
    try:
        request = json.loads(line.decode("utf-8-sig"), parse_constant=_no_constant)
    except UnicodeDecodeError as error:
        raise NlkError(f"the line is not UTF-8, at byte {error.start + 1}") from None
    except json.JSONDecodeError as error:
        raise NlkError(f"the line is not JSON: {error.msg}, at column {error.colno}") from None
    except NlkError:
        raise
    except (RecursionError, ValueError):
        raise NlkError("the line is nested too deeply or has a huge number") from None
    if not isinstance(request, dict):
        raise NlkError("the line is not a JSON object")
    return Field(request)


def _refuse_if_over(view: View) -> None:
    if view.result:
        raise NlkError("the deal is over")


def _limits(request: Field) -> Limits:
    ms = nodes = None
    if "ms" in request:
        value = request["ms"].value
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not 0 <= value < math.inf
        ):
            raise request["ms"].error("must be a number, 0 or more")
        ms = float(min(value, 10**12))
    if "nodes" in request and (nodes := request["nodes"].of(int)) < 0:
        raise request["nodes"].error("must be 0 or more")
    return Limits(ms, nodes)
