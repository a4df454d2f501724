from dataclasses import replace

from click.testing import CliRunner

from nlk import read_record, write_record
from nlk.cli import main
from tests.helpers import FIXTURES


def test_a_replay_counts_the_moves_that_bots_made_below_their_strength(tmp_path):
    record = read_record(FIXTURES / "record-v1.nlk")
    marked = replace(record, weakened_moves={0: (3, 4)}, replaced_moves={0: (9,)})
    write_record(marked, tmp_path / "game.nlk")
    output = CliRunner().invoke(main, ["replay", str(tmp_path / "game.nlk"), "--check"]).output
    assert output.count("below") == output.count("Bots made 3 moves below") == 1
