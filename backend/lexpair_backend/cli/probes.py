"""The command that probes a language model."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lexpair_backend.cli.options import AsJson, Root, open_workspace
from lexpair_backend.process import console, progress_bar


def probe(
    study: str,
    model: Annotated[str, Argument(help="A causal or masked model: its name on the Hugging Face hub, or its folder.")],
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="Default: the model's, with any revision.")
    ] = None,
    revision: Annotated[str | None, Option(metavar="REV", help="A branch, tag or commit on the hub.")] = None,
    dtype: Annotated[str, Option(metavar="TYPE", help="Of the weights: float32, bfloat16 or float16.")] = "float32",
    prompts: Annotated[Path | None, Option(metavar="FILE", help="A table with relation, prompt and maybe pos.")] = None,
    pairs: Annotated[int | None, Option(metavar="N", help="For each relation and class. Default: 200.")] = None,
    device: Annotated[str | None, Option(metavar="NAME", help="cpu, cuda, mps. Default: a GPU if any.")] = None,
    replace: Annotated[bool, Option("--replace", help="Replace the probe that has this name.")] = False,
    as_json: AsJson = False,
    workspace: Root = None,
) -> None:
    """Ask a language model for a study's pairs, and set its answers beside their co-occurrence."""
    from lexpair.probes.rows import DEFAULT_PAIRS
    from lexpair_backend.cli.terminal.probes import print_comparison

    most = DEFAULT_PAIRS if pairs is None else pairs
    with progress_bar() as progress:
        found = open_workspace(workspace).run_probe(
            study,
            model,
            name,
            revision=revision,
            dtype=dtype,
            prompts=prompts,
            pairs=most,
            device=device,
            replace=replace,
            progress=progress,
        )
    if as_json:
        print(json.dumps(found.results, indent=2))
    else:
        print_comparison(console(), found)
