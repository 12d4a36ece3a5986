"""Real models against a plain transformers call. These need the extra `lm`, and download two small models."""

import json
import os
import shutil
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

from lexpair import LexpairError
from lexpair.probes.asking import ClassQuestions, Interview, Question
from lexpair.probes.prompts import Template
from lexpair.probes.statistics import compare_scores
from lexpair.probes.stored import default_name
from lexpair.settings import Settings
from lexpair.studies.pairs import related_pairs
from lexpair_backend.cli import app

torch = pytest.importorskip("torch", reason="needs the extra lm")
transformers = pytest.importorskip("transformers", reason="needs the extra lm")

from huggingface_hub.errors import RevisionNotFoundError  # noqa: E402
from tokenizers import Tokenizer, models, pre_tokenizers, processors  # noqa: E402

from lexpair.probes import loading, memory  # noqa: E402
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
        (configured(quantization_config={"quant_method": "gptq", "bits": 4}), "it is quantised"),
        (transformers.XLNetConfig(architectures=["XLNetLMHeadModel"]).save_pretrained, "in a permuted order"),
        (configured(model_type="llava", architectures=["LlavaForConditionalGeneration"]), "also reads images"),
        (configured(n_embd=32), "do not have the sizes"),
        (configured(n_embd="wide"), "Check its files"),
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


def with_pickled_shard(folder):
    as_pickle(folder)
    index = {"metadata": {}, "weight_map": {"lm_head.weight": "pytorch_model.bin"}}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index))


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Enters a folder in the hub's cache as a branch of maker/tiny. The hub itself is never asked."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    repo = tmp_path / "hub" / "models--maker--tiny"

    def publish(folder, branch, commit):
        shutil.copytree(folder, repo / "snapshots" / commit)
        (repo / "refs").mkdir(exist_ok=True)
        (repo / "refs" / branch).write_text(commit)

    return publish


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (with_pickled_shard, "pytorch_model.bin are not safetensors"),
        (configured(transformers_weights="adapter_model.bin"), "adapter_model.bin are not safetensors"),
        (lambda folder: (folder / "adapter_config.json").write_text("{}"), "it has an adapter"),
        (configured(attn_implementation="maker/kernel"), "can fetch code"),
        (configured(_attn_implementation={"": "maker/kernel"}), "can fetch code"),
        (configured(_attn_implementation_internal="flash_attention_2"), "can fetch code"),
        (configured(text_config={"experts_implementation": "sonicmoe"}), "can fetch code"),
    ],
)
def test_what_could_run_code_is_refused_before_anything_is_loaded(folder, publish, monkeypatch, spoil, message):
    for loader in (transformers.AutoTokenizer, transformers.AutoModelForCausalLM):
        monkeypatch.setattr(loader, "from_pretrained", lambda *_, **__: pytest.fail("it was loaded"))
    spoil(folder)
    publish(folder, "main", "a" * 40)
    for name in (str(folder), "maker/tiny"):
        with pytest.raises(LexpairError, match=message):
            loading.load_model(name)


def test_an_architecture_that_would_fetch_a_kernel_is_refused(folder, monkeypatch):
    monkeypatch.setattr("lexpair.probes.refusals.is_kernels_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    configured(model_type="rwkv")(folder)
    with pytest.raises(LexpairError, match="fetches code from the hub"):
        loading.load_model(str(folder), "cpu")


def test_a_folders_checksum_covers_the_weights_that_are_loaded_and_no_others(folder):
    def checksum():
        return loading.load_model(str(folder))[1]["revision"]

    first, tokenizer = checksum(), transformers.AutoTokenizer.from_pretrained(folder)
    random_network(tokenizer, seed=1).save_pretrained(folder / "other")
    shutil.copy(folder / "other" / "model.safetensors", folder / "unused.safetensors")
    assert checksum() == first
    configured(transformers_weights="other/model.safetensors")(folder)
    found = {first, checksum()}
    (folder / "model.safetensors").unlink()
    for seed in (2, 3):
        random_network(tokenizer, seed).save_pretrained(folder, max_shard_size="4KB")
        found.add(checksum())
    assert len(found) == 4


def test_checkpoints_are_stored_apart_with_their_commits(small, folder, publish):
    publish(folder, "main", "a" * 40)
    random_network(transformers.AutoTokenizer.from_pretrained(folder), seed=1).save_pretrained(folder)
    publish(folder, "step1000", "b" * 40)
    last = small.run_probe("small", "maker/tiny")
    options = ["--revision", "step1000", "--dtype", "bfloat16", "--workspace", str(small.root)]
    assert "step1000" in CliRunner().invoke(app, ["probe", "small", "maker/tiny", *options]).stdout
    early = small.study("small").beside("tiny-step1000")
    assert [(one.name, *map(one.probe.get, ("revision", "asked_revision", "dtype"))) for one in (last, early)] == [
        ("tiny", "a" * 40, None, "float32"),
        ("tiny-step1000", "b" * 40, "step1000", "bfloat16"),
    ]
    assert "loaded at step1000 in bfloat16, was" in early.wording.model() and "loaded" not in last.wording.model()
    assert small.check() == []
    weights = [loading.load_model("maker/tiny", revision=one)[0].network.lm_head.weight for one in (None, "step1000")]
    assert not torch.equal(*weights)
    assert [default_name("a/b", one) for one in ("refs/pr/1", "c" * 40)] == ["b-refs-pr-1", "b-" + "c" * 12]


def test_a_wrong_revision_or_dtype_is_told(small, folder, publish, monkeypatch):
    def unknown(*_, **__):
        raise RevisionNotFoundError.__new__(RevisionNotFoundError)

    with pytest.raises(LexpairError, match="Choose one of: float32, bfloat16, float16"):
        small.run_probe("small", folder, dtype="int8")
    with pytest.raises(LexpairError, match="only a model on the hub has revisions"):
        small.run_probe("small", folder, revision="step1")
    with pytest.raises(LexpairError, match="its revision 'step1' is not on this computer"):
        small.run_probe("small", "maker/tiny", revision="step1")
    monkeypatch.setattr("transformers.utils.hub.hf_hub_download", unknown)
    with pytest.raises(LexpairError, match="it has no revision 'step1'"):
        small.run_probe("small", "maker/tiny", revision="step1")


def scores_of(model, words=("cold",)):
    template = Template(TEMPLATES[0])
    [(_, found)] = model.log_probabilities(template, ["hot"], model.single_tokens(template, words))
    return found[0]


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_words_do_not_tie_in_half_precision(dtype):
    words = [f"w{number}" for number in range(5000)]
    tokenizer = tokenizer_of(words)
    exact = scores_of(CausalModel(random_network(tokenizer), tokenizer), words)
    network = random_network(tokenizer).to(dtype)
    assert len(network(torch.tensor([[0]])).logits.unique()) < 4000
    found = scores_of(CausalModel(network, tokenizer), words)
    assert len(set(found)) > 4980 and found == pytest.approx(exact, abs=0.2)


def test_scores_that_overflow_or_stay_in_half_precision_are_never_ranked():
    tokenizer = tokenizer_of(["hot", "cold"])
    network = random_network(tokenizer)
    network.transformer.h[0].mlp.c_proj.weight.data *= 10**5
    assert np.isfinite(scores_of(CausalModel(network, tokenizer))).all()
    with pytest.raises(LexpairError, match="float16 overflows easily"):
        scores_of(CausalModel(network.half(), tokenizer))
    tokenizer.mask_token = "<s>"
    config = transformers.MobileBertConfig(vocab_size=len(tokenizer), num_hidden_layers=1)
    with pytest.raises(LexpairError, match="many words the same score"):  # it does not call its output layer
        scores_of(MaskedModel(transformers.MobileBertForMaskedLM(config).bfloat16().eval(), tokenizer))


def test_a_text_starts_as_the_tokenizer_starts_it_or_else_after_the_end_of_one():
    tokenizer = tokenizer_of(["hot", "cold"])
    tokenizer.add_special_tokens({"bos_token": "<|im_start|>", "eos_token": "<|im_end|>"})

    def start():
        return tokenizer.convert_ids_to_tokens(CausalModel(random_network(tokenizer), tokenizer).special_tokens)

    assert start() == ["<|im_end|>"]
    tokenizer.add_tokens(["<|endoftext|>"], special_tokens=True)
    assert start() == ["<|endoftext|>"]
    tokenizer.backend_tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> . $A .", special_tokens=[("<s>", 0), (".", 2)]
    )
    assert start() == ["<s>", "."]


@pytest.mark.parametrize(
    ("architecture", "text", "vision"),
    [
        (
            "qwen3_5",
            {"layer_types": ["linear_attention", "full_attention"]},
            {"depth": 1, "num_heads": 2, "out_hidden_size": 16},
        ),
        (
            "llama4",
            {"intermediate_size_mlp": 16, "num_local_experts": 2},
            {"num_hidden_layers": 1, "num_attention_heads": 2, "projector_input_dim": 16, "projector_output_dim": 16},
        ),
    ],
)
def test_a_model_that_also_reads_images_is_asked_through_its_language_model(tmp_path, architecture, text, vision):
    tokenizer, sizes = tokenizer_of(["hot", "cold"]), {"hidden_size": 16, "intermediate_size": 16}
    text |= sizes | {"num_hidden_layers": 2, "num_attention_heads": 2, "num_key_value_heads": 2, "vocab_size": 300}
    config = transformers.AutoConfig.for_model(architecture, text_config=text, vision_config=vision | sizes)
    whole = transformers.AutoModelForImageTextToText.from_config(config).eval()
    for part in (tokenizer, whole):
        part.save_pretrained(tmp_path)
    model, info = loading.load_model(str(tmp_path), "cpu")
    found = scores_of(CausalModel(model.network, tokenizer))
    expected = plain(CausalModel(whole, tokenizer), "causal", TEMPLATES[0], "hot", "cold")
    assert info["kind"] == "causal" and found == pytest.approx([expected], abs=1e-4)


def test_a_library_that_the_tokenizer_needs_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "sacremoses", None)
    config = transformers.FlaubertConfig(vocab_size=8, emb_dim=16, n_layers=1, n_heads=2)
    transformers.FlaubertWithLMHeadModel(config).save_pretrained(tmp_path)
    (tmp_path / "vocab.json").write_text("{}")
    (tmp_path / "merges.txt").write_text("")
    with pytest.raises(LexpairError, match=r"needs a library that is not installed\. .*sacremoses"):
        loading.load_model(str(tmp_path))


@pytest.mark.parametrize(
    ("membership", "group", "files"),
    [
        ("0::/job/step", "job", ("memory.max", "memory.current", "inactive_file")),
        ("4:memory:/not/mounted", "memory", ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file")),
    ],
)
def test_the_weights_must_fit_the_containers_limit_in_their_dtype(
    folder, tmp_path, monkeypatch, membership, group, files
):
    parameters, (limit, usage, page_cache) = loading.load_model(str(folder))[1]["parameters"], files
    (tmp_path / "cgroup").write_text(f"1:cpu:/\n{membership}\n")
    (tmp_path / group / "step").mkdir(parents=True)
    content = {limit: 10**6, usage: 10**6, "memory.stat": f"{page_cache} {3 * parameters}", f"step/{limit}": "max"}
    for name, value in content.items():
        (tmp_path / group / name).write_text(f"{value}\n")
    monkeypatch.setattr(memory, "_MEMBERSHIP", tmp_path / "cgroup")
    monkeypatch.setattr(memory, "_CGROUPS", tmp_path)
    with pytest.raises(LexpairError, match="With the dtype bfloat16 it needs half"):
        loading.load_model(str(folder))
    assert loading.load_model(str(folder), dtype="bfloat16")[0].network.dtype == torch.bfloat16


def test_a_wrong_name_device_or_network_is_told(folder, monkeypatch):
    with pytest.raises(LexpairError, match="it is no folder, and the hub gives no model of that name"):
        loading.load_model(str(folder / "absent"))
    with pytest.raises(LexpairError, match=r"no device 'abacus' here\. Choose one of: cpu"):
        loading.load_model(str(folder), "abacus")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(LexpairError, match="the hub cannot be reached"):
        loading.load_model("nobody/nothing")


def test_running_out_of_memory_is_told():
    with pytest.raises(LexpairError, match="big ran out of memory"), memory.within_memory("big"):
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
            pair["ranks"], pair["tested"] = {pair["relation"]: pair["score"]}, False
            pair["wording_ranks"] = {"only": pair["ranks"]}
        probe = {"prompts": [{"wording": "only"}], "candidates": {"NOUN": len(words)}}
        results = compare_scores(origin, probe, pairs, settings, sentences=10**7)
        correlations += [row["p"] for row in results["correlations"]]
        for found, row in zip((overall, at_equal), results["advantages"]):
            found += [comparison["p"] for comparison in row["comparisons"]]
    for values in (correlations, overall, at_equal):
        assert len(values) >= 180 and 0.01 < np.mean(np.array(values) < settings.alpha) < 0.1
