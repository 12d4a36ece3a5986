"""Transcripts: labels, time stamps and sound notes are no words, and segments run on until the speaker changes."""

import json

import pytest

from helpers import stored_text
from lexpair.formats.transcripts.turns import without_marks
from lexpair.ingest.wording import left_out
from lexpair.tokens.pieces import Piece

ONE = "The days were hot and the nights were cold ."
INTERVIEW = "Interviewer: Was he old\nWoman: The man left. [laughs]\nInterviewer: Why?\nWoman: He said: go (laughs)"
SAID = ["Was he old", "The man left .", "Why ?", "He said : go"]


def vtt(*cues):
    return "WEBVTT\n\n" + "\n\n".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}" for n, cue in enumerate(cues))


def rtf(text):
    return "{\\rtf1 " + text.replace("\n", "\\par ") + "}"


# A file's name and content, its sentences, and how many labels and stamps are left out.
TRANSCRIPTS = {
    "WebVTT names": (
        "a.vtt",
        vtt("Ann Young: The days were hot and", "Ann Young: the nights were cold.", "Bo: so", "Bo: wet"),
        [ONE, "so wet"], 4, 0,
    ),
    "interview": ("a.txt", INTERVIEW, SAID, 4, 0),
    "interview in RTF": ("a.rtf", rtf(INTERVIEW), SAID, 4, 0),
    "interview in a row": ("a.jsonl", json.dumps({"text": INTERVIEW}), SAID, 4, 0),
    "turns that a PDF joins": ("a.txt", f"{INTERVIEW}\nInterviewer: Now? Woman: Yes.", [*SAID, "Now ?", "Yes ."], 6, 0),
    "label and stamp": (
        "a.txt",
        "Speaker 1  0:02\nThe days were hot and\n\nSpeaker 1  0:05\nthe nights were cold.\n\nSpeaker 2  0:09\nyes",
        [ONE, "yes"], 3, 3,
    ),
    "stamps in words": (
        "a.txt",
        "Ann Young\n2 minutes 3 seconds\nIt took an hour.\nBo Li\n2 minutes 9 seconds\nNo\n"
        "Ann Young\n1 hour 1 second\nIt took 2 minutes 3 seconds",
        ["It took an hour .", "No", "It took 2 minutes 3 seconds"], 3, 3,
    ),
    "spans": (
        "a.txt",
        "[00:00.000 --> 00:03.000]  The days were hot and\n[00:03.000 --> 00:06.000]  the nights were cold.",
        [ONE], 0, 2,
    ),
    "stamps on their own lines": (
        "a.txt", "0:00\nThe days were hot and\n0:03\n[Music]\n0:05\nthe nights were cold.", [ONE], 0, 3,
    ),
    "no punctuation": ("a.txt", "0:00\nthe days were hot\n0:03\nwe left", ["the days were hot", "we left"], 0, 2),
    "table": ("a.tsv", "start\tend\ttext\n0\t3\tThe days were hot and\n3\t6\tthe nights were cold.", [ONE], 0, 2),
    "table with speakers": (
        "a.csv", "Start,End,Speaker,Text\n0:00,0:03,A,It was\n0:03,0:06,A,hot\n0:06,0:09,B,so it was.",
        ["It was hot", "so it was ."], 3, 3,
    ),
    "segments": (
        "a.txt",
        "It was late.\nWe left.\nThe days were\nhot and the nights were cold.\nWho knew?\nNobody\ncame.\nWe slept.",
        ["It was late .", "We left .", ONE, "Who knew ?", "Nobody came .", "We slept ."], 0, 0,
    ),
    "chat": (
        "a.txt",
        "12/07/2017, 22:34 - Ann Young added you\n12/07/2017, 22:35 - Ann Young: It was hot\n"
        "12/07/2017, 22:35 - Ann Young: so cold now\n12/07/2017, 22:36 - +44 7700 900123: <Media omitted>",
        ["It was hot", "so cold now"], 3, 4,
    ),
}  # fmt: skip


@pytest.mark.parametrize("layout", TRANSCRIPTS)
def test_a_transcript_is_one_document_of_what_is_said(add, layout):
    name, content, sentences, labels, stamps = TRANSCRIPTS[layout]
    corpus = add(name, content)
    report = corpus.info()["report"]
    assert stored_text(corpus) == sentences
    assert (report["documents"], report["tidied"]["speaker_labels"], report["tidied"]["time_stamps"]) == (
        1,
        labels,
        stamps,
    )


@pytest.mark.parametrize("layout", ["WebVTT names", "interview", "interview in RTF", "interview in a row", "chat"])
def test_labels_can_be_kept(add, layout):
    corpus = add(*TRANSCRIPTS[layout][:2], keep_labels=True)
    text = " ".join(stored_text(corpus))
    assert "Ann Young :" in text or "Woman :" in text
    assert left_out(corpus.info()["report"]) == []


def test_the_report_says_what_was_left_out(add):
    report = add(*TRANSCRIPTS["chat"][:2]).info()["report"]
    assert left_out(report) == ["Left out of the import: 3 speaker labels; 4 time stamps."]


PROSE = "The day was hot and the night was cold, so that nobody in the old town could sleep.\n"
NO_TRANSCRIPTS = {
    "notes": "Note: It is hot.\nSource: The sun.\n" * 3,
    "reported speech": "He said: It is hot.\nShe said: It is cold.\n" * 3,
    "terms": "Heat: what is hot.\nCold: what is not.\nRain: what is wet.",
    "one recurring heading": f"Recommendation: Wait.\n{PROSE * 2}" * 4,
    "a quoted exchange": PROSE * 40 + "Ann: Hot?\nBo: Cold.\n" * 2,
    "a timetable": "9:00 Welcome\n9:30 Hot days\n10:15 Coffee\n10:30 Cold nights",
    "verses": "1:1 It was hot.\n1:2 It was cold.\n1:3 It was wet.",
    "a diary": "12/07/2017, 22:35 - went out\n13/07/2017, 08:00 - came home",
}


@pytest.mark.parametrize("kind", NO_TRANSCRIPTS)
def test_other_text_stays_as_it_is(kind):
    assert without_marks(NO_TRANSCRIPTS[kind], Piece("a.txt", None, 0)) == NO_TRANSCRIPTS[kind]


def test_a_table_has_a_document_for_each_recording(add):
    rows = "".join(f"{start},{start + 3},{talk},It was hot.\n" for talk in "ab" for start in (0, 3, 6))
    table = f"start,end,talk,text\n{rows}"
    assert add("a.csv", table).info()["report"]["documents"] == 2
    assert add("a.csv", table, keep_labels=True).info()["report"]["documents"] == 6


def test_a_table_of_periods_is_no_transcript(add):
    table = "start,end,text\n1914,1918,It was a long war.\n1939,1945,It was a longer war."
    assert add("a.csv", table).info()["report"]["documents"] == 2


def test_a_long_transcript_is_the_same_wherever_it_is_cut(add):
    text = "Ann Young  0:02\nThe days were hot and\nthe nights were cold.\n\nBo Li  0:09\nWe slept.\n\n" * 4000
    assert stored_text(add("a.txt", text, piece_bytes=1 << 18)) == [ONE, "We slept ."] * 4000


def test_segments_run_on_when_each_is_a_paragraph(add):
    segments = "It was a long and very hot day in the town, and\nwe met\nAnn there.\n"
    segments += "The\ndays were hot and the nights were cold.\n"
    sentences = ["It was a long and very hot day in the town , and we met Ann there .", ONE]
    assert stored_text(add("a.rtf", rtf(segments * 2))) == sentences * 2


@pytest.mark.parametrize("stamp", ["", "[00:{:02}.000 --> 00:59.000]  "])
def test_speech_after_a_colon_at_a_segments_end_starts_a_sentence(add, stamp):
    segments = ["The old man looked at the", "door and said:", "“The young one is in the", "yard with the dog.”"] * 3
    corpus = add("a.txt", "\n".join(stamp.format(3 * at) + text for at, text in enumerate(segments)))
    assert corpus.info()["sentences"] == 6
