"""An expert's changes to groups, by name. With `refused`, each returns its error."""


def _post(world, path, body, preview=False, refused=False):
    call = world.expert.refused if refused else world.expert
    return call("POST", path, {**body, "preview": preview})


def add_people(world, *names, **more):
    for name in names:
        world.expert("POST", "entities/", {"name": name, "kind": "secondary", **more})


def add_group(world, name, members="", all_known=False, work=None, **how):
    body = {"members": world.ids(members), "all_known": all_known, "work": work}
    return _post(world, "groups/", {"name": name, "kind": "secondary", **body}, **how)


def set_members(world, name, members="", all_known=False, group=True, **how):
    body = {"group": group, "members": world.ids(members), "all_known": all_known}
    return _post(world, f"entities/{world.ids(name)[0]}/group/", body, **how)


def undo_change(world, name, **how):
    rows = world.expert("GET", "groups/changes/")["results"]
    latest = next(row["id"] for row in rows if row["name"] == name)
    return _post(world, "groups/changes/undo/", {"change": latest}, **how)


def merge(world, names, into, **how):
    return _post(
        world, "merges/", {"entities": world.ids(names), "into": world.ids(into)[0]}, **how
    )


def undo_merge(world, names, **how):
    return _post(world, "merges/undo/", {"entities": world.ids(names)}, **how)


def promote(world, ids, name, **how):
    return _post(world, "entities/promote/", {"entities": ids, "name": name}, **how)


def split(world, name, new, episodes, **how):
    body = {"name": new, "episodes": episodes}
    return _post(world, f"entities/{world.ids(name)[0]}/split/", body, **how)


def undo_split(world, name, **how):
    return _post(world, f"entities/{world.ids(name)[0]}/split/undo/", {}, **how)


def agree(world, sets):
    world.a.label(sets)
    world.b.label(sets)


def cast(world, query=""):
    return {row["name"]: row for row in world.expert("GET", f"entities/{query}")["results"]}


def counts(effects):
    return {name: count for name, count in effects["counts"].items() if count}
