from redraft.terms.habits import Habits


def habit(*drafts):
    return Habits(("key", draft) for draft in drafts).of("Key")


def test_a_usual_word_gains_and_a_rare_one_loses():
    found = habit(*(f"Taste {number} drücken" for number in range(9)), "Die Umschalttasten", "Der private Schlüssel")
    assert found.log_odds("Tasten") > 0 > found.log_odds("Schlüssel")


def test_repeats_of_a_draft_make_no_habit():
    assert habit(*["Taste drücken"] * 50, "Der Schlüssel") is None
