"""What the game says once it is over: a headline with a comment, and a result to share."""

from keypeg.game.sentences.narration import guesses, title
from keypeg.game.setup.defaults import par
from keypeg.game.table.seats import AI, YOU, Seat
from keypeg.game.table.standings import points_won, ranking
from keypeg.game.table.table import Table
from keypeg.rules.english import counted, spelled

Verdict = tuple[str, str]

_REPLAY = "You had been dealt it before, so this game does not count."


def verdict(table: Table, number: int = YOU, longest: int | None = None) -> Verdict:
    """How the game ended for this seat. At one device, it speaks of both seats by name.

    `longest` is as for `narration.challenge`.
    """
    if table.setup.has_crowd:
        return _in_a_crowd(table, table.seats[number])
    if table.setup.between_people:
        return _between_two(table, None if table.setup.together else table.seats[number])
    headline, comment = _against_the_ai(table, longest)
    if not table.replay:
        return headline, comment
    if table.outcome(YOU) == "win":
        code, took = table.board.spelling.noun, guesses(len(table.seats[YOU].clues))
        return "Found again", f"You found the {code} in {took}. {_REPLAY}"
    return headline, f"{comment} This was a replay, so it does not count."


def in_one_line(said: Verdict) -> str:
    headline, comment = said
    return f"{headline}{'' if headline.endswith('!') else '.'} {comment}"


def share_text(table: Table, page: str | None = None) -> str:
    """A finished game against the AI as answers alone, which give away no colour.

    `page` is the address at which a friend can reach this server, if there is one.
    """
    setup, breaker = table.setup, table.breakers[0]
    tally = [
        f"{len(breaker.clues) if breaker.found else 'X'}/{setup.limit}",
        *[str(table.outcome(YOU))] * (setup.mode != "you-guess"),
        *["with hints"] * table.seats[YOU].hinted,
        *["a replay"] * table.replay,
    ]
    lines = [f"Keypeg · {title(setup)}", " · ".join(tally)]
    lines += [table.board.rule.shape.drawn(clue.feedback) for clue in breaker.clues]
    if setup.mode != "ai-guesses":
        lines.append(f"{page}#play/{setup.game_id}" if page else f"Game id: {setup.game_id}")
    return "\n".join(lines)


def _against_the_ai(table: Table, longest: int | None) -> Verdict:
    you, level, code = table.seats[YOU], table.seats[AI].name, table.board.spelling.noun
    took, outcome = guesses(len(table.breakers[0].clues)), table.outcome(YOU)
    if you.resigned and table.setup.mode == "ai-guesses":
        return "You gave up", f"The game goes to {level}. Your next {code} may hold out."
    if you.resigned and you.found:
        return "You gave up", f"You had found the {code}, but left before {level}'s turn was over."
    if you.resigned:
        return "You gave up", f"Some {code}s are like that. The next one may fall."
    if table.setup.mode == "ai-guesses":
        return _hiding(table, longest)
    if table.setup.mode == "you-guess":
        if outcome == "loss":
            return "Out of guesses", _closest(table, you)
        return "You cracked it!", f"Found in {took}. {_praise(table, you)}"
    if outcome == "win":
        return "You win the duel!", f"You found the {code} in {took}, ahead of {level}."
    if outcome == "loss":
        comment = f"It found your {code} in {took}, before you found its own."
        return f"{level} wins the duel", comment
    return _draw(table)


def _hiding(table: Table, longest: int | None) -> Verdict:
    setup, level, code = table.setup, table.seats[AI].name, table.board.spelling.noun
    length = len(table.seats[AI].clues)
    took = guesses(length)
    if table.outcome(YOU) == "win":
        return f"Your {code} held out!", f"{level} could not find it in {took}."
    headline = f"{level} found your {code}"
    if longest is None or longest > setup.limit:
        return headline, f"It lasted {took} of the {spelled(setup.limit)} allowed."
    if length >= longest:
        return f"As long as a {code} can last!", f"{level} needed {took}, and it never needs more."
    return headline, f"It lasted {took}. The toughest {code}s last {spelled(longest)}."


def _between_two(table: Table, viewer: Seat | None) -> Verdict:
    def name(seat: Seat) -> str:
        return "You" if seat is viewer else seat.name

    code = table.board.spelling.noun
    if len(table.seats) < 2:
        return "The room is closed", "Nobody had joined."
    winner = next((seat for seat in table.seats if table.outcome(seat.number) == "win"), None)
    if winner is None:
        return _draw(table)
    loser = table.seats[1 - winner.number]
    headline = "You win!" if winner is viewer else f"{winner.name} wins"
    if loser.resigned:
        return headline, f"{name(loser)} {'stayed away' if loser.walked_away else 'gave up'}."
    if table.setup.mode == "friend":
        maker, took = table.seats[table.setup.maker], guesses(len(table.breakers[0].clues))
        points = counted(points_won(table)[maker.number], "point")
        scores = f"{name(maker)} score{'s' * (maker is not viewer)} {points}."
        if winner.found:
            return f"{name(winner)} cracked it!", f"Found in {took}. {scores}"
        return f"The {code} held out", f"It was not found in {took}. {scores}"
    return headline, f"{name(winner)} found the {code} in {guesses(len(winner.clues))}."


def _in_a_crowd(table: Table, seat: Seat) -> Verdict:
    code, ranked = table.board.spelling.noun, ranking(table) if table.over else []
    if not table.begun:
        return "The room is closed", "The game had not begun."
    if seat.breaks is None or seat.out:
        if not ranked:
            return f"The {code} held out", "Nobody found it."
        tally = f"{len(ranked)} of {len(table.breakers)} found the {code}."
        return f"{ranked[0].name} wins", f"It took {guesses(len(ranked[0].clues))}. {tally}"
    if seat.found:
        last = _praise(table, seat)
        if table.over:
            place = [own.number for own in ranked].index(seat.number) + 1
            last = f"You are number {place} of {len(table.breakers)}."
        return "You cracked it!", f"Found in {guesses(len(seat.clues))}. {last}"
    if len(seat.clues) >= table.setup.limit:
        return "Out of guesses", _closest(table, seat)
    if seat.resigned:
        return "You gave up", f"Some {code}s are like that. The next one may fall."
    return "Time is up", f"The game was ended before you had found the {code}."


def _draw(table: Table) -> Verdict:
    code, took = table.board.spelling.noun, guesses(len(table.seats[0].clues))
    if table.seats[0].found:
        return "A draw", f"You both found the {code} in {took}."
    return "A draw", f"Both {code}s held out for {took}."


def _closest(table: Table, seat: Seat) -> str:
    part = table.board.spelling.piece
    if not table.board.rule.shape.tells_exact:
        common = max(clue.feedback.near for clue in seat.clues)
        return f"Your best row had {counted(common, part)} in common."
    exact = max(clue.feedback.exact for clue in seat.clues)
    return f"Your best row had {counted(exact, f'exact {part}')}."


def _praise(table: Table, seat: Seat) -> str:
    length, usual = len(seat.clues), par(table.board)
    if seat.hinted:
        return "The hints helped: try the next one alone."
    if table.setup.dodging:
        return "You left it nowhere to hide."
    if length <= 2 < usual:
        return "What luck!"
    if length <= usual:
        return "Brilliant: a solver would be proud of that."
    if length == table.setup.limit:
        return "Just in time!"
    return "Sharp work." if length <= usual + 2 else "Well done."
