"""A corpus as the workspace holds it, under the public site's rule."""

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, cast

from lexpair.errors import ConflictError, SupersededError
from lexpair.index.disclosure import disclosure_for
from lexpair.output.answers import own_copy
from lexpair.store.catalogue import CorpusRecord
from lexpair.store.details import CorpusInfo
from lexpair.store.storage import Storage

if TYPE_CHECKING:
    from lexpair.index.reader import Index


class StoredCorpus:
    relations: Collection[str] = ()
    out_of_date = False

    def __init__(self, workspace: Storage, row: CorpusRecord) -> None:
        self.workspace, self.row, self.name = workspace, row, row.name
        self.has_text: bool = row.details["has_text"]
        """The authors' published counts have no sentences."""
        self.disclosure = disclosure_for(
            public=workspace.public, shareable=row.details["shareable"], named_fields=row.public_fields
        )

    def info(self) -> CorpusInfo:
        details = self.disclosure.details(self.row.details) if self.has_text else self.row.details
        sizes = {name: details["report"].get(name) for name in ("documents", "sentences", "tokens")}
        origin = {"fingerprint": self.row.fingerprint, "created_at": self.row.created_at}
        info = {"name": self.name, **sizes, **details, "public_fields": self.row.public_fields, **origin}
        return cast(CorpusInfo, own_copy(info))

    @property
    def may_quote(self) -> bool:
        return self.has_text and self.disclosure.may_quote

    def require_quoting(self) -> None:
        self.disclosure.require_quoting()

    def require_text(self) -> None:
        if not self.has_text:
            raise ConflictError(
                f"The corpus {self.name} holds only counts, and this needs its sentences. See its study's pairs."
            )

    @property
    def index(self) -> "Index":
        """The index under this corpus's disclosure, which keeps every question within the public site's rule."""
        self.require_text()
        is_gone = not (self.workspace.folders.indexes / self.row.folder).exists()
        if is_gone and self.row.folder not in self.workspace.folders.named():
            raise self.replaced()
        return self._index

    @cached_property
    def _index(self) -> "Index":
        return self.workspace.open_index(self.row).under(self.disclosure)

    def replaced(self) -> SupersededError:
        return SupersededError(f"The corpus {self.name} was replaced or removed since it was opened. Open it again.")
