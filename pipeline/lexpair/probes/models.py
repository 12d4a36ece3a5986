"""A loaded model: one pass over a prompt gives the log-probability of every word that is one token in its place."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import DynamicCache, DynamicLayer

from lexpair.errors import LexpairError
from lexpair.native.arrays import Array
from lexpair.probes.prompts import Template

BATCH = 128
_ANY_CUE = "word"
_END_OF_TEXT = ("<|endoftext|>", "<|end_of_text|>", "</s>")
_WORDS_AT_ONCE = 4096
"""Rows of a half-precision output layer that are converted together, so that no float32 copy of it is held."""


class Input(NamedTuple):
    tokens: list[int]
    place: int
    """Where the model's output is about the answer."""


class LanguageModel(ABC):
    def __init__(self, network: Any, tokenizer: Any, batch: int = BATCH) -> None:
        self.network, self.tokenizer, self.batch = network, tokenizer, batch
        self._head = network.get_output_embeddings()
        if isinstance(self._head, torch.nn.Linear) and self._head.weight.dtype != torch.float32:
            vars(self._head)["forward"] = partial(_in_float32, self._head.weight, self._head.bias)

    def single_tokens(self, template: Template, words: Sequence[str]) -> dict[str, int]:
        """The words that are one token as the answer. The space before a word belongs to it, so both are encoded."""
        before = template.before(_ANY_CUE)
        context, *texts = self._encode([before.rstrip(), *(before + word for word in words)])
        last = {word: tokens[-1] for word, tokens in zip(words, texts) if tokens[:-1] == context}
        # Decoding leaves out the unknown token, and a word that the tokenizer turns into another (résumé).
        return {word: token for word, token in last.items() if self.tokenizer.decode([token]).strip() == word}

    def log_probabilities(
        self, template: Template, cues: Sequence[str], answers: dict[str, int]
    ) -> Iterator[tuple[list[int], Array]]:
        """Batch by batch: the places of some cues, and for each a row with a column for each answer."""
        inputs = self._inputs(template, cues, next(iter(answers)))
        columns = torch.tensor(list(answers.values()), device=self.network.device)
        alike = defaultdict(list)  # a batch holds inputs of one shape, so nothing is ever padded
        for row, (tokens, place) in enumerate(inputs):
            alike[len(tokens), place].append(row)
        for (length, place), rows in alike.items():
            self._require_room(length, template)
            for start in range(0, len(rows), self.batch):
                batch = rows[start : start + self.batch]
                tokens = torch.tensor([inputs[row].tokens for row in batch], device=self.network.device)
                with torch.inference_mode():
                    found = self._logits(tokens, place).log_softmax(-1)[:, columns]
                self._require_rankable(found)
                yield batch, np.asarray(found.cpu())

    @property
    @abstractmethod
    def special_tokens(self) -> list[int]:
        """Those that this kind of model needs in its input; none if the tokenizer lacks them."""

    @abstractmethod
    def _inputs(self, template: Template, cues: Sequence[str], any_answer: str) -> list[Input]: ...

    def _logits(self, tokens: torch.Tensor, place: int, **arguments: Any) -> torch.Tensor:
        """The output layer is as costly as several others, so it is given only the one place."""
        with self._head.register_forward_pre_hook(lambda _, given: (given[0][:, place, None],)):
            logits = self.network(input_ids=tokens, **arguments).logits
        return logits[:, 0] if logits.shape[1] == 1 else logits[:, place]  # some models do not call that layer

    def _encode(self, texts: list[str]) -> list[list[int]]:
        return list(self.tokenizer(texts, add_special_tokens=False)["input_ids"])

    def _require_room(self, length: int, template: Template) -> None:
        positions = getattr(self.network.config.get_text_config(), "max_position_embeddings", None) or -1
        room = min(self.tokenizer.model_max_length, positions if positions > 0 else length)  # -1 stands for no limit
        if length > room:
            raise LexpairError(f"The prompt “{template}” has {length} tokens, and the model takes {room}. Shorten it.")

    def _require_rankable(self, scores: torch.Tensor) -> None:
        """Only a higher score is ahead of an answer, so ties and NaN would both pass for good ranks."""
        if scores.dtype != torch.float32:
            raise LexpairError("In half precision this model gives many words the same score. Use the dtype float32.")
        if not scores.isfinite().all():
            overflows = self.network.dtype == torch.float16
            way_out = (
                "float16 overflows easily: use the dtype bfloat16 or float32" if overflows else "Check its weights"
            )
            raise LexpairError(f"The model gives scores that are not finite numbers. {way_out}.")


def _in_float32(weight: torch.Tensor, bias: torch.Tensor | None, hidden: torch.Tensor) -> torch.Tensor:
    """A linear layer. bfloat16 has only 128 values from 64 to 128, so logits that are rounded to it often tie."""
    hidden = hidden.float()
    logits = torch.cat([hidden @ rows.float().T for rows in weight.split(_WORDS_AT_ONCE)], dim=-1)
    return logits if bias is None else logits + bias.float()


class CausalModel(LanguageModel):
    """A model that predicts the next token. It reads the start of a text and the prompt up to the answer."""

    @cached_property
    def special_tokens(self) -> list[int]:
        """What the tokenizer puts before a text. If nothing, the model has learnt that one starts where another ends.

        The end-of-text token is first sought by name, since a chat model's `bos_token` and `eos_token` can mark turns.
        """
        encoded = self.tokenizer(_ANY_CUE, return_special_tokens_mask=True)
        if added := len(list(takewhile(bool, encoded["special_tokens_mask"]))):
            return list(encoded["input_ids"][:added])
        named = self.tokenizer.get_added_vocab()
        ends = [*map(named.get, _END_OF_TEXT), self.tokenizer.eos_token_id, self.tokenizer.bos_token_id]
        return [token for token in ends if token is not None][:1]

    def _inputs(self, template: Template, cues: Sequence[str], any_answer: str) -> list[Input]:
        contexts = self._encode([template.before(cue).rstrip() for cue in cues])
        rows = [[*self.special_tokens, *context] for context in contexts]
        return [Input(tokens, len(tokens) - 1) for tokens in rows]

    def _logits(self, tokens: torch.Tensor, place: int, **arguments: Any) -> torch.Tensor:
        """The words before the cue are the same in every row, and are read once."""
        shared = int((tokens == tokens[0]).all(0)[:place].cumprod(0).sum())
        if shared:
            opening = self.network.base_model(input_ids=tokens[:1, :shared], use_cache=True)
            cache: Any = getattr(opening, "cache", None)
            if type(cache) is DynamicCache and all(type(layer) is DynamicLayer for layer in cache.layers):
                cache.batch_repeat_interleave(len(tokens))
                seen = torch.ones_like(tokens)
                return super()._logits(tokens[:, shared:], place - shared, cache=cache, attention_mask=seen)
        return super()._logits(tokens, place, use_cache=False)


class MaskedModel(LanguageModel):
    """It reads the whole prompt, with its closing punctuation, and the mask in the answer's place."""

    @property
    def special_tokens(self) -> list[int]:
        mask = self.tokenizer.mask_token_id
        return [] if mask is None else [mask]

    def _inputs(self, template: Template, cues: Sequence[str], any_answer: str) -> list[Input]:
        contexts = self._encode([template.before(cue).rstrip() for cue in cues])
        whole = self.tokenizer([template.filled(cue, any_answer) for cue in cues], return_special_tokens_mask=True)
        inputs = []
        for context, tokens, is_special in zip(contexts, whole["input_ids"], whole["special_tokens_mask"]):
            place = is_special.index(0) + len(context)
            inputs.append(Input([*tokens[:place], *self.special_tokens, *tokens[place + 1 :]], place))
        return inputs
