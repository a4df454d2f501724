"""``python -m nlk``."""

from nlk.cli import main

if __name__ == "__main__":
    main(prog_name="nlk")
