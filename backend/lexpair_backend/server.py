"""`lexpair serve`: choosing the guards for an address, and running the app on it."""

import os
import secrets
import socket
import sys
import webbrowser
from collections.abc import Sequence
from urllib.parse import quote, urlsplit

import psutil
import uvicorn

from lexpair import LexpairError, Workspace
from lexpair_backend.app import create_app
from lexpair_backend.guards import Access, is_loopback

_LOOPBACK_OF = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
"""The loopback address for each host that stands for every address of the machine."""


def access_for(host: str, public: bool, allowed: Sequence[str] = ()) -> Access:
    """Whatever other machines can reach, directly or through a proxy, needs a token unless it is public."""
    reachable = not is_loopback(host) or bool(allowed)
    token = (os.environ.get("LEXPAIR_TOKEN") or secrets.token_urlsafe(24)) if reachable and not public else None
    names = [_name_in(address) for address in allowed]
    return Access(token, names if allowed or is_loopback(host) else None, public)


def _name_in(address: str) -> str:
    try:
        name = urlsplit(address if "://" in address else f"//{address}").hostname
    except ValueError:
        name = None
    if not name:
        raise LexpairError(
            f"Cannot read --allow-host {address}. Write it like lab.example or https://lab.example:8443."
        )
    return name


def addresses_of(host: str, port: int, allowed: Sequence[str]) -> list[str]:
    """The server's address on this machine, then those that a colleague can use."""

    def direct(name: str) -> str:
        return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"

    def of_allowed(address: str) -> str:
        if "://" in address:
            return address.rstrip("/")
        is_through_proxy = is_loopback(host) or ":" in address
        return f"http://{address}" if is_through_proxy else direct(address)

    own = direct(_LOOPBACK_OF.get(host, host))
    if allowed:
        return [own, *map(of_allowed, allowed)]
    if host not in _LOOPBACK_OF:
        return [own]
    cards = psutil.net_if_addrs().values()
    numbers = [found.address for card in cards for found in card if found.family == socket.AF_INET and host != "::"]
    return [own, *(direct(name) for name in (socket.gethostname(), *numbers) if not is_loopback(name))]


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
    own, *others = addresses_of(host, listener.getsockname()[1], allowed)
    query = f"?token={quote(access.token)}" if access.token else ""
    address = f"{own}{landing or '/'}"
    print(f"\nThe dashboard is at {address}{query}", file=sys.stderr)
    for other in others:
        print(f"From another machine: {other}{landing or '/'}{query}", file=sys.stderr)
    print("Stop it with Ctrl-C.", file=sys.stderr, flush=True)
    has_screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if landing and has_screen and not access.token and sys.stderr.isatty():
        webbrowser.open(address)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=5)).run(
        [listener]
    )
