"""NLK in researchers' tools. Each module needs its own extra; all share one encoding."""

from nlk.adapters.encoding import ACTIONS, action_of, legal_mask, move_of, observation_size, observe

__all__ = ["ACTIONS", "action_of", "legal_mask", "move_of", "observation_size", "observe"]
