from functools import partial

from django.db.models import F
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.cast import (
    deleting,
    editing,
    groups,
    listing,
    membership,
    merging,
    promoting,
    renaming,
    shapes,
    splitting,
)
from annotator.corpus.api.base import ProjectEndpoint, allow, find
from annotator.corpus.api.shapes import Effects, Entity, Previewed
from annotator.corpus.cast import cast_members, split_members, works_of
from annotator.corpus.models import Role


class EntitiesView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "The cast, and how much each member is used",
        parameters=[shapes.CastFilter],
        responses=shapes.CastMember(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(listing.cast(self.project, **self.query(shapes.CastFilter)), list)

    @allow(Role.EXPERT, "Add a cast member", request=shapes.Character, responses={201: Entity})
    def post(self, request: Request) -> Response:
        return Response(Entity(editing.add(self.member, **self.read(shapes.Character))).data, 201)


class EntityView(ProjectEndpoint):
    @allow(Role.EXPERT, "Change a cast member", request=shapes.Character, responses=Entity)
    def patch(self, request: Request, entity_id: int) -> Response:
        entity = find(cast_members(self.project), entity_id, "cast member")
        values = self.read(shapes.Character, partial=True)
        return Response(Entity(editing.update(entity, self.member, values)).data)


class DeleteEntityView(ProjectEndpoint):
    @allow(Role.EXPERT, "Delete an unused cast member", request=Previewed, responses=Effects)
    def post(self, request: Request, entity_id: int) -> Response:
        entity = find(cast_members(self.project), entity_id, "cast member")
        return self.act(
            self.read(Previewed),
            lambda: deleting.preview(entity),
            lambda: deleting.delete(entity, self.member),
        )


class GenericNamesView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "GENERIC people and groups, by name",
        parameters=[shapes.NameFilter],
        responses=shapes.GenericGroup(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(listing.generic_names(self.member, **self.query(shapes.NameFilter)), list)


class GenericPeopleView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "The GENERIC people of one name; I can no longer annotate where a label of theirs is shown",
        parameters=[shapes.GenericName],
        responses=shapes.GenericPerson(many=True),
    )
    def get(self, request: Request) -> Response:
        ids = listing.ids_called(self.member, **self.query(shapes.GenericName))
        return self.page(ids, partial(listing.reveal_people, self.member))


class RenameView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "Rename GENERIC people or groups",
        request=shapes.Renaming,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        body = self.read(shapes.Renaming)
        renaming.rename(self.member, body["entities"], body["name"])
        return Response(status=204)


class PromoteView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "Make GENERIC people one new cast member",
        request=shapes.Promotion,
        responses=Effects,
    )
    def post(self, request: Request) -> Response:
        body = self.read(shapes.Promotion)
        who = self.member, body["entities"], body["name"]
        return self.act(
            body,
            lambda: promoting.preview(*who),
            lambda: promoting.promote(*who, body["kind"]),
        )


class MergesView(ProjectEndpoint):
    @allow(Role.EXPERT, "The merges in force", responses=shapes.MergedGroup(many=True))
    def get(self, request: Request) -> Response:
        return self.page(listing.merges(self.project), list)

    @allow(Role.EXPERT, "Merge entities into another", request=shapes.Merge, responses=Effects)
    def post(self, request: Request) -> Response:
        body = self.read(shapes.Merge)
        who = self.member, body["entities"], body["into"]
        return self.act(body, lambda: merging.preview(*who), lambda: merging.merge(*who))


class UndoMergeView(ProjectEndpoint):
    @allow(Role.EXPERT, "Undo merges", request=shapes.ChosenEntities, responses=Effects)
    def post(self, request: Request) -> Response:
        body = self.read(shapes.ChosenEntities)
        who = self.member, body["entities"]
        return self.act(body, lambda: merging.preview_undoing(*who), lambda: merging.undo(*who))


class GroupsView(ProjectEndpoint):
    @allow(Role.EXPERT, "Add a group to the cast", request=shapes.NewGroup, responses=Effects)
    def post(self, request: Request) -> Response:
        body = self.read(shapes.NewGroup)
        character = {key: value for key, value in body.items() if key in shapes.Character().fields}
        what = self.member, character, body["members"], body["all_known"]
        return self.act(body, lambda: groups.preview_adding(*what), lambda: groups.add(*what))


class GroupView(ProjectEndpoint):
    @allow(Role.EXPERT, "An entity's members, and who may join", responses=shapes.Membership)
    def get(self, request: Request, entity_id: int) -> Response:
        entity = find(groups.editable(self.member), entity_id, "person or group")
        return Response(membership.described(self.member, entity))

    @allow(
        Role.EXPERT,
        "Set a group's members, or turn a person into a group or back",
        request=shapes.GroupEdit,
        responses=Effects,
    )
    def post(self, request: Request, entity_id: int) -> Response:
        entity = find(groups.editable(self.member), entity_id, "person or group")
        body = self.read(shapes.GroupEdit)
        what = self.member, entity, body["group"], body["members"], body["all_known"]
        return self.act(body, lambda: groups.preview(*what), lambda: groups.change(*what))


class GroupChangesView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "The changes of groups that have not been undone, newest first",
        responses=shapes.GroupChange(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(groups.undoable(self.member), lambda page: [*map(groups.describe, page)])


class UndoGroupChangeView(ProjectEndpoint):
    @allow(Role.EXPERT, "Undo a change of a group", request=shapes.ChosenChange, responses=Effects)
    def post(self, request: Request) -> Response:
        body = self.read(shapes.ChosenChange)
        what = self.member, body["change"]
        return self.act(body, lambda: groups.preview_undoing(*what), lambda: groups.undo(*what))


class WorksView(ProjectEndpoint):
    @allow(Role.EXPERT, "The works with a cast of their own", responses=shapes.NamedWork(many=True))
    def get(self, request: Request) -> Response:
        return self.page([{"name": work} for work in works_of(self.project)], list)


class EntityEpisodesView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "The episodes that a cast member can be in; those in which they are come first",
        responses=shapes.EpisodeUsage(many=True),
    )
    def get(self, request: Request, entity_id: int) -> Response:
        entity = find(cast_members(self.project), entity_id, "cast member")
        return self.page(splitting.episodes(entity), list)


class SplitView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "Make a cast member somebody else in some episodes",
        request=shapes.Split,
        responses=Effects,
    )
    def post(self, request: Request, entity_id: int) -> Response:
        entity = find(cast_members(self.project), entity_id, "cast member")
        body = self.read(shapes.Split)
        what = self.member, entity, body["episodes"], body["name"]
        return self.act(body, lambda: splitting.preview(*what), lambda: splitting.split(*what))


class SplitsView(ProjectEndpoint):
    @allow(Role.EXPERT, "The splits in force", responses=shapes.SplitMember(many=True))
    def get(self, request: Request) -> Response:
        members = split_members(self.project).order_by("name")
        return self.page(
            members.values("id", "name", "episodes", original=F("split_from__name")), list
        )


class UndoSplitView(ProjectEndpoint):
    @allow(Role.EXPERT, "Undo the split that made a member", request=Previewed, responses=Effects)
    def post(self, request: Request, entity_id: int) -> Response:
        who = self.member, find(self.project.entities.filter(scene=None), entity_id, "cast member")
        return self.act(
            self.read(Previewed),
            lambda: splitting.preview_undoing(*who),
            lambda: splitting.undo(*who),
        )
