"""SRT and WebVTT: what is said, with sentences running on from one caption to the next."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

import pysubs2

from lexpair.formats.base import plain_newlines
from lexpair.formats.documents.running_text import RunningText, damaged
from lexpair.formats.transcripts.marks import parse
from lexpair.formats.transcripts.speakers import speakers_of
from lexpair.formats.transcripts.speech import FINISHED, SOUND_NOTE

PAUSE_MS = 2000
"""A silence that ends a paragraph, unless the sentence plainly goes on."""
_ROLLING_SHARE = 0.3
_CAPTIONS_A_STOP = 20  # with fewer stops than that, the speech was transcribed without punctuation

_NEXT_NUMBER = "\n\n0\n"  # pysubs2 drops a number that ends a caption, taking it for that of the next
_TIMING = re.compile(r"^[^\S\n]*[\d:.,]+ *--> *[\d:.,]+", re.MULTILINE)
_VOICE = re.compile(r"<v[ .]([^<>]*)>")
_BEFORE_VOICE = re.compile(r"(?=<v[ .])")
_TAG = re.compile(r"</?[a-zA-Z\d][^<>]*>")
_OPENING_NOTE = re.compile(r"^\([^()]{1,30}\):? *(?=[A-Z])")
_NEW_SPEAKER = re.compile(r"(?:-(?!-)|[–‐]|>>+) *")
_IN_CAPITALS = re.compile(r"([A-Z][A-Z .'\d]{1,30}): +")
_CARRIED_OVER = re.compile(r"(\.\.\.|…)$")


class _Line(NamedTuple):
    text: str
    after_pause: bool
    new_speaker: bool


def read(text: str, keep_labels: bool = False) -> RunningText:
    lines, labels = _with_turns(list(_spoken_lines(_unrolled(_captions(text)))), keep_labels)
    punctuated = sum(bool(FINISHED.search(line.text)) for line in lines) * _CAPTIONS_A_STOP >= len(lines)
    paragraphs: list[list[str]] = []
    for line in lines:
        goes_on = punctuated and line.text.lstrip(".…")[:1].islower()
        if not paragraphs or line.new_speaker or (line.after_pause and not goes_on):
            paragraphs.append([line.text])
        elif goes_on and line.text.startswith(("...", "…")):
            paragraphs[-1][-1] = _CARRIED_OVER.sub("", paragraphs[-1][-1])
            paragraphs[-1].append(line.text.lstrip(".… "))
        else:
            paragraphs[-1].append(line.text)
    return RunningText([" ".join(paragraph) for paragraph in paragraphs], tally={"speaker_labels": labels})


def _captions(text: str) -> pysubs2.SSAFile:
    text = re.sub(r"\n{3,}", "\n\n", plain_newlines(text))  # pysubs2 takes minutes over a long run of them
    is_vtt = text.lstrip().startswith("WEBVTT")
    if is_vtt:
        # pysubs2 would take comments, styles and the names of captions for speech, and two timed words for a timing.
        timed = (block[found.start() :] for block in text.split("\n\n") if (found := _TIMING.search(block)))
        text = re.sub(r"<[\d:.]+>", "", _NEXT_NUMBER.join(timed))
    captions = pysubs2.SSAFile.from_string(text + _NEXT_NUMBER, "vtt" if is_vtt else "srt", keep_html_tags=True)
    if not captions:
        raise damaged("it has no cue with a timing")
    return captions


def _unrolled(captions: pysubs2.SSAFile) -> pysubs2.SSAFile:
    """Remove the lines that scrolling captions repeat, where each caption starts with the end of the one before."""
    shown = [
        [line.strip() for line in _TAG.sub("", caption.plaintext).split("\n") if line.strip()] for caption in captions
    ]
    repeated = [0, *map(_overlap, shown, shown[1:])]
    if sum(map(bool, repeated)) > max(1, _ROLLING_SHARE * len(captions)):
        for caption, lines, count in zip(captions, shown, repeated):
            caption.plaintext = "\n".join(lines[count:])
    return captions


def _overlap(before: list[str], after: list[str]) -> int:
    return next((count for count in (3, 2, 1) if count <= len(after) and before[-count:] == after[:count]), 0)


def _spoken_lines(captions: pysubs2.SSAFile) -> Iterator[_Line]:
    silent_since, voice, after_pause, new_speaker = 0, "", False, False
    for caption in captions:
        after_pause = after_pause or caption.start - silent_since >= PAUSE_MS
        silent_since = caption.end
        for turn in _BEFORE_VOICE.split(caption.plaintext):
            if (named := _VOICE.match(turn)) and named[1] != voice:
                voice, new_speaker = named[1], True
            speech = SOUND_NOTE.sub(" ", html.unescape(_TAG.sub("", turn)))
            for line in map(str.strip, speech.split("\n")):
                dash = _NEW_SPEAKER.match(line)
                said, new_speaker = line[dash.end() :] if dash else line, new_speaker or bool(dash)
                if said := " ".join(_OPENING_NOTE.sub("", said).split()):
                    yield _Line(said, after_pause, new_speaker)
                    after_pause = new_speaker = False


def _with_turns(lines: list[_Line], keep_labels: bool) -> tuple[list[_Line], int]:
    """The lines with a new turn where the label changes, and how many labels were left out."""
    parsed = [parse(line.text) for line in lines]
    speakers = speakers_of(parsed)
    spoken, labels, speaker, after_pause, new_speaker = [], 0, "", False, False
    for line, marks in zip(lines, parsed):
        label, said = "", line.text
        if marks.label in speakers:
            label, said = marks.label, marks.speech
        elif capitals := _IN_CAPITALS.match(f"{said} "):  # by the custom of subtitles, even if it never comes back
            label, said = capitals[1], said[capitals.end() :]
        after_pause = after_pause or line.after_pause
        new_speaker = new_speaker or line.new_speaker or label not in ("", speaker)
        speaker = label or ("" if line.new_speaker else speaker)
        labels += bool(label) and not keep_labels
        if said := line.text if keep_labels else _OPENING_NOTE.sub("", said):
            spoken.append(_Line(said, after_pause, new_speaker))
            after_pause = new_speaker = False
    return spoken, labels
