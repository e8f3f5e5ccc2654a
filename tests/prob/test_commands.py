"""What `prob` and `dist` accept, show and refuse."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokercalc import CalcError, Calculator, prob
from pokercalc.errors import LimitError


def run(script):
    return Calculator(seed=1).run(script)


@pytest.mark.parametrize(
    ("written", "meaning"),
    [
        ("count(A) >= 2", "{count(A)>=2}"),
        ("count(A, flop) >= 1 -given {hole in KK}", "{count(A,flop)>=1} -hand KsKh"),
        ("count(A) >= 2 -given pair", "{count(A) >= 2} -given {pair}"),
        ("{Trips OR Quads}", "{three_of_a_kind or four_of_a_kind}"),
        ("{count(10 j, FLOP) == 1}", "{count(TJ, flop) == 1}"),
        ("{count(♥) == 5}", "{count(hearts) == 5}"),
        ("{count(A♠ K♦) == 2}", "{count(AsKd) == 2}"),
        ("{pair+ and not two_pair +}", "pair"),
        ("{pair+ - two_pair+ == 1}", "pair"),
        ("{pair+flush == 1}", "{pair or flush}"),
        ("{hole in QQ+, AK and pair}", "{(hole in QQ+,AK) and pair}"),
        ("{hole in {QQ+, AK}}", "{hole in (QQ+,AK)}"),
        ("{hole not in 22+}", "{ranks(hole) == 2}"),
        ("{hole in 22+,!AA}", "{hole in 22-KK}"),
        ("{ranks == 5 and suits() == 1}", "{flush or straight_flush+}"),
        ("shape(3-4-3-3) -draw 13", "shape(4333) -draw 13"),
        ("flush -by river", "flush -draw 7"),
        ("flush -opponents 3", "flush -draw 7"),
    ],
)
def test_spellings(written, meaning):
    assert run(f"prob {written}").number == run(f"prob {meaning}").number > 0


@pytest.mark.parametrize(
    ("script", "lines"),
    [
        ("prob pair", ["One hand of 5 cards from a deck of 52", "1098240 of 2598960 hands"]),
        ("prob {hole in AA}", ["Hold'em to the river", "6 of 1326 ways to deal the hole cards"]),
        ("prob flush+ -hand AsKs -board 2s7s9c", ["holding A♠ K♠, board 2♠ 7♠ 9♣", "378 of 1081"]),
        ("prob pair -dead As -game short", ["from a deck of 36, without A♠"]),
        ("prob set -by flop -opponents 1", ["to the flop", "1 opponent", "set: a pocket pair"]),
        ("prob pair -hand AsAh -board 2c7d9h -by flop", ["1 of 1 deal", "certain"]),
        ("prob pair -hand AsKh -by flop", ["pair+ adds the better", "even if the board makes it"]),
        ("prob {count(8s, river) > 0}", ["river: that one card", "for all four, write count(8)"]),
        ("dist category -hand AhKh -by flop", ["or better", "royal flush", "█"]),
        ("dist shape -draw 13", ["4432", "21.55%", "13-0-0-0"]),
    ],
)
def test_displays(script, lines):
    display = run(script).display
    assert all(line in display for line in lines), display


@pytest.mark.parametrize(
    "script",
    [
        "dist opponents(AA) -opponents 9 -given pair+",
        "dist category -given {hole in 22+,AK} -board Jh7d2c",
        "dist points -draw 13",
        "dist shape -draw 13",
        "explain high_card",
        "report seven",
        "report outs",
    ],
)
def test_displays_fit_the_screen(script):
    assert max(map(len, run(script).display.splitlines())) <= 80


@pytest.mark.parametrize(
    ("quantity", "event"),
    [
        ("category", "{}"),
        ("shape", "shape({})"),
        ("count(A) - count(K)", "count(A)-count(K) == {}"),
    ],
)
def test_a_distribution_is_a_dict_of_chances(quantity, event):
    words = run(f"dist {{{quantity}}} -draw 6 -dead AsKd").value.split()
    chances = dict(zip(words[::2], map(Fraction, words[1::2]), strict=True))
    assert sum(chances.values()) == 1
    for outcome, chance in chances.items():
        assert prob(event.format(outcome), draw=6, dead="AsKd") == chance


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        ("{hole in 76s+}", "76s-KQs"),
        ("flush_draw -hand AsKs", "add -by flop"),
        ("gutshot -hand AsKs -board 2c3dQhJh", "add -by turn"),
        ("flush+ -given flush_draw -hand AsKs", "in the condition is judged at the river"),
        ("quads -given set -hand 8s8h -by turn", "in the condition is judged at the turn"),
        ("pair -hand AsKs -opponents 3", "-opponents changes nothing"),
        ("flush -draw 3", "takes five cards"),
    ],
)
def test_a_question_that_is_easily_misread_gets_a_note(arguments, note):
    assert note in run(f"prob {arguments}").notes


@pytest.mark.parametrize(
    "arguments",
    [
        "gutshot -hand AsKs -board 2c3dQhJh9d",
        "flush_draw -given top_pair -hand AsKs -by flop",
        "{opponents(AA) > 0} -opponents 3",
        "pair -draw 3",
    ],
)
def test_a_plain_question_gets_none(arguments):
    assert not run(f"prob {arguments}").notes


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("flsh", ['"flsh"', '"flush"']),
        ("two pair", ['"two"', '"two_pair"']),
        ("straight flush", ['"flush"', '"straight_flush"']),
        ("{}", ["empty"]),
        ("AKs", ['"hole in AKs"']),
        ("count(A)", ['"count(A)" is a number']),
        ("{count(A) or count(K) >= 2}", ['"count(A)" is a number']),
        ("{pair >= 2}", ['"pair" is yes or no']),
        ("{count(A) = 2}", ['"="', '"=="']),
        ("{pair && flush}", ['"&&"', '"and"']),
        ("{pair and}", ["ends too soon"]),
        ("(pair", ['"(" is still open']),
        ("{count(A > 1}", ['")" is missing']),
        ("{count(aces) > 1}", ['"aces"', '"A"']),
        ("{count(harts) > 1}", ['"harts"', '"hearts"']),
        ("{count(AA) > 0}", ['"AA" names a rank twice']),
        ("{count(A, flp) > 0}", ['"flp"', '"flop"']),
        ("{count(2) > 0} -game short", ['"2"', "short deck"]),
        ("{count(A, turn) > 0} -by flop", ['"turn" is not dealt']),
        ("{points > 1.5}", ['"1.5"']),
        ("set+", ['"set+"']),
        ("pair(flop)", ['"pair" takes no zone', "ranks(flop) == 2"]),
        ("category", ["dist category"]),
        ("shape(4333)", ["13 cards", "-draw 13"]),
        ("shape(433) -draw 10", ['"433"']),
        ("{hole in QQ:0.5,AA}", ["weights"]),
        ("{opponents(QQ:50%) > 0} -opponents 1", ["weights"]),
        ("{hole in XX}", ['"XX"']),
        ("{opponents(AA) > 0}", ["-opponents N"]),
        ("pair -opponents 10", ["1 to 9"]),
        ("pair -draw 53", ["1 to 52"]),
        ("pair -draw 0", ["-draw"]),
        ("pair -draw 5 -hand AsKs", ['"-hand"', "-draw"]),
        ("{suits(flop) == 1} -draw 3", ['"flop"', "-draw"]),
        ("pair -hand As", ["2 hole cards"]),
        ("pair -board AsKs", ["3 to 5"]),
        ("pair -board AsKsQsJs -by flop", ["past the flop"]),
        ("pair -by showdown", ['"showdown"']),
        ("pair -hand AsKs -dead As", ["As appears twice"]),
        ("pair -game omaha", ["Omaha"]),
        ("pair -given {hole in AA} -hand KsKh", ["never"]),
        ("pair -given flush or straight", ['"or straight"', "braces"]),
    ],
)
def test_errors_name_the_cause(arguments, words):
    with pytest.raises(CalcError) as caught:
        run(f"prob {arguments}")
    said = f"{caught.value.message} {caught.value.hint}"
    assert all(word in said for word in words), said


@pytest.mark.parametrize(
    "event",
    [
        "(" * 5000 + "pair" + ")" * 5000,
        "not " * 3000 + "pair",
        "-" * 5000 + "1 < points",
        "points < " + "9" * 5000,
        " or ".join(["pair"] * 1000),
        "pair" + " " * 10**6,
    ],
    ids=["parentheses", "nots", "signs", "digits", "terms", "length"],
)
def test_limits(event):
    with pytest.raises(LimitError, match="limit"):
        prob(event)


WORDS = "pair flush+ set count( ranks( A hearts , flop ) ( hole in AA and or not + - >= == 1 ² ١ {"


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7))
def test_any_words_give_a_chance_or_a_clear_error(words):
    try:
        assert 0 <= prob(" ".join(words), hand="AsKs", board="2s7s9c") <= 1
    except CalcError as error:
        assert error.message
