"""S3, through Arrow's client, which lexpair has already. fsspec's own would hold python-dateutil back."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import fsspec.config
import pyarrow as pa
from pyarrow import fs

from lexpair.files.addresses import Address, RemoteFile
from lexpair.files.remote import attempts
from lexpair.files.remote.attempts import CHANGED, REFUSED, LastingError
from lexpair.files.remote.server import Body, Listed, in_blocks

_REFUSAL = re.compile(r"ACCESS_DENIED|INVALID_ACCESS_KEY_ID|SIGNATURE_DOES_NOT_MATCH|ExpiredToken|HTTP status 40[13]")


class S3Server:
    def describe(self, address: Address) -> RemoteFile | None:
        with _connected(address) as (store, path):
            if address.names and not address.path.endswith("/"):
                try:
                    with store.open_input_file(path) as opened:
                        return _described(address, opened)
                except FileNotFoundError:
                    pass
            return None

    def children(self, folder: Address) -> list[Listed]:
        with _connected(folder) as (store, path):
            return [Listed(found.base_name, not found.is_file) for found in store.get_file_info(fs.FileSelector(path))]

    def read(self, file: RemoteFile, start: int) -> Body:
        with _connected(file.address) as (store, path), store.open_input_file(path) as opened:
            if _described(file.address, opened) != file:
                raise LastingError(CHANGED)
            opened.seek(start)
            yield from in_blocks(opened.read)

    def confirm(self, file: RemoteFile) -> None:
        if self.describe(file.address) != file:
            raise LastingError(CHANGED)


def _described(address: Address, opened: pa.NativeFile) -> RemoteFile:
    return RemoteFile(address, opened.size(), opened.metadata().get("ETag", b"").decode(), True)


@contextmanager
def _connected(address: Address) -> Iterator[tuple[fs.S3FileSystem, str]]:
    if address.query:
        raise LastingError("goes on with a ?, which is neither a glob nor an option here. Use * or [0-9]")
    try:
        yield _client(address.host, _access_to(address)), "/".join([address.host, *address.names])
    except OSError as error:
        if _REFUSAL.search(str(error)):
            raise LastingError(REFUSED) from None
        raise


class _Access(NamedTuple):
    key: str | None
    secret: str | None
    token: str | None
    is_anonymous: bool
    endpoint: str | None
    region: str | None


def _access_to(address: Address) -> _Access:
    """From the address, else from fsspec's configuration for s3, else from AWS's variables."""
    given = dict(fsspec.config.conf.get("s3", {}))
    given |= given.get("client_kwargs", {})
    if address.login:
        given |= dict(zip(("key", "secret"), address.user_and_password()), token=None, anon=False)
    return _Access(
        key=given.get("key"),
        secret=given.get("secret"),
        token=given.get("token"),
        is_anonymous=str(given.get("anon")).lower() in ("true", "1"),
        endpoint=given.get("endpoint_url") or os.getenv("AWS_ENDPOINT_URL_S3") or os.getenv("AWS_ENDPOINT_URL"),
        region=given.get("region_name") or os.getenv("AWS_REGION") or os.getenv("AWS_DEFAULT_REGION"),
    )


@lru_cache(maxsize=8)
def _client(bucket: str, access: _Access) -> fs.S3FileSystem:
    credentials = {"access_key": access.key, "secret_key": access.secret, "session_token": access.token}
    return fs.S3FileSystem(
        **({"anonymous": True} if access.is_anonymous else credentials),
        endpoint_override=access.endpoint,
        region=access.region if access.endpoint else fs.resolve_s3_region(bucket),
        connect_timeout=attempts.STALL_SECONDS,
        request_timeout=attempts.STALL_SECONDS,
        retry_strategy=fs.AwsStandardS3RetryStrategy(max_attempts=1),
    )
