"""The sentences on how a list's numeric columns follow co-occurrence."""

from lexpair.lookups.rating_rows import RatingCorrelation
from lexpair.metrics import MIN_PAIRS
from lexpair.output.numbers import confidence_level, fixed, interval, joined, p_clause, plural

NO_COLUMN = "The list has no numeric column to set against co-occurrence."


def finding(row: RatingCorrelation) -> str:
    """Only the plain test opens a claim: if either of two could, chance would give more than alpha of them."""
    name, plain, partial = f"“{row['column']}”", row["verdict"], row["partial_verdict"]
    if plain == "id":
        return f"{name} was taken for a row number or an id, and not tested."
    if plain == "constant":
        return f"{name} has the same value for every scored pair, so it was not tested."
    if plain == "too few":
        return f"{name} has too few pairs for a test, which needs {MIN_PAIRS} that differ from the commonest value."
    rho, held = (f"(ρ = {fixed(value)})" for value in (row["correlation"], row["partial"]))
    if plain == "unclear":
        return f"{name} shows no clear overall relation to co-occurrence {rho}."
    claim = f"{name} {plain} with co-occurrence {rho}"
    if partial == "constant":
        return f"{claim}, which cannot be told apart from the words’ frequencies."
    if partial == "unclear":
        return f"{claim}, but not clearly once the words’ frequencies are allowed for {held}."
    link = "also" if partial == plain else f"but {partial}"
    return f"{claim}, {link} once the words’ frequencies are allowed for {held}."


def evidence(row: RatingCorrelation, alpha: float) -> str:
    """The rows that were used and left out, and both tests. Empty for an id."""
    if row["verdict"] == "id":
        return ""
    used = f"Used {plural(row['rows'], 'row')}"
    if row["pairs"] < row["rows"]:
        used += f", averaged into {plural(row['pairs'], 'pair')}"
    if row["never_meet"]:
        used += f", {row['never_meet']:,} of them without a shared sentence"
    lacking = {"a score": row["unscored"], "a clear number": row["without_number"]}
    if left_out := [f"{rows:,} without {what}" for what, rows in lacking.items() if rows]:
        used += f"; left out {joined(left_out)}"
    tests = [
        ("Spearman’s ρ", row["correlation"], row["correlation_low"], row["correlation_high"], row["p"]),
        (
            "With frequencies partialled out, ρ",
            row["partial"],
            row["partial_low"],
            row["partial_high"],
            row["partial_p"],
        ),
    ]
    results = [
        f"{name} = {fixed(value)} ({confidence_level(alpha)} interval {interval(low, high)}, {p_clause(p)})."
        for name, value, low, high, p in tests
        if value is not None
    ]
    return " ".join([f"{used}.", *results])
