"""What the PettingZoo and Gymnasium environments share."""

import numpy as np
from gymnasium import spaces

from nlk.adapters.encoding import observation_size
from nlk.kernel.board import CARDS
from nlk.rules import Deal, NlkError, full_deck

RENDER_MODES = ["ansi", "human"]


def observation_space(players: int) -> spaces.Box:
    full_deck(players)
    return spaces.Box(0, CARDS, (observation_size(players),), np.uint8)


def checked_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise NlkError(f"render_mode is one of {RENDER_MODES} or None, not {mode!r}")
    return mode


def render(deal: Deal, mode: str | None) -> str | None:
    if mode == "human":
        print(deal.position)
    return str(deal.position) if mode == "ansi" else None
