"""Where the ``nlk`` command and ``python -m nlk`` begin.

Until :func:`run` has begun, Ctrl-C prints a traceback. So neither this module nor the package
imports anything at its top.
"""

_INTERRUPTED = 130


def run() -> None:
    try:
        import os
        import signal

        usual = signal.getsignal(signal.SIGINT)
        if usual is signal.default_int_handler:  # A background job ignores Ctrl-C.
            # There is nothing to tidy yet, and an import may swallow an exception or wrap it.
            signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
        from nlk.cli import main

        signal.signal(signal.SIGINT, usual)
        main(prog_name="nlk")
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None


if __name__ == "__main__":
    run()
