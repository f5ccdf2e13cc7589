"""Whatever people do, in whatever order: the overlap, blindness, labels and decisions hold."""

import json
from collections import Counter
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from annotator.annotation.models import Answer
from annotator.corpus import changes
from annotator.corpus.models import Label, Scene
from tests.builders import SHE, WE, YOU, World

SCENES, CAST = ("s1", "s2"), ("Nadia", "Theo", "Priya")
annotators = st.sampled_from("abc")
names = st.frozensets(st.sampled_from(CAST), min_size=1, max_size=2)
answers = st.fixed_dictionaries({YOU: names}, optional={WE: names})


def private_name(who):
    return f"Known only to {who}"


class Campaign(RuleBasedStateMachine):
    #: What happened in all runs together, to show that they got anywhere.
    seen = set()

    def __init__(self):
        super().__init__()
        self.start = transaction.savepoint()
        self.world = World()
        self.world.add_scenes(len(SCENES))
        self.open = {}  # {annotator: the scene that their editor shows}
        self.submitted = {}  # {answer id: (annotator, its last sets)}
        self.decided, self.merged, self.excluded = {}, {}, set()
        #: For each scene, the corrections that stand: (the version that it made, its kind).
        self.corrections = {key: [] for key in SCENES}
        self.shown = {}  # {answer id: the text's version in its editor, and where spans stood}

    def teardown(self):
        self.labels_equal_a_recomputation_from_scratch()
        transaction.savepoint_rollback(self.start)

    def _write(self, who, method, path, answer_id, sets):
        person = getattr(self.world, who)
        work = person("GET", f"answers/{answer_id}/")
        for other in set("abc") - {who}:
            assert private_name(other) not in json.dumps(work)
        assert work["given"] == []
        # An editor that is open goes on with the text that it was sent.
        version, at = self.shown[answer_id]
        written = {at[span]: "+".join(each) for span, each in sets.items()}
        written[at[SHE]] = "~" + private_name(who)
        body = person.edit(work, written, text_version=version)
        self.seen.add("old text" if version < work["newest_text_version"] else "")
        status = person.request(method, f"answers/{answer_id}/{path}/", body).status_code
        assert status == 200 or (status == 409 and not work["editable"])
        if status == 200 and path == "submit":
            self.submitted[answer_id] = who, sets

    @rule(who=annotators)
    def claim(self, who):
        if work := getattr(self.world, who).next():
            self.open[who] = work["id"]
            self.shown[work["id"]] = work["scene"]["text_version"], self._at(work["scene"]["key"])

    @rule(who=annotators, sets=answers)
    def save(self, who, sets):
        if who in self.open:
            self._write(who, "PUT", "draft", self.open[who], sets)

    @rule(who=annotators, sets=answers)
    def submit(self, who, sets):
        if who not in self.open:
            self.claim(who)
        if who in self.open:
            self._write(who, "POST", "submit", self.open.pop(who), sets)

    @precondition(lambda self: self.open)
    @rule()
    def lapse(self):
        leased = Answer.objects.filter(lease_until__isnull=False)
        leased.update(lease_until=timezone.now() - timedelta(seconds=1))

    @precondition(lambda self: self.submitted)
    @rule(data=st.data(), sets=answers)
    def revise(self, data, sets):
        answer_id = list(self.submitted)[data.draw(st.integers(0, len(self.submitted) - 1))]
        self._write(self.submitted[answer_id][0], "POST", "submit", answer_id, sets)

    @precondition(lambda self: self.submitted)
    @rule(who=annotators)
    def exclude_or_restore(self, who):
        path = f"members/{getattr(self.world, who).member.pk}/exclusion/"
        self.world.admin("DELETE" if who in self.excluded else "PUT", path)
        self.excluded ^= {who}

    @precondition(lambda self: self.submitted)
    @rule()
    def merge_or_undo(self):
        body = {"preview": False, "entities": self.world.ids("Priya")}
        if self.merged:
            self.world.expert("POST", "merges/undo/", body)
        else:
            self.world.expert("POST", "merges/", body | {"into": self.world.ids("Theo")[0]})
        self.merged = {} if self.merged else {"Priya": "Theo"}

    @precondition(lambda self: self.submitted)
    @rule(key=st.sampled_from(SCENES), span=st.sampled_from([YOU, WE]), chosen=names | st.just(()))
    def decide(self, key, span, chosen):
        self.world.expert.decide(key, {self._at(key)[span]: "+".join(chosen)})
        self.decided[key, span] = chosen

    @rule(key=st.sampled_from(SCENES), how=st.sampled_from(["line", "word", "speaker", "undo"]))
    def correct(self, key, how):
        expert, standing = self.world.expert, self.corrections[key]
        if how == "undo":
            if standing:
                expert.undo(key, standing.pop()[0])
            return
        first, text = self._at(key)[YOU][0], self.world.scene(key).text
        if how == "line":
            expert.correct(key, "insert", utterance=0, text="[A bell.]")
        elif how == "word":
            expert.correct(
                key, "edit", utterance=first, text="so " + text.utterances[first]["text"]
            )
        else:
            expert.correct(key, "edit", utterance=first, speakers=[f"Man {text.version}"])
        standing.append((text.version + 1, how))

    def _at(self, key):
        """Where the spans of the imported text are now."""
        done = Counter(how for _, how in self.corrections[key])
        lines, words = done["line"], done["word"]
        moved = {span: (lines, 0, span[2] + words, span[3] + words) for span in (YOU, WE)}
        return moved | {SHE: (lines + 1, *SHE[1:])}

    def _resolved(self, each):
        return frozenset(self.merged.get(name, name) for name in each)

    def _expected(self, key, span, counted):
        """The design's rules for two answers, written out again."""
        if (key, span) in self.decided:
            return self._resolved(self.decided[key, span]), "expert"
        if len(counted) < 2:
            return (), None
        one, other = (self._resolved(self.submitted[a.pk][1].get(span, ())) for a in counted)
        if one == other:
            return one, "agreed"
        return (one | other, "union") if max(len(one), len(other)) > 1 else ((), None)

    @invariant()
    def overlap_is_kept_and_labels_follow_the_rules(self):
        for key in SCENES:
            scene = self.world.scene(key)
            stored = list(scene.answers.all())
            counted = [each for each in stored if each.standing == Answer.Standing.COUNTED]
            leased = [each for each in stored if each.lease_until]
            assert len(counted) == scene.counted <= 2
            assert scene.free_slots == max(2 - len(counted) - len(leased), 0)
            assert not {self.submitted[each.pk][0] for each in counted} & self.excluded
            assert (scene.state == Scene.State.OPEN) == (len(counted) < 2)
            labels = self.world.labels(key)
            for span in (YOU, WE):
                people, how = self._expected(key, span, counted)
                label = labels.get(self._at(key)[span])
                assert label == (("+".join(sorted(people)), how) if people else None)
                self.seen.add(how)
            self.seen.update(each.standing for each in stored)
            self.seen.add("recheck" if scene.rechecks else "")

    @rule()
    def labels_equal_a_recomputation_from_scratch(self):
        def derived():
            states = Scene.objects.order_by("id").values_list(
                "state", "disputes", "rechecks", "free_slots"
            )
            return [self.world.labels(key) for key in SCENES], list(states)

        before, point = derived(), transaction.savepoint()
        Label.objects.all().delete()
        Scene.objects.update(state=Scene.State.OPEN, disputes=9, rechecks=9, free_slots=9)
        changes.changed(self.world.project, list(Scene.objects.values_list("id", flat=True)))
        assert derived() == before
        transaction.savepoint_rollback(point)


@pytest.mark.slow
def test_the_rules_hold_after_any_history(db):
    checks = list(HealthCheck)
    runs = settings(max_examples=10, stateful_step_count=40, suppress_health_check=checks)
    run_state_machine_as_test(Campaign, settings=runs)
    assert Campaign.seen >= {
        "agreed",
        "union",
        "expert",
        "counted",
        "excluded",
        "old text",
        "recheck",
    }
