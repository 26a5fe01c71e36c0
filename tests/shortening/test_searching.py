import pytest
from stand_ins import ListedJudge, ListedScorer, shortened

LINE = "We painted the old boat green."
SPANS = {"green": 0.8, "old": 0.7}
WITHOUT_GREEN, WITHOUT_OLD = "We painted the old boat.", "We painted the boat green."


def test_the_judge_is_asked_no_more_once_a_wording_passes():
    judge = ListedJudge({WITHOUT_GREEN: 0.02, WITHOUT_OLD: 0.01})
    assert shortened([LINE], ListedScorer(SPANS), judge, max_words=5)[0] == [WITHOUT_GREEN]
    assert [(asked.before, asked.after) for asked in judge.asked] == [(LINE, WITHOUT_GREEN)]


def test_a_wording_that_the_judge_refuses_gives_way_to_the_next():
    judge = ListedJudge({WITHOUT_GREEN: 0.6, WITHOUT_OLD: 0.03})
    lines, ledger = shortened([LINE], ListedScorer(SPANS), judge, max_words=5)
    assert lines == [WITHOUT_OLD]
    (made,) = ledger.edits.values()
    assert (made.origin, made.grade, made.risk, made.needs_review) == ("span", "light", 0.03, False)


def test_the_default_keeps_the_words_where_force_takes_the_least_risky_and_marks_it():
    judge = ListedJudge({WITHOUT_GREEN: 0.6, WITHOUT_OLD: 0.4})
    assert shortened([LINE], ListedScorer(SPANS), judge, max_words=5)[0] == [LINE]
    lines, ledger = shortened([LINE], ListedScorer(SPANS), judge, max_words=5, cut="force")
    assert lines == [WITHOUT_OLD]
    assert all(made.needs_review for made in ledger.edits.values())


def test_the_light_level_asks_no_judge():
    judge, scorer = ListedJudge({}), ListedScorer({"old": 0.95, "green": 0.8})
    assert shortened([LINE], scorer, judge, max_words=5, cut="light")[0] == [WITHOUT_OLD]
    assert judge.asked == []


@pytest.mark.parametrize("cut", ["details", "force"])
@pytest.mark.parametrize(
    ("line", "word"),
    [("The goat nearly drowned.", "nearly"), ("We have never sailed.", "never")],
)
def test_a_hard_guard_binds_whatever_the_models_say(line, word, cut):
    judge = ListedJudge({line.replace(f"{word} ", ""): 0.0})
    lines, _ = shortened([line], ListedScorer({word: 0.99}), judge, max_words=3, cut=cut)
    assert word in lines[0]


def test_a_guard_on_an_open_class_gives_way_only_to_a_judge_that_is_sure():
    line, short = "She handed me a counterfeit note.", "She handed me a note."
    scorer = ListedScorer({"counterfeit": 0.8})
    for risk, expected in ((0.01, short), (0.1, line)):
        assert shortened([line], scorer, ListedJudge({short: risk}), max_words=5)[0] == [expected]


def test_the_scorer_is_called_once_for_many_passages_and_the_judge_sees_neighbours():
    scorer, judge = ListedScorer(SPANS), ListedJudge({WITHOUT_GREEN: 0.02})
    shortened(["It was Sunday.", LINE, "Then we slept."], scorer, judge, max_words=5)
    assert scorer.calls == 1
    (asked,) = (asked for asked in judge.asked if asked.before == LINE)
    assert (asked.previous, asked.following) == ("It was Sunday.", "Then we slept.")


def test_a_replacement_is_read_by_the_judge_and_logged():
    line, short = "We are going to win.", "We'll win."
    lines, ledger = shortened([line], ListedScorer({}), ListedJudge({short: 0.02}), max_chars=10)
    assert lines == [short]
    assert {made.origin for made in ledger.edits.values()} == {"replacement"}
    assert shortened([line], ListedScorer({}), ListedJudge({}), max_chars=10)[0] == [line]
    judge = ListedJudge({short: 0.02})
    assert shortened([line], ListedScorer({}), judge, max_chars=10, rewrites=False)[0] == [line]


def test_a_hesitation_goes_with_any_other_cut():
    line, short = "Um, we painted the old boat green.", "We painted the old boat."
    scorer = ListedScorer({"um": 0.99, "green": 0.8})
    judge = ListedJudge({short: 0.02, f"Um, we{short[2:]}": 0.01})
    assert shortened([line], scorer, judge, max_chars=28)[0] == [short]


def test_one_of_two_like_sentences_stays():
    line, scorer = "Get out! Get out! Now.", ListedScorer({"get out": 0.8})
    judge = ListedJudge({"Get out! Now.": 0.01, "Now.": 0.0})
    assert shortened([line], scorer, judge, max_words=3)[0] == ["Get out! Now."]
    assert shortened([line], scorer, judge, max_words=1)[0] == [line]


def test_no_cut_makes_a_stutter():
    line = "I thought, I honestly thought it sank."
    judge = ListedJudge({"I thought, I thought it sank.": 0.01})
    assert shortened([line], ListedScorer({"honestly": 0.9}), judge, max_words=6)[0] == [line]


def test_a_replacement_that_comes_to_open_its_sentence_gets_a_capital():
    scorer, judge = ListedScorer({"well": 0.99}), ListedJudge({"What's wrong?": 0.01})
    lines, _ = shortened(["Well, what's the matter?"], scorer, judge, max_chars=13)
    assert lines == ["What's wrong?"]
