"""Real models against a plain transformers call. These need the extra `lm`, and download two small models."""

import json
import os

import numpy as np
import pytest

from lexpair import LexpairError
from lexpair.probes.asking import ClassQuestions, Interview, Question
from lexpair.probes.prompts import Template
from lexpair.probes.statistics import compare_scores
from lexpair.settings import Settings
from lexpair.studies.pairs import related_pairs

torch = pytest.importorskip("torch", reason="needs the extra lm")
transformers = pytest.importorskip("transformers", reason="needs the extra lm")

from tokenizers import Tokenizer, models, pre_tokenizers  # noqa: E402

from lexpair.probes import loading  # noqa: E402
from lexpair.probes.models import CausalModel, MaskedModel  # noqa: E402

CAUSAL, MASKED = "distilbert/distilgpt2", "distilbert/distilbert-base-uncased"
CUES = ["hot", "unbelievableness", "large", "tiny", "antidisestablishmentarian", "up"]
WORDS = ["cold", "small", "big", "hot", "antidisestablishmentarian", "résumé"]
TEMPLATES = ["The opposite of {cue} is {answer}.", '{cue} is not "{answer}".']


@pytest.fixture(scope="module", params=[CAUSAL, MASKED])
def loaded(request):
    return loading.load_model(request.param, "cpu")


def plain(model, kind, text, cue, word):
    """One sentence in one call, and the answer's token found by its place in the text."""
    tokenizer, start = model.tokenizer, text.replace("{cue}", cue).index("{answer}")
    encoded = tokenizer(text.format(cue=cue, answer=word))
    tokens, place = encoded["input_ids"], encoded.char_to_token(start)
    answer = tokens[place]
    if kind == "causal":
        tokens = [tokenizer.bos_token_id, *tokens]  # so the output at `place` is about the answer
    else:
        tokens[place] = tokenizer.mask_token_id
    with torch.no_grad():
        return model.network(torch.tensor([tokens])).logits[0, place].log_softmax(-1)[answer].item()


@pytest.mark.parametrize("text", TEMPLATES)
def test_log_probabilities_match_a_plain_call_whatever_the_batch(loaded, text):
    model, info = loaded
    answers = model.single_tokens(Template(text), WORDS)
    assert list(answers) == ["cold", "small", "big", "hot"]
    answers = {word: answers[word] for word in ("cold", "big")}
    expected = [[plain(model, info["kind"], text, cue, word) for word in answers] for cue in CUES]
    for model.batch in (1, 3, 128):
        found = np.full((len(CUES), len(answers)), np.nan)
        for rows, scores in model.log_probabilities(Template(text), CUES, answers):
            found[rows] = scores
        assert found == pytest.approx(np.array(expected), abs=1e-4)


def test_a_model_is_told_by_its_kind_and_revision(loaded):
    _, info = loaded
    assert info["kind"] == {CAUSAL: "causal", MASKED: "masked"}[info["model"]] and len(info["revision"]) == 40


def tokenizer_of(words):
    vocabulary = {word: token for token, word in enumerate(dict.fromkeys(["<s>", "<unk>", ".", *words]))}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    return transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, bos_token="<s>", unk_token="<unk>")


def random_network(tokenizer, seed=0, architecture=transformers.GPT2LMHeadModel):
    torch.manual_seed(seed)
    sizes = {"n_embd": 16, "n_layer": 1, "n_head": 2, "n_positions": 32, "vocab_size": len(tokenizer)}
    return architecture(transformers.GPT2Config(**sizes, initializer_range=0.3, bos_token_id=0, eos_token_id=0)).eval()


@pytest.mark.parametrize(
    ("architecture", "kind", "sizes"),
    [
        ("llama", "causal", {}),
        ("mistral", "causal", {"sliding_window": 2, "num_key_value_heads": 2}),
        ("mamba", "causal", {}),
        ("roberta", "masked", {}),
        ("mobilebert", "masked", {"embedding_size": 8}),
    ],
)
def test_architectures_with_other_caches_and_output_layers_match_too(architecture, kind, sizes):
    tokenizer, text = tokenizer_of(["The", "opposite", "of", "is", *CUES, *WORDS]), TEMPLATES[0]
    tokenizer.mask_token = "<s>"
    sizes |= {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.AutoConfig.for_model(architecture, vocab_size=len(tokenizer), initializer_range=0.3, **sizes)
    torch.manual_seed(0)
    if kind == "causal":
        model = CausalModel(transformers.AutoModelForCausalLM.from_config(config).eval(), tokenizer)
    else:
        model = MaskedModel(transformers.AutoModelForMaskedLM.from_config(config).eval(), tokenizer)
    [(_, found)] = model.log_probabilities(Template(text), CUES, model.single_tokens(Template(text), ["cold"]))
    assert found[:, 0] == pytest.approx([plain(model, kind, text, cue, "cold") for cue in CUES], abs=1e-4)


@pytest.fixture
def folder(tmp_path):
    tokenizer = tokenizer_of(["hot", "cold", "good", "bad", "man", "woman"])
    for part in (tokenizer, random_network(tokenizer)):
        part.save_pretrained(tmp_path / "private" / "tiny")
    return tmp_path / "private" / "tiny"


def test_a_folder_is_probed_and_its_path_is_not_stored(small, folder):
    found = small.run_probe("small", folder)
    assert found.name == found.probe["model"] == "tiny" and "private" not in json.dumps(found.results)
    assert {pair["cue"] for pair in found.pairs() if pair["score"]} >= {"hot", "woman"}


def test_loading_leaves_the_environment_and_the_progress_bars_as_they_were(folder):
    transformers.logging.enable_progress_bar()
    loading.load_model(str(folder))
    assert "DISABLE_SAFETENSORS_CONVERSION" not in os.environ and transformers.logging.is_progress_bar_enabled()


def as_pickle(folder):
    (folder / "model.safetensors").unlink()
    torch.save({}, folder / "pytorch_model.bin")


def with_code(folder):
    (folder / "own.py").write_text("raise SystemExit('it ran')")
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}))


def configured(**changes):
    def change(folder):
        config = folder / "config.json"
        config.write_text(json.dumps(json.loads(config.read_text()) | changes))

    return change


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (as_pickle, "no weights as safetensors"),
        (with_code, "needs code of its own"),
        (configured(architectures=["GPT2ForSequenceClassification"]), "no causal or masked language model"),
        (configured(n_layer=2), "lack some of a language model's weights"),
        (configured(vocab_size=10**12), "GiB of memory"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut"), "Check its files"),
        (lambda folder: (folder / "config.json").unlink(), "has no config"),
        (lambda folder: [file.unlink() for file in folder.glob("tokenizer*")], "has no tokenizer"),
    ],
)
def test_a_folder_that_cannot_be_used_is_refused_with_its_cause(folder, spoil, message):
    spoil(folder)
    with pytest.raises(LexpairError, match=message):
        loading.load_model(str(folder))


def test_a_wrong_name_device_or_network_is_told(folder, monkeypatch):
    with pytest.raises(LexpairError, match="it is no folder, and the hub gives no model of that name"):
        loading.load_model(str(folder / "absent"))
    with pytest.raises(LexpairError, match=r"no device 'abacus' here\. Choose one of: cpu"):
        loading.load_model(str(folder), "abacus")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(LexpairError, match="the hub cannot be reached"):
        loading.load_model("nobody/nothing")


def test_running_out_of_memory_is_told():
    with pytest.raises(LexpairError, match="big ran out of memory"), loading.within_memory("big"):
        torch.empty(2**60, dtype=torch.uint8)


def test_over_random_networks_each_test_rejects_in_about_alpha_of_the_cases(gum):
    """GUM's nouns, taken for a large corpus so that the test at equal co-occurrence is made too."""
    nouns = [pair for pair in related_pairs(gum.stored) if pair.pos == "NOUN" and pair.n]
    words = sorted({word for pair in nouns for word in (pair.w, pair.v)})
    questions = [Question(pair.relation, pair.v, pair.w) for pair in nouns]
    right = {(relation, cue): {answer} for relation, cue, answer in questions}
    asked = ClassQuestions("NOUN", words, questions, right, {"any": {"only": [Template("{cue} . {answer}.")]}})
    tokenizer, origin, settings = tokenizer_of(words), {"probe": "random", "column": None}, Settings(alpha=0.05)
    correlations, overall, at_equal = [], [], []
    for seed in range(60):
        answers, _ = Interview(CausalModel(random_network(tokenizer, seed), tokenizer), asked).run(lambda passes: None)
        pairs = [
            origin | answer | {"f_cue": pair.f_v, "f_answer": pair.f_w, "g2": pair.g2, "score": answer["ranks"]["any"]}
            for pair, answer in zip(nouns, answers)
            if answer["ranks"]
        ]
        for pair in pairs:
            pair["ranks"] = {pair["relation"]: pair["score"]}
            pair["wording_ranks"] = {"only": pair["ranks"]}
        probe = {"prompts": [{"wording": "only"}], "candidates": {"NOUN": len(words)}}
        results = compare_scores(origin, probe, pairs, settings, sentences=10**7)
        correlations += [row["p"] for row in results["correlations"]]
        for found, row in zip((overall, at_equal), results["advantages"]):
            found += [comparison["p"] for comparison in row["comparisons"]]
    for values in (correlations, overall, at_equal):
        assert len(values) >= 180 and 0.01 < np.mean(np.array(values) < settings.alpha) < 0.1
