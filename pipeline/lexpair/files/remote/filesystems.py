"""Any other protocol that fsspec has a file system for, such as hf://."""

import fsspec

from lexpair.files.addresses import Address, RemoteFile
from lexpair.files.remote.attempts import CHANGED, LastingError
from lexpair.files.remote.server import Body, Listed, in_blocks

_VERSIONS = ("etag", "generation", "blob_id", "sha", "mtime", "modify", "last_modified", "created")
"""What the file systems call a file's version, the surest first."""


class FsspecServer:
    def describe(self, address: Address) -> RemoteFile | None:
        system, path = _connected(address)
        system.invalidate_cache()
        info = {key.lower(): value for key, value in system.info(path).items()}
        if info["type"] == "directory":
            return None
        version = next((str(info[key]) for key in _VERSIONS if info.get(key)), None)
        size = -1 if info["size"] is None else info["size"]
        return RemoteFile(address, size, version, size >= 0 and version is not None)

    def children(self, folder: Address) -> list[Listed]:
        system, path = _connected(folder)
        found = {entry["name"].rstrip("/"): entry["type"] for entry in system.ls(path, detail=True)}
        found.pop(path.rstrip("/"), None)
        return [Listed(name.rpartition("/")[2], kind == "directory") for name, kind in found.items()]

    def read(self, file: RemoteFile, start: int) -> Body:
        self.confirm(file)
        system, path = _connected(file.address)
        with system.open(path, "rb") as opened:
            if start:
                opened.seek(start)
            yield from in_blocks(opened.read)

    def confirm(self, file: RemoteFile) -> None:
        now = self.describe(file.address)
        if not now or now.version != file.version or now.size not in (file.size, -1):
            raise LastingError(CHANGED)


def _connected(address: Address) -> tuple[fsspec.AbstractFileSystem, str]:
    try:
        fsspec.get_filesystem_class(address.scheme)
    except ValueError:
        raise LastingError("has a protocol that fsspec does not know. Check the address") from None
    except ImportError as error:  # its message depends on the protocol alone
        raise LastingError(f"needs another package. {str(error).rstrip('.')}") from None
    system, path = fsspec.core.url_to_fs(address.url(with_login=True))
    return system, path
