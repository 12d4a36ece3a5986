"""`lexpair serve`: choosing the guards for an address, and running the app on it."""

import os
import secrets
import socket
import sys
import webbrowser
from collections.abc import Sequence
from urllib.parse import quote

import uvicorn

from lexpair import LexpairError, Workspace
from lexpair_backend.app import create_app
from lexpair_backend.guards import Access, is_loopback


def access_for(host: str, public: bool, allowed: Sequence[str] = ()) -> Access:
    """Whatever other machines can reach, directly or through a proxy, needs a token unless it is public."""
    reachable = not is_loopback(host) or bool(allowed)
    token = (os.environ.get("LEXPAIR_TOKEN") or secrets.token_urlsafe(24)) if reachable and not public else None
    return Access(token, [name.lower() for name in allowed] if allowed or is_loopback(host) else None, public)


def run_server(
    workspace: Workspace, host: str, port: int, allowed: Sequence[str] = (), landing: str | None = None
) -> None:
    """With `landing`, a browser is opened at that page."""
    access = access_for(host, workspace.public, allowed)
    app = create_app(workspace, access)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise LexpairError(
            f"Cannot listen on {host}, port {port} ({error.strerror}). Choose another --port or --host."
        ) from None
    # asyncio turns off Nagle's algorithm, which holds small answers back by 40 ms, only if the protocol is named.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = f"http://{shown}:{listener.getsockname()[1]}{landing or '/'}"
    print(f"\nThe dashboard is at {address}{f'?token={quote(access.token)}' if access.token else ''}", file=sys.stderr)
    print("Stop it with Ctrl-C.", file=sys.stderr, flush=True)
    has_screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if landing and has_screen and not access.token and sys.stderr.isatty():
        webbrowser.open(address)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=5)).run(
        [listener]
    )
