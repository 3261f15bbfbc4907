"""The ways to play and the AI's levels, under the names that every front end shows."""

from typing import Literal, NamedTuple, get_args

# A mode is played against the AI, and a way between people.
Mode = Literal["you-guess", "ai-guesses", "duel"]
Way = Literal["friend", "friend-duel", "race", "challenge"]
Level = Literal["beginner", "amateur", "intermediate", "expert", "master", "dodger"]

MODES: tuple[Mode, ...] = get_args(Mode)
WAYS: tuple[Way, ...] = get_args(Way)
LEVELS: tuple[Level, ...] = get_args(Level)


class Name(NamedTuple):
    title: str
    summary: str


MODE_NAMES: dict[Mode | Way, Name] = {
    "you-guess": Name("You guess", "Break the code that the AI hides."),
    "ai-guesses": Name("The AI guesses", "Hide a code, and see how long it lasts."),
    "duel": Name("Duel", "Each hides a code. Find the other's first."),
    "friend": Name("Hide and break", "One hides a code and the other breaks it. Then swap."),
    "friend-duel": Name("Duel with a friend", "Both hide a code. Fewer guesses wins."),
    "race": Name("Race", "A whole room breaks the same code at once."),
    "challenge": Name("Challenge", "Choose a code, and send a link to anyone."),
}
LEVEL_NAMES: dict[Level, Name] = {
    "beginner": Name("Beginner", "Forgets most of its clues."),
    "amateur": Name("Amateur", "Remembers about half of its clues."),
    "intermediate": Name("Intermediate", "Remembers most of its clues."),
    "expert": Name("Expert", "Plays Knuth's method, and forgets nothing."),
    "master": Name("Master", "Plays the best strategy that Keypeg knows."),
    "dodger": Name("Dodger", "Never settles on a code, and guesses as Master does."),
}
