"""Make the English lists of the word game from Debian's `scowl` 2020.12.07 and `wordfreq` 3.1.1.

    python tools/words.py [--scowl FOLDER] [--notice FILE] [--output FOLDER]

SCOWL sorts words by size: 10 holds the commonest, and 95 the rarest. The lists of words below
correct it; they are model-labelled. No list of any game's answers is used.

The games that Keypeg deals have its words up to size 80 as guesses, in every spelling. Their
secrets are its American words up to size 40, without plurals and regular inflections. Game ids and
a book rest on these two lists, so a changed one has to ship under a new name.

The vocabulary is for a word that somebody else chose. `weight` says how likely each is.
"""

import argparse
import math
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

SHIPPED = Path(__file__).parents[1] / "src/keypeg/rules/english_words"

# Slurs and obscenities. They are not even guesses, because a hint may offer any guess.
OFFENSIVE = """
    arsed arses bints bitch boche boong chink cocks cooly coons cunts dagos darky dicks dildo dyked
    dykes dykey faggy fagot fatso fucks gimpy ginzo gippo gippy gipsy gooks gooky goyim gyppo gypsy
    hebes homos honky hunky jewed jisms kafir kikes kraut lesbo lezes lezzy lubra micks mongs munts
    muntu nance nazis negro nigga pommy poofs poofy poove porno porns porny pussy quims raped raper
    rapes sambo shite shits skank sluts spazz spick spics spiks squaw titty turds twats wanks whore
"""
# Vulgar, insulting or distressing in a common sense, so that nobody is made to guess them.
UNKIND = """
    bimbo booby butch dopey dorky enema fanny fecal fetal fetus gayer golly harem horny idiot kinky
    leper lynch moron nappy penis prick pubic pygmy queer semen sissy slave sperm spook spunk
    welsh
"""
# Plurals and comparatives that no rule of spelling gives away.
INFLECTED = """
    algae cacti fungi geese genii maria pence radii teeth uteri women
    abler apter barer baser bluer coyer cuter direr fewer finer freer haler huger icier lamer laxer
    newer nicer nuder odder older paler purer rarer rawer rifer riper ruder safer sager saner shyer
    slier sorer surer truer viler weest wider wiser wryer
"""
# Small in SCOWL, yet rare, clipped, or known mainly as a name.
UNFAMILIAR = """
    abash bicep cabby calve chino clime dimer dunno edify elate fiche gabby gimme gnarl gofer gonna
    gotta gushy halon homer infix kinda lemme letup liker mamma mecca multi octal peter pokey reran
    roman sally sizer sorta tromp unman unsay unset wanna
"""
# Taken for inflections by their endings, which they are not.
UNINFLECTED = """
    alias atlas basis being bleed bogus bonus breed bring chaos cling creed embed ethos fling focus
    genus going greed icing kudos lotus minus mucus naked oasis pious shred sinus sling speed sting
    swing thing tweed virus wring
"""
# Larger in SCOWL, yet well known.
FAMILIAR = """
    adder adieu agave alder amino anime anise aphid argon atoll balsa belle blase boron cabal cairn
    chomp combo conch conga coupe coven cress crier crone cumin cupid deuce dingo diode divot dowel
    druid duchy egret emoji ennui epoxy femur feral folio fryer fugue futon gecko geode glyph grail
    grout guava haiku helix henna hydra inbox ingot inset islet joist joule joust kazoo kebab knave
    larch latte lefty lemur liege login loopy lotto macaw magma mambo manga medic melee midge mocha
    mogul musky myrrh nacho nadir nexus ninja octet offal oxbow parry piper plait poser refit rover
    rower rumba rupee sable samba saute scone scuba segue sepia shale shank shard sitar skiff sloop
    sonar spiky spiny squab steed stein sushi tapir taupe teary teeny tibia titan tithe toner triad
    trope truss tryst tuber vapid vixen weepy whelk whiny xenon yucca zilch zippy
"""
# Offensive, but with a plain sense too. They can be the answer, and are never offered as a test.
TWO_SENSES = "bitch chink cocks dyked dykes gipsy gypsy hunky pussy raped rapes"
# The ordinary words among those that wordfreq has at a Zipf of 2.2 or more and SCOWL lacks up to
# size 80. The other 2,400 are names, foreign words and slips of the pen.
NEWER = """
    addon admin async birdy bokeh chibi comms covid crunk cyber dawgs elven flowy forex gummi hacky
    hella iftar intro kaiju laggy maths mecha merch mochi morph niner niqab noobs otaku outro pervy
    poopy queso rando sippy sucky swole taiko tased trans umami unsee vlogs vocab voxel wagyu wifey
"""

# Slurs and obscenities among the doubtful words.
COARSE = """
    adolf ahole analy annus aryan aspie bussy chode cokey cunny dicke dicko eroge gimpo
    gunga hotep jigga kunta kunti ligma lolis moobs mutha nigam nigar niger oppai paedo pedos pikey
    pissy queef rapey rapin shart shiet shity shota tards terfs thots wanky nudey retar sexxy
"""
# How readily a word of up to each size comes to mind.
BY_SIZE = {35: 1.0, 40: 0.9, 50: 0.6, 60: 0.3, 70: 0.08, 80: 0.02}
# Zipf's scale is log10 of the uses in a billion words. Half of all players are taken to know a word
# at HALF_KNOWN, and the odds to grow e times with each SPREAD above that.
HALF_KNOWN, SPREAD, UNHEARD = 2.3, 0.4, 1.0
PLURAL, PAST, OTHER_FORM, OTHER_SPELLING, DISTASTEFUL = 1 / 50, 1 / 8, 1 / 2, 1 / 5, 1 / 3
# The solver offers no word under 1/250 of the heaviest as a test.
HEAVIEST, UNOFFERED = 10_000, 39
COMMONEST = 150_000  # of wordfreq's strings of any length

CREDITS = """\
The weights in vocabulary.txt are adapted, by tools/words.py, from the word frequencies of wordfreq
3.1.1 by Robyn Speer, https://doi.org/10.5281/zenodo.7199437. Like those, they are under the licence
CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/, and come with no warranty.
wordfreq draws on Google Books Ngrams (http://books.google.com/ngrams), the Leeds Internet Corpus,
Wikipedia, ParaCrawl, OpenSubtitles, Twitter, and the SUBTLEX lists of Marc Brysbaert, Boris New,
Walter van Heuven and their co-authors. SUBTLEX is freely available data.
The words are from SCOWL: see NOTICE.
"""


def sizes_in(scowl: Path, spellings: str, kinds: str = "words") -> dict[str, int]:
    """The smallest size of each word of up to five letters, without its accents or capitals."""
    sizes: dict[str, int] = {}
    for path in sorted(scowl.glob("*.*"), key=lambda path: -int(path.suffix[1:])):
        if re.fullmatch(f"({spellings})-({kinds})", path.stem):
            text = re.sub(
                "[\u0300-\u036f]", "", unicodedata.normalize("NFD", path.read_text("utf-8"))
            )
            found = re.findall(r"(?m)^[a-z]{2,5}$", text if kinds == "words" else text.lower())
            sizes |= dict.fromkeys(found, int(path.suffix[1:]))
    return sizes


def words_in(scowl: Path, spellings: str, largest: int) -> set[str]:
    """The five-letter words up to a size."""
    sizes = sizes_in(scowl, spellings)
    return {word for word, size in sizes.items() if size <= largest and len(word) == 5}


def english_lists(scowl: Path) -> tuple[set[str], set[str]]:
    """The secrets, and the further guesses."""
    guesses = words_in(scowl, ".*", 80) - set(OFFENSIVE.split())
    common = words_in(scowl, "english|american", 40)
    plain = {word for word in common if not re.search("([^s]s|ed|ing)$", word)}
    added, dropped = (UNINFLECTED + FAMILIAR).split(), (UNKIND + INFLECTED + UNFAMILIAR).split()
    secrets = guesses & plain.union(added).difference(dropped)
    return secrets, guesses - secrets


def doubtful_words(scowl: Path, used: list[str]) -> set[str]:
    """Strings in use that SCOWL does not vouch for. New words are among them, and many names.

    They are spelt as English words are, three letters at a time, and are either among the commonest
    or made from a common word in a regular way.
    """

    def triples(word: str) -> set[str]:
        return {f" {word} "[at : at + 3] for at in range(5)}

    sizes, names = sizes_in(scowl, ".*"), sizes_in(scowl, ".*", "upper|proper-names|abbreviations")
    usual = set().union(*map(triples, words_in(scowl, ".*", 60)))
    common = {word for word, size in sizes.items() if size <= 35 and len(word) > 2}
    stems = common | {word.removesuffix("e") for word in common} | {w + w[-1] for w in common}
    formed = {stem + ending for stem in stems for ending in ("y", "ed", "er")}
    formed |= {start + word for word in common for start in ("un", "re")}
    found = {word for word in used[:COMMONEST] if triples(word) <= usual} | formed.intersection(
        used
    )
    found -= names.keys() - sizes.keys()
    return {word for word in found if re.fullmatch("[a-z]{5}", word)} - {
        *(OFFENSIVE + COARSE).split()
    }


def vocabulary(scowl: Path, zipf: Callable[[str], float], used: list[str]) -> dict[str, int]:
    """Every word that may be the answer, with its weight."""
    secrets, guesses = english_lists(scowl)
    sizes, american = sizes_in(scowl, ".*"), sizes_in(scowl, "english|american")
    names = sizes_in(scowl, ".*", "upper|proper-names")
    sizes |= dict.fromkeys(NEWER.split(), 50) | dict.fromkeys(secrets, 35)

    def comes_from(word: str, *stems: str) -> bool:
        return any(sizes.get(stem, 99) <= max(sizes[word], 50) for stem in stems)

    def form(word: str) -> float:
        if word in secrets:
            return 1
        stems = word[:-1], word[:-2], word[:-3] + "y"
        if re.search("[^s]s$", word) and comes_from(word, *stems[: 3 if word[3] == "e" else 1]):
            return PLURAL
        if word.endswith("ed") and comes_from(word, *stems):
            return PAST
        return OTHER_FORM if word.endswith("ing") or word in INFLECTED.split() else 1

    def weight(word: str) -> int:
        size, heard = sizes[word], max(zipf(word), UNHEARD)
        if size >= 50 and names.get(word, 99) <= 70:
            heard = min(heard, HALF_KNOWN)  # The uses of JAMES and TEXAS are those of the names.
        chance = next(own for largest, own in BY_SIZE.items() if size <= largest) * form(word)
        chance /= 1 + math.exp((HALF_KNOWN - heard) / SPREAD)
        if american.get(word, 99) > max(size, 70) and word not in NEWER.split():
            chance *= OTHER_SPELLING
        return max(round(HEAVIEST * chance * (DISTASTEFUL if word in UNKIND.split() else 1)), 1)

    weights = {word: weight(word) for word in (*secrets, *guesses, *NEWER.split())}
    weights |= {word: min(weight(word), UNOFFERED) for word in TWO_SENSES.split()}
    return dict(sorted((dict.fromkeys(doubtful_words(scowl, used), 1) | weights).items()))


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the English lists of the word game.")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--notice", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    parser.add_argument("--output", type=Path, default=SHIPPED)
    options = parser.parse_args()
    secrets, guesses = english_lists(options.scowl)
    if not secrets:
        parser.error(f"{options.scowl} does not hold SCOWL's lists")
    from wordfreq import top_n_list, zipf_frequency

    used = top_n_list("en", 10**6)
    weights = vocabulary(options.scowl, lambda word: zipf_frequency(word, "en"), used)
    notice = options.notice.read_text("utf-8")
    files = {
        "secrets.txt": "".join(f"{word}\n" for word in sorted(secrets)),
        "guesses.txt": "".join(f"{word}\n" for word in sorted(guesses)),
        "vocabulary.txt": "".join([CREDITS, "\n", *(f"{w} {n}\n" for w, n in weights.items())]),
        "NOTICE": "These lists are a modified selection from SCOWL (Spell Checker Oriented Word\n"
        "Lists), http://wordlist.sourceforge.net/, made by tools/words.py.\n"
        "The head of vocabulary.txt has the source and the licence of its weights.\n\n"
        + notice[notice.index("The collective work is Copyright") :],
    }
    options.output.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (options.output / name).write_text(text, "utf-8", newline="\n")
    print(f"{len(secrets):,} secrets and {len(guesses):,} further guesses; {len(weights):,} in all")


if __name__ == "__main__":
    main()
