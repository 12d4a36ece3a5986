"""What a workspace keeps open between questions: indexes, lexicons, and studies' small results."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

from sqlalchemy import Row

from lexpair.store import catalogue
from lexpair.store.database import Database
from lexpair.store.folders import Folders

if TYPE_CHECKING:
    from lexpair.files.sealed import Sealed
    from lexpair.index.reader import Index
    from lexpair.lexicon.listing import Lexicon

CONTENT = "content.arrow"
"""The one file of a lexicon, or of a corpus of counts."""


class Recent:
    """The values used most lately. Each is made once, however many threads ask at the same time."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._entries: OrderedDict[Hashable, tuple[threading.Lock, list[Any]]] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Any]) -> Any:
        with self._lock:
            lock, made = self._entries.setdefault(key, (threading.Lock(), []))
            self._entries.move_to_end(key)
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        with lock:
            if not made:
                made.append(make())
            return made[0]

    def forget(self, is_stale: Callable[[Any], bool]) -> None:
        with self._lock:
            for key in [key for key in self._entries if is_stale(key)]:
                del self._entries[key]


class Opened:
    def __init__(self, database: Database, folders: Folders) -> None:
        self._database, self._folders = database, folders
        self._stored, self.remembered = Recent(8), Recent(256).get

    def folder(self, kind: str, row: Row[Any]) -> "Sealed":
        from lexpair.files.sealed import Sealed

        return Sealed(self._folders.indexes / row.folder, row.fingerprint, f"{kind} {row.name}")

    def forget(self, folder: str) -> None:
        """Let go of a folder's memory maps, which would keep its disk space in use."""
        self._stored.forget(lambda known: known == folder)

    def index(self, row: Row[Any]) -> "Index":
        from lexpair.index.reader import Index

        def open_index() -> Index:
            index: Index = self._stored.get(row.folder, lambda: Index(self.folder("corpus", row)))
            return index

        self._stored.forget(lambda known: not (self._folders.indexes / known).exists())  # replaced by another process
        if not (index := open_index()).folder.is_as_verified():
            self.forget(row.folder)
            index = open_index()
        return index

    def lexicon_row(self, name: str) -> Row[Any] | None:
        """None for the built-in WordNet."""
        if name == catalogue.BUILT_IN_LEXICON:
            return None
        with self._database.reading() as connection:
            return catalogue.get(connection, "lexicon", name)

    def lexicon(self, name: str) -> "Lexicon":
        from lexpair.files import bundle
        from lexpair.lexicon import wordnet

        row = self.lexicon_row(name)
        if row is None:
            return wordnet.built_in()

        def load() -> "Lexicon":
            content = self.folder("lexicon", row).read(CONTENT)
            if row.details["kind"] == "wordnet":
                return wordnet.Network(bundle.unpack(content))
            from lexpair.lexicon.pair_list import PairList

            return PairList(bundle.unpack_table(content))

        lexicon: Lexicon = self._stored.get(row.folder, load)
        return lexicon
