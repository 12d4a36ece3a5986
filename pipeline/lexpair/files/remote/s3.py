"""S3, through Arrow's client, which lexpair has already. Credentials come from where AWS's own tools find them."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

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
    endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
    try:
        yield _client(address.host, *address.user_and_password(), endpoint), "/".join([address.host, *address.names])
    except OSError as error:
        if _REFUSAL.search(str(error)):
            raise LastingError(REFUSED) from None
        raise


@lru_cache(maxsize=8)
def _client(bucket: str, key: str, secret: str, endpoint: str | None) -> fs.S3FileSystem:
    region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION")
    return fs.S3FileSystem(
        access_key=key or None,
        secret_key=secret if key else None,
        endpoint_override=endpoint,
        region=region if endpoint else fs.resolve_s3_region(bucket),
        connect_timeout=attempts.STALL_SECONDS,
        request_timeout=attempts.STALL_SECONDS,
        retry_strategy=fs.AwsStandardS3RetryStrategy(max_attempts=1),
    )
