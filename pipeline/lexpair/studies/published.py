"""The authors' results on COCA, turned back into whole counts so that they can be studied like any corpus."""

import io
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd
import pyarrow as pa

from lexpair.analysis.constructions import ConstructionCounts
from lexpair.analysis.published_rows import PaperResults, PublishedEvidence, PublishedSummaryRow
from lexpair.analysis.rows import DerivationCount
from lexpair.analysis.scores import log_likelihood
from lexpair.analysis.study import StudyCounts, analyse
from lexpair.errors import LexpairError, listing
from lexpair.files.bundle import unpack_table
from lexpair.files.encoding import decode
from lexpair.lexicon import wordnet
from lexpair.lexicon.rows import Control
from lexpair.metrics import SMALLEST_P
from lexpair.native.arrays import Array
from lexpair.settings import Settings
from lexpair.store.catalogue import CorpusRecord
from lexpair.store.corpus import StoredCorpus
from lexpair.store.storage import CONTENT, Storage
from lexpair.studies.run import ComputedStudy, study_counts
from lexpair.words import CLASSES, CONTROL, word_key

URL = (
    "https://raw.githubusercontent.com/hancules/AntonymySpecificity/"
    "b90d29786acf54b1455e43b66d425c32d69f8121/co-occurrence-features.csv"
)
SHA256 = "5d7ad273cea52c67ad32b4fd9c5be1f59f22a4c84c7ba77e97918fb232d03774"
SENTENCES = 17_718_403
LABELS = ["ANT", "HOL", "HYP", "SYN", CONTROL]
_NUMBERS = ["target_freq", "relatum_freq", "g_square", "order", "order_pvalue", "distance"]
_WORDS = ["target", "relatum", "pos", "relation", "relatum_is"]
_TOLERANCE = 1e-6
_EXAMPLES = 3
_KNOWN_VOTES = 8  # below this, their order test cannot pass at 0.01, so their `order` is 0 whatever the votes


def download(folder: Path) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    try:
        return Path(pooch.retrieve(URL, f"sha256:{SHA256}", "co-occurrence-features.csv", folder))
    except ValueError:
        cause = "the download does not have the expected checksum"
    except OSError as error:
        cause = f"the download failed ({type(error).__name__})"
    raise LexpairError(
        f"Cannot load the authors' results: {cause}. Fetch {URL} yourself, then run `lexpair published FILE`."
    )


def recover(path: Path) -> tuple[pa.Table, PublishedEvidence]:
    """The counts, and the evidence for how our reading differs from the printed paper."""
    theirs = _read(path)
    f_w, f_v, g2 = (
        theirs.target_freq.to_numpy(np.int64),
        theirs.relatum_freq.to_numpy(np.int64),
        theirs.g_square.to_numpy(),
    )
    n, error = _invert(g2, f_w, f_v)
    if (error > _TOLERANCE).any():
        raise LexpairError(
            f"{path.name}, line {int((error > _TOLERANCE).argmax()) + 2}: g_square gives no whole number of sentences. "
            "Use the authors' file as they published it; a spreadsheet rounds its numbers."
        )
    w_first = np.where(n >= _KNOWN_VOTES, np.rint(n * (1 + theirs.order) / 2), np.nan)
    w_is_broader, v_is_broader = theirs.relatum_is.isin(["HPO", "MER"]), theirs.relatum_is.isin(["HYP", "HOL"])
    direction = np.select([w_is_broader, v_is_broader], [1, -1], 0).astype(np.int8)
    words = {"pos": theirs.pos, "relation": theirs.relation.str[:3], "w": theirs.target, "v": theirs.relatum}
    counts = {
        "f_w": f_w,
        "f_v": f_v,
        "n": n,
        "w_first": w_first,
        "v_first": n - w_first,
        "distances": theirs.distance * n,
    }
    table = pa.Table.from_pandas(pd.DataFrame(words | counts | {"direction": direction}), preserve_index=False)
    return table, _evidence(table, theirs, float(error.max()))


def stored_counts(storage: Storage, corpus: CorpusRecord) -> pa.Table:
    return unpack_table(storage.open_folder(corpus).read(CONTENT))


def study_published(table: pa.Table, settings: Settings) -> ComputedStudy:
    return study_counts(_counts(table, settings), settings, Control.UNRELATED)


def paper_results(corpus: StoredCorpus) -> PaperResults:
    table = stored_counts(corpus.workspace, corpus.row)
    counts = _counts(table, Settings())
    unsigned, signed = (analyse(counts, Settings(signed=choice)) for choice in (False, True))
    words = table.to_pandas().groupby("relation").w
    pairs_per_w = (words.size() / words.nunique()).to_dict()
    return PaperResults(findings=unsigned.findings, signed_findings=signed.findings, pairs_per_w=pairs_per_w)


def _counts(table: pa.Table, settings: Settings) -> StudyCounts:
    pairs = {name: table[name].to_numpy() for name in table.column_names}
    keys = [word_key(*word) for side in "wv" for word in zip(pairs[side], pairs["pos"])]
    numbers, words = pd.factorize(np.array(keys, object))
    pairs["w_number"], pairs["v_number"] = np.split(numbers, 2)
    pairs["broader"] = np.select(
        [pairs["direction"] > 0, pairs["direction"] < 0], [pairs["w"], pairs["v"]], np.array(None)
    )
    lexicon = wordnet.built_in()
    pairs["sense_share"] = lexicon.sense_shares(keys[: len(table)], keys[len(table) :], pairs["relation"], settings)
    kept = (pairs["relation"] == CONTROL) | lexicon.reaches_share(pairs["sense_share"], settings)
    pairs = {name: column[kept] for name, column in pairs.items()}
    derivations = lexicon.derivations_among(words.tolist())
    return StudyCounts(pairs, SENTENCES, LABELS, derivations, ConstructionCounts.unknown(int(kept.sum())))


def _read(path: Path) -> pd.DataFrame:
    if not path.is_file():
        raise LexpairError(f"{path} does not exist. Check the path, or leave FILE out to download it.")
    try:
        theirs = pd.read_csv(io.StringIO(decode(path.read_bytes())), dtype=str, na_filter=False)
        if missing := [name for name in _WORDS + _NUMBERS if name not in theirs]:
            raise ValueError(f"it lacks the columns {listing(missing)}")
        theirs = theirs.astype(dict.fromkeys(_NUMBERS, float))
        known = (
            theirs.pos.isin(CLASSES) & theirs.relation.str[:3].isin(LABELS) & np.isfinite(theirs[_NUMBERS]).all(axis=1)
        )
        if theirs.empty or not known.all():
            raise ValueError("it has no rows, or rows of another kind")
    except ValueError as error:
        raise LexpairError(
            f"{path.name} is not the authors' co-occurrence-features.csv ({error}). Give that file."
        ) from None
    return theirs


def _invert(g2: Array, f_w: Array, f_v: Array) -> tuple[Array, Array]:
    """G² has a root on each side of the expected count. Take the one that is a whole number."""
    roots = []
    for target in (g2, -g2):
        low, high = np.zeros_like(f_w), np.minimum(f_w, f_v)
        while (low < high).any():  # signed G² rises with n
            middle = (low + high) // 2
            under = log_likelihood(middle, f_w, f_v, SENTENCES) < target - _TOLERANCE
            low, high = np.where(under, np.minimum(middle + 1, high), low), np.where(under, high, middle)
        roots.append(low)
    errors = np.array([np.abs(np.abs(log_likelihood(n, f_w, f_v, SENTENCES)) - g2) for n in roots])
    return np.choose(errors.argmin(axis=0), roots), np.nan_to_num(errors.min(axis=0), nan=np.inf)


def _evidence(table: pa.Table, theirs: pd.DataFrame, largest_g2_error: float) -> PublishedEvidence:
    analysis = analyse(_counts(table, Settings()), Settings(signed=False))
    pairs = pd.DataFrame(analysis.pairs)
    significant = pairs[pairs.significant]
    enough = (significant.n >= _KNOWN_VOTES).groupby([significant.pos, significant.relation]).mean()
    even = pairs[(pairs.relation == "ANT") & (pairs.order_p > 0.5)].nlargest(_EXAMPLES, "n")
    repelled = significant[significant.n < significant.expected]
    p_if_unanimous = np.minimum(1, 2.0 ** (1 - pairs.n))
    return PublishedEvidence(
        rows=len(pairs),
        related_pairs=int((pairs.relation != CONTROL).sum()),
        order_p_depends_on_n_alone=int(np.isclose(theirs.order_pvalue, p_if_unanimous, _TOLERANCE, SMALLEST_P).sum()),
        even_splits=even[["pos", "w", "v", "w_first", "v_first", "order_p"]].to_dict("records"),
        repelled_significant=len(repelled),
        repelled=repelled.nlargest(_EXAMPLES, "g2")[["pos", "w", "v", "n", "expected", "g2"]].to_dict("records"),
        summary=[
            PublishedSummaryRow(**row, share_with_8=enough.get((row["pos"], row["relation"])))
            for row in analysis.tables["summary"]
        ],
        derivations=[
            cast(DerivationCount, {key: value for key, value in row.items() if key != "examples"})
            for row in analysis.tables["derivations"]
        ],
        largest_g2_error=largest_g2_error,
    )
