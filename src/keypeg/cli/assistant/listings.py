"""The codes that remain, as `hint` and `solve` list them."""

from typing import TYPE_CHECKING, Any

from keypeg.coach.wording import percent
from keypeg.rules import Board

if TYPE_CHECKING:
    from keypeg.engine.candidates import Candidates

_FEW, _LIKELIEST, _WORTH_NAMING = 50, 13, 0.0003


def code_fields(candidates: "Candidates") -> dict[str, Any]:
    codes = [*map(str, candidates.codes(_FEW))]
    return {"codes": codes, "chances": candidates.chances(len(codes))}


def listing(board: Board, remaining: int, codes: list[str], chances: list[float]) -> list[str]:
    """Lines with the `codes` if they are all that remain, or else any that are likely."""
    whole = len(codes) == remaining
    if board.rules.weighted and remaining > 1 and chances[0] >= 0.005:
        shares = (percent(own).replace("under ", "<").replace("over ", ">") for own in chances)
        most = sum(own >= _WORTH_NAMING for own in chances[: None if whole else _LIKELIEST])
        codes = [f"{code} {share}" for code, share in zip(codes, shares, strict=True)][:most]
        codes += ["..."] * (most < remaining)
    elif not (whole and codes):
        return []
    width = max(map(len, codes)) + (3 if " " in codes[0] else 1)
    across = max(1, 77 // width)
    lines = (codes[start : start + across] for start in range(0, len(codes), across))
    return ["  " + "".join(code.ljust(width) for code in line).rstrip() for line in lines]
