"""HTTP. fsspec's own reader hides a 403 as a missing file, and checks neither a range's start nor its version."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import unquote, urljoin, urlsplit

import fsspec.config
import requests
from lxml import etree

from lexpair.files.addresses import Address, RemoteFile
from lexpair.files.remote import attempts
from lexpair.files.remote.attempts import CHANGED, MISSING, REFUSED, LastingError, PassingError
from lexpair.files.remote.server import Body, Listed

_READ_BYTES = 1 << 20
_CONTENT_RANGE = re.compile(r"bytes (\d+)-\d+/(\d+)")


class WebServer:
    def describe(self, address: Address) -> RemoteFile | None:
        if address.path.endswith("/") or not address.path:
            return None
        with _get(address, "0-0") as answer:  # an address that is signed for GET refuses HEAD
            if urlsplit(answer.url).path == f"{urlsplit((answer.history or [answer])[0].url).path}/":
                return None
            is_empty = answer.status_code == 416
            return RemoteFile(address, 0, None, False) if is_empty else _described(address, answer)

    def children(self, folder: Address) -> list[Listed]:
        """The links of the folder's page that lead to something directly in it."""
        with _get(replace(folder, path=f"{folder.path}/")) as answer:
            _size(answer)  # refuses a page that could be cut unnoticed
            page, base = answer.content, urlsplit(answer.url)
        parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
        root, found = etree.fromstring(page + b"<p>", parser), set()
        for link in () if root is None else root.xpath("//a/@href"):
            try:
                target = urlsplit(urljoin(base.geturl(), link))
            except ValueError:  # a malformed host, so no file of this folder
                continue
            parent, _, name = target.path.removesuffix("/").rpartition("/")
            if name and target.netloc == base.netloc and unquote(f"{parent}/") == unquote(base.path):
                found.add(Listed(unquote(name), target.path.endswith("/")))
        return list(found)

    def read(self, file: RemoteFile, start: int) -> Body:
        with _get(file.address, f"{start}-" if start else None) as answer:
            now = _described(file.address, answer)
            is_resized = answer.status_code == 416 or (now.size != file.size and min(now.size, file.size) >= 0)
            if is_resized or now.version != file.version:
                raise LastingError(CHANGED)
            sent = _CONTENT_RANGE.fullmatch(answer.headers.get("Content-Range", ""))
            unwanted = start - (int(sent[1]) if sent else 0)
            if unwanted < 0 or (answer.status_code == 206 and not sent):
                raise PassingError("the server sent another part than was asked for")
            while data := answer.raw.read1(_READ_BYTES, decode_content=False):
                if len(data) > unwanted:
                    yield data[unwanted:]
                unwanted = max(0, unwanted - len(data))

    def confirm(self, file: RemoteFile) -> None:
        """Each answer has named its version."""


@contextmanager
def _get(address: Address, part: str | None = None) -> Iterator[requests.Response]:
    headers = {**fsspec.config.conf.get(address.scheme, {}).get("headers", {}), "Accept-Encoding": "identity"}
    user, password = (part.encode().decode("latin-1") for part in address.user_and_password())  # sent as UTF-8
    try:
        answer = requests.get(
            address.url(with_login=False),
            headers=headers | ({"Range": f"bytes={part}"} if part else {}),
            auth=(user, password) if address.login else None,
            stream=True,
            timeout=attempts.STALL_SECONDS,
        )
    except requests.exceptions.InvalidURL:
        raise LastingError("is not a valid address. Check it") from None
    with answer:
        status = answer.status_code
        if status in (408, 429) or status >= 500:
            raise PassingError(f"HTTP {status}")
        if status not in (200, 206) and not (status == 416 and part):
            known = {401: REFUSED, 403: REFUSED, 404: MISSING, 410: MISSING}
            raise LastingError(known.get(status, f"is answered with HTTP {status}. Check the address"))
        yield answer


def _described(address: Address, answer: requests.Response) -> RemoteFile:
    headers = answer.headers
    if headers.get("Content-Encoding", "").lower() not in ("", "identity", "gzip", "x-gzip", "zstd"):
        raise LastingError("is sent in a compression that lexpair cannot read. Download it first")
    size, version = _size(answer), headers.get("ETag") or headers.get("Last-Modified")
    # Parts are joined only if the server can tell that they are of one version.
    return RemoteFile(address, size, version, answer.status_code == 206 and size >= 0 and version is not None)


def _size(answer: requests.Response) -> int:
    """That of the whole file, or -1 for one that comes in chunks, the last of which marks its end."""
    if sent := _CONTENT_RANGE.fullmatch(answer.headers.get("Content-Range", "")):
        return int(sent[2])
    if answer.status_code != 200 or answer.raw.chunked:
        return -1
    if answer.raw.length_remaining is None:
        raise LastingError(
            "is sent without its length, so a broken connection could not be told from its end. Download it first"
        )
    return int(answer.raw.length_remaining)
