"""A table never stalls: when a bot fails or overruns, greedy makes that one move."""

import logging
import queue
import threading

from nlk import engine
from nlk.bots.interface import NO_LIMITS, Bot, Limits
from nlk.bots.simple import GreedyBot
from nlk.bots.spec import uses_engine
from nlk.rules import Move, View

log = logging.getLogger(__name__)

GRACE = 3.0

_Job = tuple[Bot, View, Limits, "queue.SimpleQueue[Move | Exception]"]
# Threads that are waiting for work. They are reused because each has its own search memory.
_idle: "queue.LifoQueue[queue.SimpleQueue[_Job]]" = queue.LifoQueue()


def choose_safely(bot: Bot, view: View, limits: Limits = NO_LIMITS, grace: float = GRACE) -> Move:
    """A legal move, at most ``grace`` seconds past the limit, whatever the bot does."""
    if uses_engine(bot) and not engine.is_ready():
        return GreedyBot().choose(view)  # The game starts anyway while the engine compiles.
    answer = _in_time(bot, view, limits, grace)
    if not isinstance(answer, Exception) and answer in view.legal_moves():
        return answer
    log.warning("A bot failed (%r), so greedy made its move.", answer)
    return GreedyBot().choose(view)


def _answer(bot: Bot, view: View, limits: Limits) -> Move | Exception:
    try:
        return bot.choose(view, limits)
    except Exception as error:
        return error


def _in_time(bot: Bot, view: View, limits: Limits, grace: float) -> Move | Exception:
    answers: queue.SimpleQueue[Move | Exception] = queue.SimpleQueue()
    _free_worker().put((bot, view, limits, answers))
    try:
        return answers.get(timeout=grace + (limits.ms or 0) / 1000)
    except queue.Empty:
        return TimeoutError("it took too long")


def _free_worker() -> "queue.SimpleQueue[_Job]":
    try:
        return _idle.get_nowait()
    except queue.Empty:
        jobs: queue.SimpleQueue[_Job] = queue.SimpleQueue()
        threading.Thread(target=_work, args=(jobs,), name="nlk-bot", daemon=True).start()
        return jobs


def _work(jobs: "queue.SimpleQueue[_Job]") -> None:
    while True:
        bot, view, limits, answers = jobs.get()
        answer = _answer(bot, view, limits)
        _idle.put(jobs)
        answers.put(answer)
