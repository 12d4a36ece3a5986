"""The runs of a Word document that are no running text: hidden ones, and the marks of notes."""

from collections.abc import Callable, Iterator

from lexpair.formats.documents.markup import Element, attribute, name_of
from lexpair.formats.documents.note_marks import is_note_mark, without_note_mark
from lexpair.formats.documents.styles import inherited

_OFF = ("0", "false", "off")


class _Property:
    """A property of text that a run may set itself, or take from its character style or its paragraph's style."""

    def __init__(self, setting: Callable[[Element], bool | None], styles: list[Element]) -> None:
        self._setting = setting
        by_id = {attribute(style, "styleId"): style for style in styles}
        parents = {name: value_of(style, "{*}basedOn") for name, style in by_id.items()}
        self._of_style = inherited({name: self._own(style) for name, style in by_id.items()}, parents)

    def holds(self, run: Element, paragraph_style: str) -> bool:
        settings = self._own(run), self._of_style.get(value_of(run, "{*}rPr/{*}rStyle"))
        return bool(next((one for one in settings if one is not None), self._of_style.get(paragraph_style)))

    def _own(self, run_or_style: Element) -> bool | None:
        properties = next(run_or_style.iterchildren("{*}rPr"), None)
        return None if properties is None else self._setting(properties)


def value_of(element: Element, path: str) -> str:
    """The w:val of the element at a path, or "" if there is none."""
    found = element.find(path)
    return "" if found is None else attribute(found, "val")


def remove_hidden_text(root: Element, styles: list[Element]) -> None:
    hidden = _Property(_is_hidden, styles)
    if next(root.iter("{*}vanish"), None) is not None or any(s.find("{*}rPr/{*}vanish") is not None for s in styles):
        for run in [run for run in root.iter("{*}r") if hidden.holds(run, _paragraph_style(run))]:
            run.clear()


def remove_note_marks(root: Element, styles: list[Element]) -> None:
    raised = _Property(_is_raised, styles)
    for text in root.iter("{*}t"):
        if is_note_mark(text.text or "") and raised.holds(text.getparent(), paragraph_style=""):
            text.text = without_note_mark(text.text)
    for text in [*_custom_marks(root), *_references_to_notes(root)]:
        text.text = None


def _paragraph_style(run: Element) -> str:
    paragraph = next(run.iterancestors("{*}p"), None)
    return "" if paragraph is None else value_of(paragraph, "{*}pPr/{*}pStyle")


def _is_hidden(properties: Element) -> bool | None:
    setting = properties.find("{*}vanish")
    return None if setting is None else attribute(setting, "val") not in _OFF


def _is_raised(properties: Element) -> bool | None:
    alignment, height = value_of(properties, "{*}vertAlign"), value_of(properties, "{*}position")
    if not alignment and not height:
        return None
    return alignment == "superscript" or not (height in ("", "0") or height.startswith("-"))


def _custom_marks(root: Element) -> Iterator[Element]:
    """The marks that the writer chose in place of a note's number. Each is the text that follows its reference."""
    references, follows = ("{*}footnoteReference", "{*}endnoteReference"), False
    if not any(map(_has_custom_mark, root.iter(*references))):
        return
    for element in root.iter(*references, "{*}t", "{*}delText", "{*}sym", "{*}p"):
        if follows and name_of(element) == "t":
            yield element
        follows = _has_custom_mark(element)


def _has_custom_mark(reference: Element) -> bool:
    return attribute(reference, "customMarkFollows") not in ("", *_OFF)


def _references_to_notes(root: Element) -> Iterator[Element]:
    """The texts of NOTEREF fields, which repeat the mark of an earlier note."""
    for field in root.iter("{*}fldSimple"):
        if _is_note_reference(attribute(field, "instr")):
            yield from field.iter("{*}t")
    if next(root.iter("{*}instrText"), None) is None:
        return
    open_fields: list[tuple[list[str], list[Element]]] = []  # the instruction and the texts of each
    for element in root.iter("{*}fldChar", "{*}instrText", "{*}t"):
        match name_of(element), attribute(element, "fldCharType"):
            case "fldChar", "begin":
                open_fields.append(([], []))
            case "instrText", _ if open_fields:
                open_fields[-1][0].append(element.text or "")
            case "t", _ if open_fields:
                open_fields[-1][1].append(element)
            case "fldChar", "end" if open_fields:
                instruction, texts = open_fields.pop()
                if _is_note_reference("".join(instruction)):
                    yield from texts


def _is_note_reference(instruction: str) -> bool:
    return instruction.upper().split()[:1] == ["NOTEREF"]
