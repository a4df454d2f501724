"""The Python that drives the compiled code through a ``Core``, the same for both builds."""
