"""The names, short names, initials and emoji that people use for the colours of pegs."""

from collections.abc import Collection, Sequence

from keypeg.notation.vocabulary import DATA, unaccented
from keypeg.rules.spelling import folded

BLANK = "blank"
STYLES: dict[str, list[list[str]]] = {
    name: [style.split() for style in styles] for name, styles in DATA["colors"].items()
}
SQUARE, CIRCLE, HEART, SPANISH = 1, 2, 3, 7
COLOR_NAMES = tuple(name for name in STYLES if name != BLANK)
INITIALS: dict[str, str] = DATA["initials"]


def _spellings() -> dict[str, list[str]]:
    found = {name: [name] for name in STYLES}
    for name, styles in STYLES.items():
        for spelling in (spelling for style in styles for spelling in style):
            for text in (spelling, unaccented(spelling)):
                found[text] = [*dict.fromkeys([*found.get(text, ()), name])]
    return found


# Each spelling, with the colours that it may mean, the likeliest first.
SPELLINGS = _spellings()


def colors_for(spelling: str) -> list[str]:
    """The colours that a spelling or an initial may mean, the likeliest first."""
    if spelling in SPELLINGS or len(spelling) > 1:
        return SPELLINGS.get(spelling, [])
    usual = [INITIALS[spelling]] if spelling in INITIALS else []
    return [*dict.fromkeys(usual + [name for name in COLOR_NAMES if name[0] == spelling])]


def choices(
    spellings: Collection[str], palette: Collection[str | None] = ()
) -> dict[str, list[str]]:
    """What each spelling may mean beside the others, and in `palette` if it can be one of those.

    Two abbreviations are two colours, so Bl is blue beside Bk, and black beside Bu.
    """
    options = {
        text: [name for name in colors_for(text) if name in palette] or colors_for(text)
        for text in spellings
    }
    taken: set[str] = set()
    for text in sorted(spellings, key=lambda text: (len(options[text]) > 1, len(text), text)):
        if text.isalpha() and len(text) < 3:
            options[text] = [name for name in options[text] if name not in taken] or options[text]
            taken.update(options[text][:1] if len(options[text]) == 1 or not palette else ())
    return options


def names_of(symbols: Sequence[str]) -> list[str | None]:
    """The colour that each symbol stands for, if it is a name, an emoji or one of a set of
    initials such as RGBYOP. The B of ABCDEF is not blue."""
    plain = [folded(symbol) for symbol in symbols]
    known = [text for text in plain if text in SPELLINGS or text in INITIALS]
    options = choices(known if known == plain else [text for text in plain if text in SPELLINGS])
    return [options[text][0] if text in options else None for text in plain]


def in_the_style(name: str, models: Collection[str]) -> str:
    """A colour as the `models` are written: in their language, short, or as the same emoji."""

    def written_so(style: int) -> int:
        own = {text for styles in STYLES.values() for cell in styles[style:][:1] for text in cell}
        return len(own.intersection(models))

    if 2 * sum(len(text) == 1 and text.isalpha() for text in models) >= len(models):
        for letter in INITIALS.keys() - models:
            if INITIALS[letter] == name:
                return letter
    cells = STYLES[name][max(range(len(STYLES["red"])), key=written_so) :]
    return cells[0][0] if cells and cells[0] else name
