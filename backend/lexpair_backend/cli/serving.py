"""Commands that start the dashboard."""

from typing import Annotated

from typer import Option

from lexpair_backend.cli.options import Full, Root, open_workspace
from lexpair_backend.process import console, progress_bar

Host = Annotated[str, Option(metavar="H", help="Any address but loopback needs a token, which is printed.")]
Port = Annotated[int, Option(metavar="P", min=0, max=65535)]


def demo(
    serve: Annotated[bool, Option(help="Open the dashboard afterwards.")] = True,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    full: Full = False,
    workspace: Root = None,
) -> None:
    """Index the State of the Union addresses, study them, and open the dashboard."""
    from lexpair.demo import prepare_demo
    from lexpair_backend.cli.terminal.studies import print_study

    opened = open_workspace(workspace)
    with progress_bar() as progress:
        study = prepare_demo(opened, progress)
    print_study(console(), study, full, is_served=serve)
    if serve:
        from lexpair_backend.server import run_server

        run_server(opened, host, port, landing=f"/studies/{study.name}")


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    public: Annotated[
        bool, Option("--public", help="A results site: no token, no writes, only shareable text.")
    ] = False,
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="The name, or the whole address, of a proxy that passes requests on."),
    ] = None,
    workspace: Root = None,
) -> None:
    """Serve the dashboard and the REST API."""
    from lexpair_backend.server import run_server

    run_server(open_workspace(workspace, public), host, port, allow_host or [])
