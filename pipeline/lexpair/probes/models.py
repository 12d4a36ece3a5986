"""A loaded model: one pass over a prompt gives the log-probability of every word that is one token in its place."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import DynamicCache, DynamicLayer

from lexpair.errors import LexpairError
from lexpair.native.arrays import Array
from lexpair.probes.prompts import Template

BATCH = 128
_ANY_CUE = "word"


class Input(NamedTuple):
    tokens: list[int]
    place: int
    """Where the model's output is about the answer."""


class LanguageModel(ABC):
    def __init__(self, network: Any, tokenizer: Any, batch: int = BATCH) -> None:
        self.network, self.tokenizer, self.batch = network, tokenizer, batch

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
                yield batch, np.asarray(found.cpu())

    @property
    @abstractmethod
    def special_token(self) -> Any:
        """The one that this kind of model needs in its input; None if the tokenizer has none."""

    @abstractmethod
    def _inputs(self, template: Template, cues: Sequence[str], any_answer: str) -> list[Input]: ...

    def _logits(self, tokens: torch.Tensor, place: int, **arguments: Any) -> torch.Tensor:
        """The output layer is as costly as several others, so it is given only the one place."""
        head = self.network.get_output_embeddings()
        with head.register_forward_pre_hook(lambda _, given: (given[0][:, place, None],)):
            logits = self.network(input_ids=tokens, **arguments).logits
        return logits[:, 0] if logits.shape[1] == 1 else logits[:, place]  # some models do not call that layer

    def _encode(self, texts: list[str]) -> list[list[int]]:
        return list(self.tokenizer(texts, add_special_tokens=False)["input_ids"])

    def _require_room(self, length: int, template: Template) -> None:
        room = min(self.tokenizer.model_max_length, getattr(self.network.config, "max_position_embeddings", length))
        if length > room:
            raise LexpairError(f"The prompt “{template}” has {length} tokens, and the model takes {room}. Shorten it.")


class CausalModel(LanguageModel):
    """A model that predicts the next token. It reads one start token and the prompt up to the answer."""

    @property
    def special_token(self) -> Any:
        """A model without a start token has learnt that a text starts where another has ended."""
        start = self.tokenizer.bos_token_id
        return self.tokenizer.eos_token_id if start is None else start

    def _inputs(self, template: Template, cues: Sequence[str], any_answer: str) -> list[Input]:
        contexts = self._encode([template.before(cue).rstrip() for cue in cues])
        return [Input([self.special_token, *context], len(context)) for context in contexts]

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
    def special_token(self) -> Any:
        return self.tokenizer.mask_token_id

    def _inputs(self, template: Template, cues: Sequence[str], any_answer: str) -> list[Input]:
        contexts = self._encode([template.before(cue).rstrip() for cue in cues])
        whole = self.tokenizer([template.filled(cue, any_answer) for cue in cues], return_special_tokens_mask=True)
        inputs = []
        for context, tokens, is_special in zip(contexts, whole["input_ids"], whole["special_tokens_mask"]):
            place = is_special.index(0) + len(context)
            inputs.append(Input([*tokens[:place], self.special_token, *tokens[place + 1 :]], place))
        return inputs
