"""The site's own addresses are made relative as an answer is sent, so that it works under any path of any proxy.

Templates and routes write them from the root, as in /studies/gum. Scripts pass theirs through `site`.
"""

import re

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A user's text cannot match, since its quotation marks are escaped. Swagger UI has its address in a script.
_OWN_ADDRESS = re.compile(rb"""(\s(?:(?:href|src|action|data-[a-z-]+)="|url: '))/(?!/)""")


class RelativeAddresses:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        depth = scope["raw_path"].partition(b"?")[0].count(b"/") - 1
        root = "../" * depth or "./"
        page_start: Message | None = None

        async def relative(message: Message) -> None:
            nonlocal page_start
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "location" in headers:
                    path = headers["location"].removeprefix(str(Request(scope).base_url).rstrip("/"))
                    headers["location"] = root + path[1:] if path.startswith("/") else path
                if headers.get("content-type", "").startswith("text/html") and "content-disposition" not in headers:
                    page_start = message  # held back until the length is known; a page is sent in one piece
                    return
            elif page_start:
                message["body"] = _OWN_ADDRESS.sub(rb"\1" + root.encode(), message["body"])
                MutableHeaders(scope=page_start)["content-length"] = str(len(message["body"]))
                await send(page_start)
            await send(message)

        await self._app(scope, receive, relative)
