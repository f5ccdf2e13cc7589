"""Who a TEI file's ids stand for: its list of persons, its cast list and its speakers' labels."""

import re
import string
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from annotator.corpus.spelling import blank_directions, straighten
from annotator.exchange.formats import limits
from annotator.exchange.formats.structured.tei_text import SPEECHES, Printer
from models_ml import groups_json
from models_ml.groups import Group
from models_ml.scenes import ALL, RESERVED, Character, is_generic_name

_SEXES = {"female": "Female.", "f": "Female.", "2": "Female."}
_SEXES |= {"male": "Male.", "m": "Male.", "1": "Male."}
_DESCRIPTION = re.compile(r"(?i)(?:an?|his|her|their) |(?:\S+ ){3}")
#: The Folger library's id of one of a group, "HERALDS.1_H5", which DraCor lists as a `personGrp`.
_ONE_OF_A_GROUP = re.compile(r"[A-Z]+(?:\.[A-Z\d]+)*\.[1-9]\d*_\w+")


@dataclass
class _Person:
    #: As the list of persons gives them, the main one first.
    names: list[str] = field(default_factory=list)
    role: str = ""
    about: list[str] = field(default_factory=list)
    #: How the speeches that are theirs alone are labelled.
    labels: Counter[str] = field(default_factory=Counter)
    listed: bool = False
    group: bool = False
    #: The ids that its `corresp` points at. Those of groups are groups that it belongs to.
    part_of: list[str] = field(default_factory=list)


def _ids(element: Element, attribute: str) -> list[str]:
    return [pointer.rpartition("#")[2] for pointer in element.get(attribute, "").split()]


def label(speech: Element, printer: Printer) -> str:
    names = (printer.line(each).rstrip(".:,—– ") for each in speech.findall("speaker"))
    return " & ".join(filter(None, names))


class Cast:
    def __init__(self, root: Element, printer: Printer) -> None:
        self._printer = printer
        self._declared = {element.get("id") for element in root.iter()}
        self._people: defaultdict[str, _Person] = defaultdict(_Person)
        for element in root.iter():
            if element.tag in ("person", "personGrp") and element.get("id"):
                self._add_person(element)
            elif element.tag == "castItem":
                self._add_role(element)
            elif element.tag in SPEECHES:
                self._add_speech(element)
        self._names = self._distinct_names()
        self._owners: defaultdict[str, set[str]] = defaultdict(set)
        for key, person in self._people.items():
            for name in (self._names[key], *person.names, *person.labels):
                self._owners[name.casefold()].add(self._names[key])

    def speakers(self, speech: Element) -> tuple[str, ...]:
        if keys := self._who(speech):
            return tuple(dict.fromkeys(self._names[key] for key in keys))
        owners = self._owners.get(_name(label(speech, self._printer)).casefold(), set())
        return tuple(owners) if len(owners) == 1 else ()

    def members(self) -> tuple[Character, ...]:
        listed = {
            name: person
            for key, person in self._people.items()
            if person.listed
            and (name := self._names[key]).upper() not in RESERVED
            and not is_generic_name(name)
        }
        groups = self._groups(listed)
        return tuple(
            Character(
                name,
                self._aliases(name, person),
                description=" ".join(dict.fromkeys(person.about))[: limits.DESCRIPTION_LENGTH],
                group=groups.get(name),
            )
            for name, person in listed.items()
        )

    def _groups(self, listed: dict[str, _Person]) -> dict[str, Group[str]]:
        """TEI cannot say that a group has no other members. A `castGroup` is only a heading."""
        members: dict[str, list[str]] = {name: [] for name, each in listed.items() if each.group}
        for name, person in listed.items():
            for group in map(self._names.get, person.part_of):
                if group in members:
                    members[group].append(name)
        groups = {n: Group(frozenset(own[: limits.SET_SIZE])) for n, own in members.items()}
        # Groups that point at each other only correspond.
        return dict.fromkeys(groups, Group()) if groups_json.circle(groups) else groups

    def _who(self, speech: Element) -> list[str]:
        keys, who = _ids(speech, "who"), speech.get("who", "")
        is_name = "#" not in who and keys and self._declared.isdisjoint(keys)
        return [" ".join(keys)] if is_name else keys

    def _aliases(self, name: str, person: _Person) -> tuple[str, ...]:
        # "Orl" is the printer's short form, and nobody calls her that.
        labels = [each for each in map(_uncapitalised, person.labels) if not name.startswith(each)]
        others = {each.casefold(): each for each in (*labels, *person.names)}
        others.pop(name.casefold(), None)
        return tuple(each for key, each in others.items() if len(self._owners[key]) == 1)

    def _add_person(self, element: Element) -> None:
        person = self._people[key := element.attrib["id"]]
        names = (self._printer.line(each) for each in element if each.tag in ("persName", "name"))
        # Where a converter found no name, it wrote the id: "SERVANTS.2_Play".
        person.names = [_name(n) for n in names if _name(n) and not (n == key and "_" in key)]
        person.listed = True
        sex = element.get("sex") or element.get("gender") or ""
        if (stated := element.find("sex")) is not None:
            sex = sex or stated.get("value") or self._printer.line(stated)
        person.group = element.tag == "personGrp" and not _ONE_OF_A_GROUP.fullmatch(key)
        person.part_of = _ids(element, "corresp")
        person.about += [_SEXES[sex.lower()]] if sex.lower() in _SEXES else []

    def _add_role(self, item: Element) -> None:
        roles = item.findall("role")
        about = self._printer.line(item.find("roleDesc")).strip(",. ")
        for role in roles or [item]:
            keys = _ids(role, "id") or _ids(role, "corresp" if roles else "sameAs")
            if not keys and len(roles) == 1:
                keys = _ids(item, "sameAs") or _ids(item, "id") or _ids(item, "corresp")
            name = _name(self._printer.line(role))
            if len(keys) == 1 and name:
                person = self._people[keys[0]]
                person.role, person.listed = name, person.listed or bool(roles)
                person.about += [f"{about[0].upper()}{about[1:]}."] if about else []

    def _add_speech(self, speech: Element) -> None:
        people = [self._people[key] for key in self._who(speech)]
        if len(people) == 1 and (name := _name(label(speech, self._printer))):
            people[0].labels[name] += 1

    def _distinct_names(self) -> dict[str, str]:
        """Two ids are two people, so the second "Servant" is "Servant 2"."""
        listed = Counter(name for person in self._people.values() for name in person.names[:1])
        names: dict[str, str] = {}
        taken: Counter[str] = Counter()
        for key, person in self._people.items():
            usual = [name for name, _ in person.labels.most_common(1)]
            usual = list(map(_uncapitalised, usual)) if person.listed else usual
            own = [name for name in person.names[:1] if listed[name] == 1]
            # A cast list describes as often as it names: "A Captain in the king's army".
            role = [] if _DESCRIPTION.match(person.role) else [person.role]
            choices = [*own, *role, *usual, *person.names, person.role, _name(key), "Speaker"]
            name = base = next(filter(None, choices))
            if base.casefold() == "all":
                names[key] = ALL
                continue
            while taken[name.casefold()]:
                taken[base.casefold()] += 1
                name = f"{base} {taken[base.casefold()]}"
            taken[name.casefold()] = 1
            names[key] = name
        return names


def _name(text: str) -> str:
    return " ".join(blank_directions(straighten(text)).split()).strip(".:, ")[:100].strip()


def _uncapitalised(label: str) -> str:
    return string.capwords(label) if label.isupper() else label
