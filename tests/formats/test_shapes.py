import re

from hypothesis import given
from hypothesis import strategies as st

from lexpair.formats.shapes import shapes_of
from lexpair.native.strings import Strings

PLAIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9.,:/'-]*")
ROWS = st.lists(st.lists(st.text("aZ1-é_ |", max_size=3), min_size=1, max_size=4).map("\t".join), min_size=1)


@given(ROWS, st.permutations([0, 1, 2]))
def test_only_a_form_and_a_lemma_that_are_plain_get_stand_ins(rows, places):
    form, lemma, _ = places
    shapes, words = [], []
    for number, row in enumerate([*rows, "Hot\tdays\tNN"]):
        cells = row.split("\t")
        if len(cells) > max(form, lemma) and all(PLAIN.fullmatch(cells[at]) for at in (form, lemma)):
            words.append((number, cells[form], cells[lemma]))
            cells[form] = cells[lemma] = "a"
        shapes.append("\t".join(cells))
    found = shapes_of(Strings.of([*rows, "Hot\tdays\tNN"]), form, lemma)
    assert found.shapes.to_list() == shapes
    assert list(zip(found.plain, found.forms.to_list(), found.lemmas.to_list())) == words
