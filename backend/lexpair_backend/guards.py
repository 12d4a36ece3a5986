"""What every request passes before it reaches a route."""

import ipaddress
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote, urlencode, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexpair_frontend.rendering import render

API = "/api/v1"
MAX_BODY_BYTES = 1 << 20
MAX_UPLOAD_BYTES = 4 << 30

_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:"
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'"  # Swagger UI starts from an inline script
_HEADERS = {"X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY", "Referrer-Policy": "same-origin"}
_READS = ("GET", "HEAD", "OPTIONS")
_WITHOUT_TOKEN = (f"{API}/health", "/static/style.css", "/static/icon.svg")


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class Access:
    token: str | None = None
    hosts: Sequence[str] | None = ()
    """The names that a request may carry besides loopback's; None for any."""
    public: bool = False


class Guards:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, received = Request(scope), 0
        limit = MAX_UPLOAD_BYTES if scope["path"] == f"{API}/uploads" else MAX_BODY_BYTES

        async def metered() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, _too_large(limit))
            return message

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _DOCS_POLICY if scope["path"] == "/docs" else _POLICY
                MutableHeaders(scope=message).update(_HEADERS | {"Content-Security-Policy": policy})
            await send(message)

        answer = (
            self._refuse_host(request)
            or self._refuse_write(request)
            or self._ask_token(request)
            or _refuse_size(request, limit)
        )
        await (answer or self._app)(scope, metered, stamped)

    def _refuse_host(self, request: Request) -> Response | None:
        """A foreign name that resolves to loopback would let any web page read the workspace."""
        try:
            name = urlsplit(f"//{request.headers.get('host', '')}").hostname or ""
        except ValueError:
            name = ""
        if self._access.hosts is None or is_loopback(name) or name in self._access.hosts:
            return None
        return _refusal(
            400, "This server does not answer to that Host. Use 127.0.0.1, or start it with --allow-host NAME."
        )

    def _refuse_write(self, request: Request) -> Response | None:
        if request.method in _READS:
            return None
        if self._access.public:
            return _refusal(403, "This is a public results site, on which nothing can be changed.")
        if _is_from_another_origin(request):
            return _refusal(
                403, "A page of another origin may not change this workspace. Use the dashboard or the API directly."
            )
        return None

    def _ask_token(self, request: Request) -> Response | None:
        token, path = self._access.token, request.scope["path"]
        if token is None or path in _WITHOUT_TOKEN:
            return None
        _, port = request.scope.get("server") or ("", 0)
        cookie = f"lexpair-token-{port}"  # cookies do not tell ports apart
        in_query = request.query_params.get("token", "").strip()
        offered = (
            in_query,
            request.headers.get("authorization", "").rpartition(" ")[2],
            request.cookies.get(cookie, ""),
        )
        if not any(secrets.compare_digest(one.encode(errors="replace"), token.encode()) for one in offered):
            return _ask_for_token(request, was_wrong=bool(in_query))
        if in_query and path.startswith(API):  # a route refuses the parameters that it does not know
            others = [(key, value) for key, value in request.query_params.multi_items() if key != "token"]
            request.scope["query_string"] = urlencode(others).encode()
        elif in_query:  # keep the token out of the address bar, and so out of shared links
            rest = request.url.remove_query_params("token").replace(scheme="", netloc="", path=quote(path))
            answer = RedirectResponse(str(rest), 303)
            answer.set_cookie(cookie, token, httponly=True, samesite="lax", secure=request.url.scheme == "https")
            return answer
        return None


def _is_from_another_origin(request: Request) -> bool:
    """Browsers say so themselves, but only over TLS or to loopback. Elsewhere the two headers must agree."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin, host = request.headers.get("origin"), request.headers.get("host", "")
    if not origin:
        return False
    address = origin.partition("://")[2]
    return host not in (address, re.sub(r":\d+$", "", address))  # nginx's usual $host leaves the port out


def _ask_for_token(request: Request, was_wrong: bool) -> Response:
    headers = {"WWW-Authenticate": "Bearer"}
    if request.scope["path"].startswith(API):
        detail = "This server needs its token. Open the address that it printed, or send “Authorization: Bearer TOKEN”."
        return JSONResponse({"detail": detail}, 401, headers)
    kept = [(key, value) for key, value in request.query_params.multi_items() if key != "token"]
    return HTMLResponse(render("token.html", request.app.state.workspace, kept=kept, was_wrong=was_wrong), 401, headers)


def _refuse_size(request: Request, limit: int) -> Response | None:
    declared = request.headers.get("content-length", "")
    return _refusal(413, _too_large(limit)) if declared.isdecimal() and int(declared) > limit else None


def _too_large(limit: int) -> str:
    way_out = "Add larger corpora with `lexpair add`." if limit > MAX_BODY_BYTES else "Send files to /uploads."
    return f"The request is over the limit of {limit >> 20:,} MB. {way_out}"


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)
