from itertools import product

from nlk.display import ALL_SEATS, scene, steps_after
from nlk.table.shared_scenes import scene_for, steps_since
from tests.helpers import fresh_deal, played_out


def test_each_viewer_gets_just_the_scene_that_would_be_made_for_them_alone():
    deal = played_out(fresh_deal(5))
    last = len(deal.view.steps)
    for step in (*range(0, last, 7), last):
        view = deal.rewind(step).view
        for is_open, tracker, seat in product((True, False), (True, False), (*range(5), None)):
            shown = ALL_SEATS if is_open else () if seat is None else (seat,)
            assert scene_for(view, seat, is_open, tracker) == scene(view, shown, tracker)
        assert steps_since(view, step // 2) == steps_after(view, step // 2)


def test_what_they_have_in_common_is_made_once():
    view = played_out(fresh_deal(), stop=9).view
    one, other = (scene_for(view, seat, is_open=False, tracker=False) for seat in (0, 1))
    assert one["piles"][2] is other["piles"][2]
    assert steps_since(view, 8) is steps_since(view, 8)
