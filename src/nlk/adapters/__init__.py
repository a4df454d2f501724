"""Observations and actions as numbers, the same in every environment for reinforcement learning.

The environments are in the modules ``batched``, ``gymnasium``, ``openspiel`` and ``pettingzoo``.
All but the first need the extra of their name.
"""

from nlk.adapters.encoding import ACTIONS, action_of, legal_mask, move_of, observation_size, observe

__all__ = ["ACTIONS", "action_of", "legal_mask", "move_of", "observation_size", "observe"]
