"""What a model's config and index must not ask for. They are checked before any weights are fetched or read."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from transformers.models.auto.modeling_auto import (
    MODEL_FOR_CAUSAL_LM_MAPPING_NAMES,
    MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING_NAMES,
    MODEL_FOR_MASKED_LM_MAPPING_NAMES,
)
from transformers.utils import (
    ADAPTER_CONFIG_NAME,
    SAFE_WEIGHTS_INDEX_NAME,
    SAFE_WEIGHTS_NAME,
    cached_file,
    is_kernels_available,
)

from lexpair.errors import LexpairError
from lexpair.probes.rows import ModelKind

EXAMPLES = "such as openai-community/gpt2 or google-bert/bert-base-uncased"
_IMPLEMENTATION_KEYS = ("attn_implementation", "experts_implementation")
_IN_PYTORCH = (None, "eager", "sdpa", "flex_attention", "batched_mm", "grouped_mm")
"""Any other implementation can be code from the hub: transformers fetches even `flash_attention_2` from there."""
_WITH_HUB_KERNELS = ("mra", "rwkv", "yoso")
"""These architectures fetch a kernel unasked, wherever there is a GPU and the library `kernels`."""


def require_plain_config(name: str, settings: dict[str, Any]) -> None:
    """The settings are those of `config.json`, with the configs of the model's parts nested in them."""
    for key, value in _nested_items(settings):
        if key == "quantization_config" and value is not None:
            raise cannot_load(name, "it is quantised, and lexpair loads only plain weights. Choose its original.")
        if key == "model_type" and value in _WITH_HUB_KERNELS and is_kernels_available() and torch.cuda.is_available():
            raise cannot_load(
                name, "on a computer with a GPU it fetches code from the hub. Uninstall `kernels`, or choose another."
            )
        if key.lstrip("_").startswith(_IMPLEMENTATION_KEYS):
            for one in value.values() if isinstance(value, dict) else [value]:
                if one not in _IN_PYTORCH:
                    raise cannot_load(
                        name,
                        f"its config sets {key} to {one}, which can fetch code from the hub. "
                        "Remove that setting from a copy of the model, or choose another.",
                    )


def require_no_adapter(name: str, commit: str | None) -> None:
    """With peft installed, transformers would load the adapter in any format; without it, it would leave it out."""
    if _optional_file(name, ADAPTER_CONFIG_NAME, commit):
        raise cannot_load(name, "it has an adapter, which lexpair does not load. Merge that into the model's weights.")


def safetensors_files(name: str, commit: str | None, config: Any) -> list[str]:
    """The files that transformers reads the weights from. `use_safetensors` does not bind a config or an index."""
    first = getattr(config, "transformers_weights", None)
    if first is None:
        # Of a model on the hub only the index is fetched, so it is checked even if a single file lies beside it.
        is_single = commit is None and Path(name, SAFE_WEIGHTS_NAME).is_file()
        is_sharded = not is_single and _optional_file(name, SAFE_WEIGHTS_INDEX_NAME, commit)
        first = SAFE_WEIGHTS_INDEX_NAME if is_sharded else SAFE_WEIGHTS_NAME
    files = [first]
    if first.endswith(".safetensors.index.json"):
        index = json.loads(Path(str(cached_file(name, first, revision=commit))).read_bytes())
        files = sorted(set(index["weight_map"].values()))
    for file in files:
        if not file.endswith(".safetensors"):
            raise cannot_load(
                name,
                f"its weights in {file} are not safetensors, and other formats can run code. "
                "Convert it, or choose another.",
            )
    return files


def kind_of(name: str, config: Any) -> ModelKind:
    """By what the model was saved as, since BERT's architecture can also be run as a causal one."""
    saved_as, family = config.architectures or [], config.model_type
    if family == "xlnet":  # transformers lists it as causal, but a plain pass does not predict the next token
        raise no_language_model(name, "XLNet predicts words in a permuted order")
    if not config.is_encoder_decoder:
        if MODEL_FOR_MASKED_LM_MAPPING_NAMES.get(family) in saved_as:
            return "masked"
        if set(saved_as) & set(MODEL_FOR_CAUSAL_LM_MAPPING_NAMES.values()):
            return "causal"
        if family in MODEL_FOR_MASKED_LM_MAPPING_NAMES and any("PreTraining" in one for one in saved_as):
            return "masked"
        if MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING_NAMES.get(family) in saved_as:
            if family in MODEL_FOR_CAUSAL_LM_MAPPING_NAMES:
                return "causal"
            raise cannot_load(
                name, "it also reads images, and transformers cannot load its language model alone. Choose another."
            )
    raise no_language_model(name, f"it was saved as {' and '.join(saved_as) or family}")


def cannot_load(name: str, why: str) -> LexpairError:
    return LexpairError(f"Cannot load the model {name}: {why}")


def no_language_model(name: str, why: str) -> LexpairError:
    return LexpairError(f"{name} is no causal or masked language model: {why}. Choose one {EXAMPLES}.")


def _optional_file(name: str, file: str, commit: str | None) -> str | None:
    return cached_file(name, file, revision=commit, _raise_exceptions_for_missing_entries=False)


def _nested_items(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        yield from value.items()
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _nested_items(part)
