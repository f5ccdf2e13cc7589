from rest_framework import serializers

from annotator.corpus.models import Project
from annotator.lib.api import Shape


def _range(about: str = "") -> serializers.ListField:
    return serializers.ListField(
        child=serializers.FloatField(), help_text=f"[low, high]. {about}".strip()
    )


class BudgetOption(Shape):
    checking = serializers.ChoiceField(Project.Checking.values)
    plural_policy = serializers.ChoiceField(Project.PluralPolicy.values)
    full_answers = serializers.IntegerField()
    partial_answers = serializers.IntegerField()
    check_answers = serializers.IntegerField(help_text="To check scenes, on top of the others.")
    judgements = serializers.IntegerField(help_text="The annotators', check scenes included.")
    decisions = serializers.IntegerField(help_text="The experts', with the open disputes.")
    audits = serializers.IntegerField(help_text="With those that wait.")
    annotator_hours = _range()
    expert_hours = _range()


class MeasuredHere(Shape):
    speed = serializers.BooleanField(help_text="Otherwise `seconds_per_mention` is a guess.")
    disputes = serializers.BooleanField(help_text="Otherwise their rate is from a simulation.")
    disputes_with_model = serializers.BooleanField()
    open_share = serializers.BooleanField()


class Budget(Shape):
    scenes = serializers.IntegerField(help_text="Those that lack answers. It is for these.")
    mentions = serializers.IntegerField(help_text="Likely ones, in those scenes.")
    guessed_scenes = serializers.IntegerField(help_text="Their mentions are guessed from lines.")
    unmarked_scenes = serializers.IntegerField(help_text="Those of them not yet looked through.")
    check_scenes = serializers.IntegerField()
    seconds_per_mention = _range("Both are the same once it is measured.")
    seconds_per_decision = _range("A guess, for an audit too.")
    reading_share = serializers.FloatField(
        help_text="A guess: what a partial answer spends on reading, as a share of a full one."
    )
    open_share = serializers.FloatField(help_text="Of mentions, asked of a second person.")
    measured = MeasuredHere()
    options = BudgetOption(many=True, help_text="As if a model checks wherever it may.")
