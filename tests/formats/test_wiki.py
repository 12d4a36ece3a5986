import pytest

from helpers import stored_text

WIKI = (
    '<doc id="12" url="https://en.wikipedia.org/wiki?curid=12" title="Salt &amp; &quot;sand&quot;">\n'
    "Deserts of the\nThe days are hot.\n\n</doc>\n"
    '<doc id="25" title="Night">\nThe nights are cold.\n</doc>\n'
)
TEXT = ["Deserts of the", "The days are hot .", "The nights are cold ."]


@pytest.mark.parametrize("name", ["AA/wiki_00", "wiki.txt", "wiki.xml"])
def test_each_doc_is_a_document_with_its_id_and_title(add, name):
    corpus = add(name, WIKI)
    assert stored_text(corpus) == TEXT
    documents = [corpus.index.documents.describe(number) for number in range(corpus.info()["documents"])]
    assert [(one["document"], one["metadata"]["title"]) for one in documents] == [
        ("12", 'Salt & "sand"'),
        ("25", "Night"),
    ]


def test_a_file_of_many_pieces_that_ends_early(add):
    corpus = add("wiki_00", (WIKI * 20).removesuffix("</doc>\n"), piece_bytes=500)
    assert stored_text(corpus) == TEXT * 20 and corpus.info()["documents"] == 40


def test_the_same_tags_around_tokens_are_a_vertical_file(add):
    tokens = "<s>\nHot\tJJ\thot\ndays\tNNS\tday\nare\tVBP\tbe\nlong\tJJ\tlong\n</s>\n" * 5
    corpus = add("a.vrt", f'<doc id="1" title="The desert">\n{tokens}</doc>\n')
    assert list(corpus.info()["report"]["formats"]) == ["vrt"]
