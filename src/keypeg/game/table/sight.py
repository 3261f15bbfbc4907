"""What each seat may see of a game. Every view that leaves the server asks here."""

from keypeg.game.table.seats import HOST
from keypeg.game.table.table import Table
from keypeg.rules import Code


def visible_code(table: Table, viewer: int | None, owner: int) -> Code | None:
    """The code that `owner` hid, if `viewer` may see it. None is someone without a seat."""
    if viewer is None:
        return table.seats[owner].code if table.over and table.setup.has_crowd else None
    # A race is shown on a projector, and one device is seen by both. A friend who lets someone
    # back in might be letting themselves in.
    public = table.setup.mode == "race" or table.setup.together or table.seats[viewer].readmitted
    challenged = table.setup.mode == "challenge" and table.outcome(viewer) is not None
    allowed = table.over or challenged or (viewer == owner and not public)
    return table.seats[owner].code if allowed else None


def sees_all_guesses(table: Table, viewer: int | None) -> bool:
    """Whether `viewer` sees the colours of the others' guesses. Everyone sees their key pegs."""
    if viewer is None:
        return False
    if table.over or not table.setup.has_crowd:
        return True
    return table.setup.mode == "challenge" and viewer == HOST
