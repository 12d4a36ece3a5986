"""A word processor's styles, which inherit from one another."""


def inherited(own: dict[str, bool | None], parents: dict[str, str]) -> dict[str, bool | None]:
    """A property of each style: its own setting, else that of its nearest ancestor with one, else None."""

    def setting(style: str) -> bool | None:
        seen = set()
        while own.get(style) is None and style in parents and style not in seen:
            seen.add(style)
            style = parents[style]
        return own.get(style)

    return {style: setting(style) for style in own}
