"""The smallest files of each kind of document, around a given content."""

import io
import zipfile


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def docx(body, notes="", prologue=""):
    def links(kind, target):
        return f'<Relationships><Relationship Type="x/{kind}" Target="{target}"/></Relationships>'

    return zipped(
        {
            "_rels/.rels": links("officeDocument", "/word/main.xml"),
            "word/_rels/main.xml.rels": links("footnotes", "notes.xml"),
            "word/main.xml": f'{prologue}<document xmlns="w"><body>{body}</body></document>',
            "word/notes.xml": f'<footnotes xmlns="w">{notes}</footnotes>',
            "word/header1.xml": '<hdr xmlns="w"><p><r><t>A header</t></r></p></hdr>',
        }
    )


def run(text):
    return f"<r><t>{text}</t></r>"


def odt(body, manifest=""):
    content = f'<content xmlns="o"><body><text>{body}</text></body></content>'
    return zipped({"content.xml": content, "META-INF/manifest.xml": manifest})


def epub(first, second="", **others):
    items = "".join(f'<item id="{name}" href="{name}%20.html" media-type="application/xhtml+xml"/>' for name in "ab")
    order = '<itemref idref="b"/><itemref idref="a"/><itemref idref="b"/>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/list.opf"/></container>',
            "book/list.opf": f"<package><manifest>{items}</manifest><spine>{order}</spine></package>",
            "book/a .html": second,
            "book/b .html": first,
            **{f"META-INF/{name}.xml": content for name, content in others.items()},
        }
    )


def tei(body, source=""):
    header = f"<publicationStmt><date>2021</date></publicationStmt><sourceDesc>{source}</sourceDesc>"
    text = f"<front><p>Title page</p></front><body>{body}</body>"
    return f"<TEI><teiHeader>{header}</teiHeader><text>{text}</text></TEI>".encode()


def srt(*captions, seconds=1):
    """Each caption lasts a second, and one starts every so many seconds."""
    timed = zip(range(0, 60, seconds), captions)
    return "".join(f"{at + 1}\n00:00:{at:02},000 --> 00:00:{at + 1:02},000\n{caption}\n\n" for at, caption in timed)


def pdf(*pages, trailer=""):
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"]
    for page in pages:
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
        resources = "/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{resources}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode("latin-1")


def at(x, top, *lines, size=10, step=12, turn="1 0 0 1"):
    return "".join(
        f"BT /F {size} Tf {turn} {x} {800 - top - step * number} Tm ({line}) Tj ET\n"
        for number, line in enumerate(lines)
    )
