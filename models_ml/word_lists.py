"""The lists of a lexicon, as their editor shows them. docs/languages.md says more."""

from typing import NamedTuple


class WordList(NamedTuple):
    title: str
    help: str
    #: Whether an entry may hold spaces and commas.
    phrases: bool = False


LISTS = {
    "i": WordList("I", "Pronouns for the speaker: I, me, my."),
    "we": WordList("We", "Pronouns for the speaker with others: we, us, our."),
    "he": WordList("He", "Pronouns for one man or boy: he, him, his."),
    "she": WordList("She", "Pronouns for one woman or girl: she, her."),
    "they": WordList("They", "Pronouns for several other people: they, them, their."),
    "you": WordList("You", "Pronouns for whoever is spoken to, one or several: you, your."),
    "it": WordList("It", "Pronouns for things. They are not marked."),
    "male": WordList("Men and boys", "Nouns and titles that show a man or boy: waiter, Mr."),
    "female": WordList("Women and girls", "Nouns and titles that show a woman or girl: aunt, Ms."),
    "relatives": WordList("Relatives", "Nouns whose meaning depends on the speaker: mother."),
    "endearments": WordList("Forms of address", "What a listener is called: honey, sir."),
    "people": WordList("Other people", "Any other nouns for one person: friend, doctor."),
    "unmarked": WordList(
        "Too often something else", "Words of the lists above that are not marked: cook, Mr."
    ),
    "ignored": WordList(
        "Phrases that mention nobody",
        "Such as: my god. With [brackets], only that word is passed over: gold [mine].",
        phrases=True,
    ),
    "plurals": WordList("Plural nouns", "Nouns for several people, not marked: children."),
    "plural_endings": WordList("Plural endings", "What makes a noun for one person plural: s."),
    "titles": WordList("Titles", "Words beside a name that are no part of it: Mrs, Dr."),
    "ranks": WordList("Ranks", "Titles that can stand for their bearer: the King, Duke of York."),
    "particles": WordList("Name particles", "Parts of a name that alone name nobody: van, de."),
    "homonyms": WordList("Names that are words too", "Marked with more care: Will, Mark, May."),
    "common": WordList("Common words", "Words that are never a name, even with a capital: The."),
    "greetings": WordList("Greetings", "Words after which a name calls someone: hey, thanks."),
    "clitics": WordList("Endings after an apostrophe", "What may follow a pronoun: the m of I'm."),
    "elisions": WordList("Shortened first words", "What may be joined to a word's front: qu', d'."),
}
