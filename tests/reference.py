"""The method in plain Python, to hold the kernels against. A sentence is a list of (form, word or None)."""

import math
import re
from collections import Counter
from hashlib import blake2b
from itertools import combinations

from scipy import stats

OPENERS = {"both", "either", "neither", "whether", "between", "from"}


def is_kept(sentence, min_words=5, max_words=200):
    return min_words <= sum(any(letter.isalnum() for letter in form) for form, _ in sentence) <= max_words


def holds(sentence, word):
    return any(own == word for _, own in sentence)


def closest(sentence, a, b):
    """Distance, vote for a, and frame."""
    gaps = [
        (abs(i - j), min(i, j), 1 if i < j else -1)
        for i, x in enumerate(sentence)
        for j, y in enumerate(sentence)
        if (x[1], y[1]) == (a, b)
    ]
    distance, left, _ = min(gaps)
    orders = {order for gap, _, order in gaps if gap == distance}
    forms = [form.lower() for form, _ in sentence]
    frame = [form for form in forms[max(left - 1, 0) : left] if form in OPENERS] + [
        "X",
        *forms[left + 1 : left + distance],
        "Y",
    ]
    return distance, orders.pop() if len(orders) == 1 else 0, " ".join(frame) if distance <= 4 else None


def count(documents, a, b, **bounds):
    kept = [sentence for document in documents for sentence in document if is_kept(sentence, **bounds)]
    shared = [sentence for sentence in kept if holds(sentence, a) and holds(sentence, b)]
    measures = [closest(sentence, a, b) for sentence in shared]
    distances = sum(distance for distance, _, _ in measures)
    chances = sum((len(sentence) + 1) / (sum(word in (a, b) for _, word in sentence) + 1) for sentence in shared)
    nearby = 0.0
    for document in documents:
        for start in range(0, len(document), 100):
            if passage := [sentence for sentence in document[start : start + 100] if is_kept(sentence, **bounds)]:
                nearby += sum(holds(s, a) for s in passage) * sum(holds(s, b) for s in passage) / len(passage)
    f_a, f_b = (sum(holds(sentence, word) for sentence in kept) for word in (a, b))
    by_document = [
        [closest(s, a, b)[1] for s in document if is_kept(s, **bounds) and holds(s, a) and holds(s, b)]
        for document in documents
    ]
    return {
        "f_w": f_a,
        "f_v": f_b,
        "n": len(shared),
        "g2": g2(len(shared), f_a, f_b, len(kept)),
        "w_first": sum(vote == 1 for _, vote, _ in measures),
        "v_first": sum(vote == -1 for _, vote, _ in measures),
        "distance": distances / len(shared) if shared else None,
        "relative_distance": distances / chances if shared else None,
        "expected_nearby": nearby,
        "documents": sum(bool(votes) for votes in by_document),
        "largest_document_share": max(map(len, by_document)) / len(shared) if shared else None,
        "w_first_documents": sum(sum(votes) > 0 for votes in by_document),
        "v_first_documents": sum(sum(votes) < 0 for votes in by_document),
    }, Counter(frame for _, _, frame in measures if frame)


def spans(sentence, term):
    """The first and the last token of each occurrence of "hot/ADJ", "of/FORM" or "long term/PHRASE"."""
    text, _, kind = term.rpartition("/")
    if kind != "PHRASE":
        return [(i, i) for i, (form, word) in enumerate(sentence) if term in (word, f"{form.lower()}/FORM")]
    pieces = []
    for place, (form, word) in enumerate(sentence):
        forms = parts(form.lower()) or [form]
        lemmas = parts(word.rpartition("/")[0]) if word else []
        if form != "-":
            pieces += [(place, both) for both in zip(forms, lemmas if len(lemmas) == len(forms) else forms)]
    wanted = parts(text)
    runs = [pieces[start : start + len(wanted)] for start in range(len(pieces) - len(wanted) + 1)]
    return [(run[0][0], run[-1][0]) for run in runs if all(part in own for part, (_, own) in zip(wanted, run))]


def parts(text):
    return re.findall(r"[^ _-]+", text)


def closest_spans(sentence, a, b):
    """Distance, vote for a, and the two spans in their order; None if every two occurrences overlap."""
    found = [
        (y[0] - x[1], x, y, order)
        for first, second, order in ((a, b, 1), (b, a, -1))
        for x in spans(sentence, first)
        for y in spans(sentence, second)
        if x[1] < y[0]
    ]
    if not found:
        return None
    distance, x, y, _ = min(found)
    orders = {order for gap, _, _, order in found if gap == distance}
    return distance, orders.pop() if len(orders) == 1 else 0, x, y


def count_terms(documents, a, b, **bounds):
    kept = [sentence for document in documents for sentence in document if is_kept(sentence, **bounds)]
    measures = list(filter(None, (closest_spans(sentence, a, b) for sentence in kept)))
    return {
        "f1": sum(bool(spans(sentence, a)) for sentence in kept),
        "f2": sum(bool(spans(sentence, b)) for sentence in kept),
        "n": len(measures),
        "word1_first": sum(vote == 1 for _, vote, _, _ in measures),
        "word2_first": sum(vote == -1 for _, vote, _, _ in measures),
        "distance": sum(distance for distance, *_ in measures) / len(measures) if measures else None,
    }


def without_repeats(documents, **bounds):
    """The same documents, with an empty sentence in the place of each repeat."""
    seen, result = set(), []
    for document in documents:
        result.append([])
        for sentence in document:
            forms = tuple(form.lower() for form, _ in sentence)
            result[-1].append([] if forms in seen else sentence)
            if is_kept(sentence, **bounds):
                seen.add(forms)
    return result


def fits(slot, token):
    form, word = token
    pos = word.split("/")[1] if word else None
    choices = slot.rstrip("?*").split("|")
    return form.lower() in choices or pos in choices or ("_" in choices and any(letter.isalnum() for letter in form))


def matches(pattern, sentence, x, y):
    """Whether a pattern's slots take consecutive tokens, with X and Y in these places. It tries every way."""

    def rest(slots, at):
        if not slots:
            return True
        if slots[0] in ("X", "Y"):
            return at == {"X": x, "Y": y}[slots[0]] and rest(slots[1:], at + 1)
        sizes = {"?": (0, 1), "*": (0, 1, 2, 3)}.get(slots[0][-1], (1,))
        return any(
            at + size <= len(sentence)
            and all(fits(slots[0], token) for token in sentence[at : at + size])
            and rest(slots[1:], at + size)
            for size in sizes
        )

    if pattern == "PARALLEL":
        return any(is_parallel(sentence, x, y, offsets) for offsets in ([1], [1, 2], [-1], [-1, -2]))
    return any(rest(pattern.split(), start) for start in range(x + 1))


def is_parallel(sentence, x, y, offsets):
    for offset in offsets:
        if x + offset < 0 or y + offset >= len(sentence) or x + offset == y or y + offset == x:
            return False
        if sentence[x + offset][0].lower() != sentence[y + offset][0].lower():
            return False
    return sentence[x + offsets[-1]][1] is not None


def places(sentence, a, b):
    """Where X and Y stand: the leftmost of the closest occurrences."""
    found = [(i, j) for i, x in enumerate(sentence) for j, y in enumerate(sentence) if {x[1], y[1]} == {a, b} and i < j]
    return min(found, key=lambda both: (both[1] - both[0], both[0]))


def g2(n, f_a, f_b, total):
    cells = [
        (n, f_a, f_b),
        (f_a - n, f_a, total - f_b),
        (f_b - n, total - f_a, f_b),
        (total - f_a - f_b + n, total - f_a, total - f_b),
    ]
    size = 2 * sum(seen * math.log(seen * total / (row * column)) for seen, row, column in cells if seen)
    return -size if n * total < f_a * f_b else size


def pair_hash(seed, pos, a, b):
    mask = 2**64 - 1
    value = (
        sum(
            int.from_bytes(blake2b(f"{seed}\t{word}\t{pos}".encode(), digest_size=8).digest(), "little")
            for word in (a, b)
        )
        & mask
    )
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & mask
    value = (value ^ value >> 27) * 0x94D049BB133111EB & mask
    return value ^ value >> 31


def band_of(sentence):
    words = sum(any(letter.isalnum() for letter in form) for form, _ in sentence)
    return next(end for end in [*range(5, 20), *(math.floor(20 * 1.1**k) for k in range(99))] if words <= end)


def observed_and_expected(documents, a, b, **bounds):
    """For each document, the pair's sentences, and those that its sentences' lengths would give."""
    kept = [[sentence for sentence in document if is_kept(sentence, **bounds)] for document in documents]
    shared = [[sentence for sentence in document if holds(sentence, a) and holds(sentence, b)] for document in kept]
    sizes, counts = (Counter(band_of(one) for document in own for one in document) for own in (kept, shared))
    expected = [sum(counts[band_of(one)] / sizes[band_of(one)] for one in document) for document in kept]
    return list(zip(map(len, shared), expected))


def key_p(first, second, a, b, **bounds):
    counted = observed_and_expected(first + second, a, b, **bounds)
    groups = counted[: len(first)], counted[len(first) :]
    (n1, n0), (e1, e0) = ([sum(one[column] for one in group) for group in groups] for column in (0, 1))
    h1, h0 = (sum((e / total) ** 2 for _, e in group) for group, total in zip(groups, (e1, e0)))
    r1 = sum((n - n1 * e / e1) ** 2 for n, e in groups[0]) / (1 - h1)
    r0 = sum((n - n0 * e / e0) ** 2 for n, e in groups[1]) / (1 - h0)
    m = e1 / (n1 + n0)
    phi = max(1, (r1 + r0) / (n1 + n0), ((1 - m) ** 2 * r1 + m**2 * r0) / ((1 - m) ** 2 * n1 + m**2 * n0))
    at_least = stats.beta.cdf(m, n1 / phi, n0 / phi + 1) if n1 else 1
    at_most = stats.beta.sf(m, n1 / phi + 1, n0 / phi) if n0 else 1
    return 2 * stats.t.sf(stats.norm.isf(min(at_least, at_most, 0.5)), 1 / max(h1, h0) - 1)


def trend_z(documents, numbers, a, b, **bounds):
    rows = [(x, n, e) for x, (n, e) in zip(numbers, observed_and_expected(documents, a, b, **bounds))]
    total = sum(n for _, n, _ in rows)
    m = sum(x * e for x, _, e in rows) / total
    spread = sum((x - m) ** 2 * e for x, _, e in rows)
    phi = max(
        1,
        sum((n - e) ** 2 for _, n, e in rows) / (total - sum(e**2 for *_, e in rows) / total),
        sum((x - m) ** 2 * (n - e) ** 2 for x, n, e in rows) / spread,
    )
    return sum(x * (n - e) for x, n, e in rows) / math.sqrt(phi * spread)


def ancestors(tree, token):
    """A token and its heads up to the root. A tree is each token's (head, label), numbered from 1 as in CoNLL-U."""
    return [token, *(ancestors(tree, tree[token][0] - 1) if tree[token][0] else [])]


def walk(tree, x, y):
    """The link, the steps and the path."""
    above_x, above_y = ancestors(tree, x), ancestors(tree, y)
    up = [tree[token][1] for token in above_x if token not in above_y]
    down = [tree[token][1] for token in above_y if token not in above_x][::-1]

    def role(token):
        head, label = tree[token]
        return role(head - 1) if label == "conj" and head else label

    rules = {
        "conjuncts": set(up + down) == {"conj"},
        "one_word": set(up + down) <= {"compound", "flat", "fixed"},
        "dependent": len(up + down) == 1,
        "nested": not up or not down,
        "same_role": role(x) == role(y),
        "same_head": len(up + down) == 2,
        "apart": True,
    }
    path = " ".join(["X", *(f"↑{label}" for label in up), *(f"↓{label}" for label in down), "Y"])
    return next(name for name, applies in rules.items() if applies), len(up + down), path


def steps_in_class(sentence, tree, pos):
    """Those between every two tokens that are different words of a class."""
    own = [place for place, (_, word) in enumerate(sentence) if word and word.endswith(f"/{pos}")]
    return [walk(tree, x, y)[1] for x, y in combinations(own, 2) if sentence[x][1] != sentence[y][1]]


def contexts(documents, a, b, **bounds):
    """For each word within three tokens of either term: the shared sentences, and the documents, in which it is."""
    near = [
        (number, word)
        for number, document in enumerate(documents)
        for sentence in document
        if is_kept(sentence, **bounds) and closest_spans(sentence, a, b)
        for word in {
            word
            for first, last in spans(sentence, a) + spans(sentence, b)
            for _, word in sentence[max(first - 3, 0) : first] + sentence[last + 1 : last + 4]
            if word
        }
    ]
    return Counter(word for _, word in near), Counter(word for _, word in set(near))
