"""The review's budget, its order and its slices. All are counted in nodes, never timed."""

import json
from dataclasses import replace

import pytest
from pydantic import TypeAdapter, ValidationError

from nlk import Deal, engine, read_record
from nlk.engine.network.weights import load_weights
from nlk.review import Review, judge, review
from nlk.review.budget import Budget, finish
from nlk.review.comparison import BATCH_NODES, Comparison, confirm
from nlk.review.findings import FORMAT_VERSION
from nlk.review.in_parts import ReviewJob
from nlk.rules import parse_move
from tests.helpers import FIXTURES, ending_for_three, fresh_deal, played_out, shedding


def run(job):
    """The work of each slice, and the partial review after each part."""
    slices, partials = [], {}
    while not job.is_whole:
        spent, done = job.spent, job.done
        job.step()
        slices.append(job.spent - spent)
        partials.setdefault(job.parts_ready, job.partial())
        assert done <= job.done
        assert (job.done == 1) == job.is_whole
    return slices, [partial for partial in partials.values() if partial]


def judged(partial):
    return {seat for seat, player in enumerate(partial["players"]) if player}


@pytest.fixture(scope="module")
def weak():
    """Nine beginners, reviewed with an account of what the engine itself says it did."""
    [deal], nodes = read_record(FIXTURES / "nine-beginners.nlk").match.deals, []

    def counted(function):
        def call(*arguments, **named):
            nodes.append((answer := function(*arguments, **named)).nodes)
            return answer

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in ("evaluate", "truncated_playout"):
            patch.setattr(engine, name, counted(getattr(engine, name)))
        job = ReviewJob(deal, first_seat=6, nodes=600)
        return job, *run(job), sum(nodes)


def test_weak_play_keeps_within_the_budget_and_in_short_slices(weak):
    job, slices, _, engines_count = weak
    assert job.allowed / 2 < engines_count < job.spent <= job.allowed
    assert max(slices) < 10_000


def test_the_asker_comes_first_and_what_was_shown_stays(weak):
    job, _, partials, _ = weak
    whole = job.result()
    assert [(judged(p), p["has_luck"]) for p in partials[:2]] == [({6}, False), ({6}, True)]
    assert partials[1]["players"][6] == whole["players"][6]
    for partial in partials:
        assert partial["choices"] == [c for c in whole["choices"] if c["seat"] in judged(partial)]
        steps = {choice["step"] for choice in partial["choices"]}
        assert partial["moments"] == [m for m in whole["moments"] if m["step"] in steps]
        assert len(partial["chances"]) == len(whole["chances"])
        with pytest.raises(ValidationError, match="version"):
            TypeAdapter(Review).validate_python(partial)


def test_the_review_is_the_same_whoever_asks_and_whenever():
    deal = ending_for_three()
    job = ReviewJob(deal, first_seat=9)  # There is no such seat.
    job.step(), job.step()
    job.prefer(2), job.prefer(1), job.prefer(2)
    assert [judged(partial) for partial in run(job)[1][:2]] == [{2}, {1, 2}]
    assert job.result() == review(deal)


def test_a_long_deal_gets_no_larger_budget_than_a_usual_one(monkeypatch):
    def allowed(deal):
        job = ReviewJob(deal)
        while not job.parts_ready and not job.done:
            job.step()
        return job.allowed

    monkeypatch.setattr("nlk.review.in_parts._USUAL_CHOICES", 20)
    whole = played_out(fresh_deal())
    half = whole.rewind((len(whole.view.steps) + 70) // 2)
    assert allowed(whole) == pytest.approx(allowed(half), rel=0.01)


def test_a_hard_ending_is_left_as_an_estimate_rather_than_hold_up_a_slice():
    ranks = ("2468TQA", "3579JK")
    hands = (
        " ".join(r + s for n, s in enumerate("cdhs") for r in ranks[n % 2 ^ p]) for p in (0, 1)
    )
    deal = played_out(Deal.from_position(shedding("|".join(hands) + "|" * 7).position), stop=6)
    slices, _ = run(job := ReviewJob(deal))
    assert not any(choice["exact"] for choice in job.result()["choices"])
    assert 3000 < max(slices) < 10_000
    assert job.spent <= job.allowed


def test_an_ending_too_hard_for_the_first_look_is_still_proved():
    view = shedding("7c 9c Jc 8d Td Qd 7h 8s Ts|8c Tc Qc 7d 9d Jd 8h 7s 9s||")
    assert not engine.evaluate(view, 800, solver_nodes=0).exact
    found = review(played_out(Deal.from_position(view.position)))
    assert all(choice["exact"] for choice in found["choices"])


def test_an_estimate_is_very_bad_only_if_playouts_agree(monkeypatch):
    def grades():
        deal = ending_for_three()
        [reviewed] = [choice for choice in review(deal)["choices"] if choice["cost"] > 0.16]
        judged = judge(deal.rewind(reviewed["step"]).view, reviewed["played"])
        return [(choice["grade"], choice["exact"]) for choice in (reviewed, judged)]

    assert grades() == [("very_bad", False)] * 2
    monkeypatch.setattr(engine, "truncated_playout", lambda *_: engine.Playout((0.25,) * 4, 300))
    assert grades() == [("bad", False)] * 2


def test_spare_budget_finds_a_blunder_that_the_first_look_passed(monkeypatch):
    start, evaluate = Deal.from_position(ending_for_three().rewind(6).position), engine.evaluate

    def short_sighted(view, nodes, **more):
        if not view.steps and nodes < 1000:
            return engine.Analysis(parse_move("9d"), (0, 0.5, 0.5, 0), False, nodes)
        return evaluate(view, nodes, **more)

    monkeypatch.setattr(engine, "evaluate", short_sighted)
    [choice] = review(start.play("9d"))["choices"]
    assert (choice["better"], choice["grade"]) == ("Kc", "very_bad")


def test_playouts_stop_when_the_answer_is_clear_or_the_budget_is_gone(monkeypatch):
    view = shedding("Ac|Kh Ah|Qh Jh|", table="7c", size=3)
    blunder = Comparison(view, parse_move("take"), parse_move("Ac"), (), 1, False)

    def batches(losses, most_nodes=None):
        def playout(view, nodes, seed):
            return engine.Playout((losses[seed % 2] if view.position.hands[0] else 0.4,), nodes)

        monkeypatch.setattr(engine, "truncated_playout", playout)
        finish(confirm(budget := Budget(), found := replace(blunder), most_nodes))
        return budget.spent / BATCH_NODES, found.is_confirmed

    assert batches((1, 0.9)) == (1, True)
    assert batches((0, 0.1)) == (1, False)
    assert batches((0, 1)) == (4, True)
    assert batches((0, 1), 3 * BATCH_NODES - 1) == (2, True)
    assert batches((1, 0.9), BATCH_NODES - 1) == (0, False)


def test_a_review_names_its_network():
    found = review(ending_for_three())
    assert int(found["network"], 16) == load_weights().digest
    assert load_weights(FIXTURES / "network-v1.npz").digest != load_weights().digest
    assert replace(load_weights(), about={}).digest == load_weights().digest


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_every_version_of_the_format_fits_the_schema(version):
    stored = json.loads((FIXTURES / f"review-v{version}.json").read_bytes())
    TypeAdapter(Review).validate_python(stored, strict=True)
    assert stored["moments"]
    assert (stored["version"], "network" in stored) == (version, version > 1)
