"""Dependency trees written inline, and read plainly."""

BAD_LINES = ["no row", "7\t\t\tX\t_\t_\t1\tobj\t_\t_"]


def plain_tree(block):
    """A sentence's tree, or "missing" or "broken"."""
    lines = [line for line in block.split("\n") if line and not line.startswith("#")]
    rows = [row for row in (line.split("\t") for line in lines if line not in BAD_LINES) if row[0].isdigit()]
    if all(row[6] == "_" for row in rows):
        return "missing"
    numbers = range(1, len(rows) + 1)
    heads = [int(row[6]) if row[6].strip().isdigit() else None for row in rows]
    labels = [row[7].split(":")[0].strip().lower() for row in rows]
    if set(lines) & set(BAD_LINES) or [int(row[0]) for row in rows] != list(numbers) or {"", "_"} & set(labels):
        return "broken"
    reached = [0]
    for head in reached:
        reached += [number for number in numbers if heads[number - 1] == head]
    return list(zip(heads, labels)) if heads.count(0) == 1 and len(reached) == len(rows) + 1 else "broken"


def parsed(*sentences):
    """CoNLL-U from sentences like "hot/ADJ/2/amod days/NOUN/0/root"."""
    rows = ([token.split("/") for token in sentence.split()] for sentence in sentences)
    line = "{0}\t{1}\t{1}\t{2}\t_\t_\t{3}\t{4}\t_\t_\n"
    return "".join("".join(line.format(n, *row) for n, row in enumerate(own, 1)) + "\n" for own in rows)
