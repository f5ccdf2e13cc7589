from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus import language, language_editing
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.api.shapes import strings
from annotator.corpus.language_editing import MAX_PHRASE_LENGTH, MAX_WORD_LENGTH, MAX_WORDS
from annotator.corpus.models import Project, Role
from annotator.lib.api import Shape
from models_ml.languages import LANGUAGES
from models_ml.lexicon import PRONOUN_LISTS
from models_ml.word_lists import LISTS


class LanguageName(Shape):
    code = serializers.CharField()
    name = serializers.CharField()


class WordList(Shape):
    name = serializers.CharField()
    title = serializers.CharField()
    help = serializers.CharField()
    pronouns = serializers.BooleanField()
    phrases = serializers.BooleanField(help_text="An entry may hold spaces.")
    words = strings()
    max_words = serializers.IntegerField()
    edited = serializers.BooleanField(help_text="It stands in place of the shipped list.")


class ProjectLanguage(Shape):
    language = serializers.CharField(help_text="A code. Empty if none is set: English is used.")
    name = serializers.CharField()
    ships = serializers.BooleanField(help_text="Dramatis has word lists for it.")
    guessed = serializers.CharField(help_text="If none is set and the scenes seem not English.")
    shipped = LanguageName(many=True, help_text="The languages that have word lists.")
    word_lists = WordList(many=True, help_text="Pronouns first.")
    max_words = serializers.IntegerField(help_text="In any one list. Some take fewer.")
    max_word_length = serializers.IntegerField()
    max_phrase_length = serializers.IntegerField()


class LanguageChange(Shape):
    language = serializers.CharField(max_length=35, help_text="Such as de, de-CH or it.")
    word_lists = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField(allow_blank=True), allow_null=True),
        help_text=f"By name: up to {MAX_WORDS} words, or null for the shipped list. Others stay.",
    )

    def to_internal_value(self, data: Any) -> Any:
        """Sizes first: DRF checks every word of a list before its length."""
        lists = data.get("word_lists") if isinstance(data, dict) else None
        for name, words in lists.items() if isinstance(lists, dict) else ():
            language_editing.check_size(name, words if isinstance(words, list) else ())
        return super().to_internal_value(data)


def shipped_languages() -> list[dict[str, str]]:
    named = [{"code": code, "name": language.name_of(code)} for code in LANGUAGES]
    return sorted(named, key=lambda each: each["name"])


def _described(project: Project) -> dict[str, Any]:
    words = language.lexicon_of(project).words
    return {
        "language": project.language,
        "name": language.name_of(project.language),
        "ships": language.ships(project.language),
        "guessed": language_editing.suggested_language(project),
        "shipped": shipped_languages(),
        "word_lists": [
            {
                "name": name,
                "title": LISTS[name].title,
                "help": LISTS[name].help,
                "pronouns": name in PRONOUN_LISTS,
                "phrases": LISTS[name].phrases,
                "words": words[name],
                "max_words": language_editing.max_words(name),
                "edited": name in project.word_lists,
            }
            for name in sorted(LISTS, key=lambda name: name not in PRONOUN_LISTS)
        ],
        "max_words": MAX_WORDS,
        "max_word_length": MAX_WORD_LENGTH,
        "max_phrase_length": MAX_PHRASE_LENGTH,
    }


class LanguageView(ProjectEndpoint):
    @allow(Role.ADMIN, "The language and its word lists", responses=ProjectLanguage)
    def get(self, request: Request) -> Response:
        return Response(_described(self.project))

    @allow(
        Role.ADMIN,
        "Change the language or word lists",
        request=LanguageChange,
        responses=ProjectLanguage,
    )
    def patch(self, request: Request) -> Response:
        sent = self.read(LanguageChange, partial=True)
        changed = language_editing.update(
            self.member, sent.get("language"), sent.get("word_lists", {})
        )
        return Response(_described(changed))
