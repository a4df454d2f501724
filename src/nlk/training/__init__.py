"""Learning the value network by self-play. Only the learner needs the ``train`` extra."""
