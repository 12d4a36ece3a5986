"""A run of characters between spaces, split into tokens as the English treebanks do. The tokens spell it exactly."""

import re

MAX_CHUNK_CHARS = 500
"""A longer run (an inline image, say) stays one token."""

_ABBREVIATIONS = (
    "mr mrs ms messrs dr prof st jr sr vs etc inc ltd corp co gen gov sen rep rev lt col sgt capt mt ft ave blvd "
    "jan feb aug sept sep oct nov dec apr approx dept vol pp cf al ph\\.d"
)
_BOUND_PREFIXES = (
    "a anti bi co counter cross de e eco ex extra hyper inter intra macro mega micro mid mini mis multi neo non over "
    "pan para post pre pro pseudo quasi re semi sub super trans tri ultra un uni vice"
)
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u00ad])"
_TOKEN = re.compile(
    rf"""
      [()"“”] | [.,;:!?]$                                         # the commonest cases first
    | (?-i:[A-Za-z][a-z]++)(?=[,;:!?)"”]*$) | [a-z]{{7,}}+(?=\.[)"”]*$)
    | (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'”’]          # a web address
    | (?=[^@]*+@)[\w.+-]++@[\w-]+(?:\.[\w-]+)*                              # an e-mail address
    | [\w-]++(?:\.[\w-]+)*\.(?:com|org|net|edu|gov|docx?|xls|pdf|html?|jpg|txt)\b
    | (?-i:[a-z]{{2,}}+(?:\.[a-z-]{{2,}}+){{2,}})                  # alt.animals.cat
    | (?:[a-z]\.){{2,}}(?![a-z]) | (?:[a-z]\.)+[a-z]\b(?!')      # U.S., p.m
    | (?:{_ABBREVIATIONS.replace(" ", "|")})\.(?!\.) | (?-i:[A-HJ-Z])\.(?![.\w])
    | \d+(?:[.,:/]\d+)+ | \d+(?=(?:[ap]m|[kcm]m|kg|lbs?|mph|[mg]b|ft|hrs?|mins?)\b)
    | (?:[:;]-?[()DP]|<3)$
    | [bw]/[co]?(?!\w)
    | '\d0s\b
    | (?:(?:{_BOUND_PREFIXES.replace(" ", "|")})-(?=[a-z]{{2}}))?{_LETTER}+(?:['&_]{_LETTER}+)*
    | [.!?]+ | (?P<mark>.)(?P=mark)*+(?<![()\[\]"“”]) | .
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_CLITIC = re.compile(r"(?<=\w)(?:n't|'(?:s|m|d|re|ve|ll))$", re.IGNORECASE)
_FUSED_WORDS = (
    "can|not gon|na wan|na got|ta out|ta do|nt does|nt did|nt ca|nt wo|nt is|nt are|nt was|nt would|nt could|nt "
    "should|nt have|nt has|nt ai|nt i|m i|ve that|s what|s there|s you|re they|re a|lot"
)
_FUSED = {fused.replace("|", ""): fused.index("|") for fused in _FUSED_WORDS.split()}


def split(chunk: str) -> list[str]:
    if len(chunk) > MAX_CHUNK_CHARS or (chunk.isalpha() and chunk.lower() not in _FUSED):
        return [chunk]
    straight = chunk.replace("’", "'")
    tokens = []
    for found in _TOKEN.finditer(straight):
        start, end = found.span()
        if "'" not in found[0] and found[0].lower() not in _FUSED:
            tokens.append(chunk[start:end])
            continue
        cuts = [end]
        while clitic := _CLITIC.search(straight, start + 1, cuts[0]):
            cuts.insert(0, clitic.start())
        if fused := _FUSED.get(found[0].lower()):
            cuts.insert(0, start + fused)
        tokens += [chunk[left:right] for left, right in zip([start, *cuts], cuts)]
    return tokens
