from tests.hosting import TABLE, Hosted

NONE = {"pictures": False, "large_text": False, "descriptions": False, "whisper": False}


def test_a_preference_is_ones_own_and_outlasts_a_restart(tmp_path):
    table = Hosted("Maria", "Tom", folder=tmp_path)
    others = table.view("Maria"), table.view(TABLE)
    table.do("Tom", "prefer", pictures=True, whisper=True)
    table.do("Tom", "prefer", large_text=True, whisper=False)
    assert (table.view("Maria"), table.view(TABLE)) == others
    assert table.view("Maria")["preferences"] == NONE
    table.store.close()
    assert Hosted(folder=tmp_path).view("Tom")["preferences"] == NONE | {"pictures": True, "large_text": True}


def test_a_borrower_chooses_on_any_phone_and_leaves_its_owners_choices_alone():
    table = Hosted("Maria", "Tom")
    table.do("Maria", "add_person", name="Nana")
    table.do("Tom", "prefer", seat_of="Nana", large_text=True)
    assert table.view("Tom")["preferences"] == NONE
    assert table.view("Maria")["lent_preferences"] == {table.seat("Nana"): NONE | {"large_text": True}}
    assert table.view(TABLE)["lent_preferences"] == {}
    assert table.refused("Maria", "prefer", seat_of="Tom", pictures=True) == "own_preferences_only"
