"""From a hub name or a folder to a model. No code that comes with a model is run, and only safetensors are read."""

import hashlib
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import huggingface_hub
import psutil
import torch
import transformers
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, LocalEntryNotFoundError
from safetensors import SafetensorError
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForMaskedLM, AutoTokenizer
from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES, MODEL_FOR_MASKED_LM_MAPPING_NAMES
from transformers.utils import CONFIG_NAME, cached_file

from lexpair.errors import LexpairError
from lexpair.probes.models import CausalModel, LanguageModel, MaskedModel
from lexpair.probes.rows import ModelInfo, ModelKind

_EXAMPLES = "such as openai-community/gpt2 or google-bert/bert-base-uncased"
_LOADERS: dict[ModelKind, tuple[Any, type[LanguageModel]]] = {
    "causal": (AutoModelForCausalLM, CausalModel),
    "masked": (AutoModelForMaskedLM, MaskedModel),
}
_GIB = 1 << 30
_NO_CONVERSION = "DISABLE_SAFETENSORS_CONVERSION"
_LOADING = threading.Lock()
"""Loading changes global settings and restores them, which two threads must not do at once."""


def load_model(name: str, device: str | None = None) -> tuple[LanguageModel, ModelInfo]:
    chosen, is_folder = _device(device), Path(name).is_dir()
    if is_folder and not Path(name, CONFIG_NAME).is_file():
        raise LexpairError(f"The folder {name} has no {CONFIG_NAME}. Name the one that `save_pretrained` wrote.")
    with _LOADING, _quiet(), _without_conversion(), _explained(name):
        commit = None if is_folder else _commit(name)
        source: dict[str, Any] = {"revision": commit, "trust_remote_code": False}
        config = AutoConfig.from_pretrained(name, **source)
        kind = _kind(config, name)
        auto, model = _LOADERS[kind]
        with torch.device("meta"):  # which has shapes and no numbers
            parameters = auto.from_config(config, trust_remote_code=False).num_parameters()
        _require_memory(name, parameters * torch.float32.itemsize, chosen)
        tokenizer = AutoTokenizer.from_pretrained(name, split_special_tokens=True, **source)
        network, report = auto.from_pretrained(
            name, use_safetensors=True, dtype=torch.float32, output_loading_info=True, **source
        )
    if report["missing_keys"]:  # they would be filled with random numbers
        raise _no_language_model(name, "its files lack some of a language model's weights")
    if len(tokenizer) <= len(tokenizer.all_special_ids):  # what transformers makes of missing files
        raise LexpairError(f"The model {name} has no tokenizer. Save that into the same folder.")
    loaded = model(network.to(chosen).eval(), tokenizer)
    if loaded.special_token is None:
        raise _no_language_model(name, "its tokenizer lacks the token that starts a text, or the mask")
    info = ModelInfo(
        model=Path(name).resolve().name if is_folder else name,
        revision=commit or _checksum(Path(name)),
        kind=kind,
        parameters=parameters,
        device=chosen.type,
        libraries=f"transformers {transformers.__version__}, PyTorch {torch.__version__}",
    )
    return loaded, info


@contextmanager
def within_memory(name: str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, MemoryError | torch.OutOfMemoryError) or "allocate memory" in str(error):
            raise _too_large(name, "ran out of memory") from None
        raise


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


def _kind(config: Any, name: str) -> ModelKind:
    """By what the model was saved as, since BERT's architecture can also be run as a causal one."""
    saved_as = config.architectures or []
    if not config.is_encoder_decoder:
        if MODEL_FOR_MASKED_LM_MAPPING_NAMES.get(config.model_type) in saved_as:
            return "masked"
        if set(saved_as) & set(MODEL_FOR_CAUSAL_LM_MAPPING_NAMES.values()):
            return "causal"
        if config.model_type in MODEL_FOR_MASKED_LM_MAPPING_NAMES and any("PreTraining" in one for one in saved_as):
            return "masked"
    raise _no_language_model(name, f"it was saved as {' and '.join(saved_as) or config.model_type}")


def _require_memory(name: str, needed: int, device: torch.device) -> None:
    """Before the download, and before the system ends the process without a word."""
    free = psutil.virtual_memory().available
    if device.type == "cuda":
        free = min(free, torch.cuda.mem_get_info(device)[0])
    if needed > free:
        raise _too_large(name, f"needs {needed / _GIB:,.1f} GiB of memory, and {free / _GIB:,.1f} GiB are free")


def _commit(name: str) -> str:
    """The hub's cache keeps a model's files in a folder named after their commit."""
    config = cached_file(name, CONFIG_NAME)
    if config is None:
        raise _no_language_model(name, f"it has no {CONFIG_NAME}")
    return Path(config).parent.name


def _checksum(folder: Path) -> str:
    """A folder has no revision, so its weights stand for it."""
    whole = hashlib.sha256()
    for path in sorted(folder.glob("*.safetensors")):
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
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        raise LexpairError(f"Cannot load the model {name}: {_cause(error)}") from None


def _cause(error: BaseException) -> str:
    reason = error.__cause__ or error.__context__ or error
    if isinstance(reason, LocalEntryNotFoundError):
        return "it is not on this computer, and the hub cannot be reached. Check the network, or name a model's folder."
    if isinstance(reason, HfHubHTTPError | HFValidationError):
        return (
            f"it is no folder, and the hub gives no model of that name. Name a model {_EXAMPLES}; "
            "for a private or gated one, run `hf auth login` first."
        )
    if "trust_remote_code" in str(error):
        return "it needs code of its own, which lexpair never runs. Choose a model that transformers knows."
    if isinstance(error, OSError) and "safetensors" in str(error):
        return "it has no weights as safetensors, and other formats can run code. Convert it, or choose another."
    first_line = str(error).strip().partition("\n")[0].rstrip(".")
    return f"{first_line}. Check its files, or choose another model."


def _no_language_model(name: str, why: str) -> LexpairError:
    return LexpairError(f"{name} is no causal or masked language model: {why}. Choose one {_EXAMPLES}.")


def _too_large(name: str, what: str) -> LexpairError:
    return LexpairError(f"The model {name} {what}. Choose a smaller model, or another device or machine.")
