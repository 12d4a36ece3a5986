"""From a hub name or a folder to a model. No code that comes with a model is run, and only safetensors are read."""

import hashlib
import os
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import huggingface_hub
import torch
import transformers
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, LocalEntryNotFoundError, RevisionNotFoundError
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForMaskedLM, AutoTokenizer, PreTrainedConfig
from transformers.utils import CONFIG_NAME, SAFE_WEIGHTS_NAME, cached_file

from lexpair.errors import LexpairError
from lexpair.probes import refusals
from lexpair.probes.memory import require_memory, within_memory
from lexpair.probes.models import CausalModel, LanguageModel, MaskedModel
from lexpair.probes.refusals import EXAMPLES, cannot_load, no_language_model
from lexpair.probes.rows import DEFAULT_DTYPE, Dtype, ModelInfo, ModelKind

_LOADERS: dict[ModelKind, tuple[Any, type[LanguageModel]]] = {
    "causal": (AutoModelForCausalLM, CausalModel),
    "masked": (AutoModelForMaskedLM, MaskedModel),
}
_NO_CONVERSION = "DISABLE_SAFETENSORS_CONVERSION"
_LOADING = threading.Lock()
"""Loading changes global settings and restores them, which two threads must not do at once."""


def load_model(
    name: str, device: str | None = None, revision: str | None = None, dtype: Dtype = DEFAULT_DTYPE
) -> tuple[LanguageModel, ModelInfo]:
    chosen, is_folder, precision = _device(device), Path(name).is_dir(), getattr(torch, dtype)
    if is_folder and revision:
        raise LexpairError(f"{name} is a folder, and only a model on the hub has revisions. Leave out the revision.")
    if is_folder and not Path(name, CONFIG_NAME).is_file():
        raise LexpairError(f"The folder {name} has no {CONFIG_NAME}. Name the one that `save_pretrained` wrote.")
    with _LOADING, _quiet(), _without_conversion(), _explained(name, revision), within_memory(name):
        commit = None if is_folder else _commit(name, revision)
        source: dict[str, Any] = {"revision": commit, "trust_remote_code": False}
        refusals.require_plain_config(name, PreTrainedConfig.get_config_dict(name, revision=commit)[0])
        refusals.require_no_adapter(name, commit)
        config = AutoConfig.from_pretrained(name, **source)
        kind = refusals.kind_of(name, config)
        auto, model = _LOADERS[kind]
        with torch.device("meta"):  # which has shapes and no numbers
            outline = auto.from_config(config, trust_remote_code=False)
        files = refusals.safetensors_files(name, commit, outline.config)
        require_memory(name, outline.num_parameters(), precision, chosen)
        tokenizer = AutoTokenizer.from_pretrained(name, split_special_tokens=True, **source)
        network, report = auto.from_pretrained(
            name, use_safetensors=True, dtype=precision, output_loading_info=True, **source
        )
    if report["missing_keys"]:  # they would be filled with random numbers
        raise no_language_model(name, "its files lack some of a language model's weights")
    if len(tokenizer) <= len(tokenizer.all_special_ids):  # what transformers makes of missing files
        raise LexpairError(f"The model {name} has no tokenizer. Save that into the same folder.")
    loaded = model(network.to(chosen).eval(), tokenizer)
    if not loaded.special_tokens:
        raise no_language_model(name, "its tokenizer lacks the token that starts a text, or the mask")
    info = ModelInfo(
        model=Path(name).resolve().name if is_folder else name,
        revision=commit or _checksum(Path(name, file) for file in files),
        asked_revision=revision,
        kind=kind,
        parameters=outline.num_parameters(),
        dtype=dtype,
        device=chosen.type,
        libraries=f"transformers {transformers.__version__}, PyTorch {torch.__version__}",
    )
    return loaded, info


def _device(name: str | None) -> torch.device:
    accelerator = torch.accelerator.current_accelerator(check_available=True)
    if name is None:
        return accelerator or torch.device("cpu")
    present = ["cpu"]
    if accelerator:
        present += [accelerator.type, *(f"{accelerator.type}:{n}" for n in range(torch.accelerator.device_count()))]
    if name.lower() not in present:
        raise LexpairError(f"PyTorch finds no device {name!r} here. Choose one of: {', '.join(present)}.")
    return torch.device(name.lower())


def _commit(name: str, revision: str | None) -> str:
    """The hub's cache keeps a model's files in a folder named after their commit."""
    config = cached_file(name, CONFIG_NAME, revision=revision)
    if config is None:
        raise no_language_model(name, f"it has no {CONFIG_NAME}")
    return Path(config).parent.name


def _checksum(weights: Iterable[Path]) -> str:
    """A folder has no revision, so its weights stand for it."""
    whole = hashlib.sha256()
    for path in weights:
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()


@contextmanager
def _quiet() -> Iterator[None]:
    """Whatever matters of the libraries' warnings ends in an error of ours."""
    levels = {logs: logs.get_verbosity() for logs in (transformers.logging, huggingface_hub.logging)}
    for logs in levels:
        logs.set_verbosity_error()
    hides_bars = transformers.logging.is_progress_bar_enabled() and not sys.stderr.isatty()
    if hides_bars:
        transformers.logging.disable_progress_bar()
    try:
        yield
    finally:
        for logs, level in levels.items():
            logs.set_verbosity(level)
        if hides_bars:
            transformers.logging.enable_progress_bar()


@contextmanager
def _without_conversion() -> Iterator[None]:
    """Keep transformers from asking the hub to convert other people's models to safetensors."""
    before = os.environ.get(_NO_CONVERSION)
    os.environ[_NO_CONVERSION] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ[_NO_CONVERSION]
        else:
            os.environ[_NO_CONVERSION] = before


@contextmanager
def _explained(name: str, revision: str | None) -> Iterator[None]:
    try:
        yield
    except LexpairError:
        raise
    except Exception as error:  # each architecture fails in its own way on files that do not suit it
        raise cannot_load(name, _cause(error, revision)) from error


def _cause(error: Exception, revision: str | None) -> str:
    reason = error.__cause__ or error.__context__ or error
    if isinstance(reason, RevisionNotFoundError):
        return f"it has no revision {revision!r}. Name a branch, tag or commit from its page on the hub."
    if isinstance(reason, LocalEntryNotFoundError) and revision:
        return (
            f"its revision {revision!r} is not on this computer, and the hub cannot be reached or does not give it. "
            "Check the revision and the network."
        )
    if isinstance(reason, LocalEntryNotFoundError):
        return "it is not on this computer, and the hub cannot be reached. Check the network, or name a model's folder."
    if isinstance(reason, HfHubHTTPError | HFValidationError):
        return (
            f"it is no folder, and the hub gives no model of that name. Name a model {EXAMPLES}; "
            "for a private or gated one, run `hf auth login` first."
        )
    if "trust_remote_code" in str(error):
        return "it needs code of its own, which lexpair never runs. Choose a model that transformers knows."
    if isinstance(error, OSError) and SAFE_WEIGHTS_NAME in str(error):
        return "it has no weights as safetensors, and other formats can run code. Convert it, or choose another."
    if isinstance(error, ImportError):
        first_sentence = re.split(r"\.\s", " ".join(str(error).split()))[0].rstrip(".")
        return f"it needs a library that is not installed. {first_sentence}."
    if "ignore_mismatched_sizes" in str(error):
        return "its weights do not have the sizes that its config gives. Check its files, or choose another model."
    first_line = str(error).strip().partition("\n")[0].rstrip(".:")
    if isinstance(error, KeyError):
        first_line = f"the entry {first_line} is missing"
    return f"{first_line}. Check its files, or choose another model."
