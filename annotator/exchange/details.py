"""What a project says of its corpus once, for every data card and citation."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.utils.text import get_text_list

from annotator.corpus import history, projects
from annotator.corpus.models import Member, Project
from annotator.exchange.models import Details
from annotator.lib.errors import Refused

#: Each field's name in a sentence.
FIELDS = {
    "description": "description",
    "authors": "authors",
    "licence": "licence",
    "sources": "sources",
    "url": "address",
}


class Licence(NamedTuple):
    name: str
    spdx: str
    hugging_face: str


LICENCES = (
    Licence("CC BY 4.0", "CC-BY-4.0", "cc-by-4.0"),
    Licence("CC BY-SA 4.0", "CC-BY-SA-4.0", "cc-by-sa-4.0"),
    Licence("CC BY-NC 4.0", "CC-BY-NC-4.0", "cc-by-nc-4.0"),
    Licence("CC BY-NC-SA 4.0", "CC-BY-NC-SA-4.0", "cc-by-nc-sa-4.0"),
    Licence("CC BY-ND 4.0", "CC-BY-ND-4.0", "cc-by-nd-4.0"),
    Licence("CC BY-NC-ND 4.0", "CC-BY-NC-ND-4.0", "cc-by-nc-nd-4.0"),
    Licence("CC0 1.0", "CC0-1.0", "cc0-1.0"),
    Licence("ODC-By 1.0", "ODC-By-1.0", "odc-by"),
    Licence("ODbL 1.0", "ODbL-1.0", "odbl"),
    Licence("Apache 2.0", "Apache-2.0", "apache-2.0"),
    Licence("MIT", "MIT", "mit"),
)


class Author(NamedTuple):
    #: A person's family name, or else the whole name.
    name: str
    #: Empty for an organisation, and for any name that is cited whole.
    given: str = ""

    def __str__(self) -> str:
        return f"{self.name}, {self.given}" if self.given else self.name


def of(project: Project) -> Details:
    """Empty ones, until some are saved."""
    return Details.objects.filter(project=project).first() or Details(project=project)


@transaction.atomic
def save(by: Member, values: Mapping[str, str]) -> Details:
    """`values` has some of `FIELDS`. The others stay as they are."""
    project = projects.lock(by.project)
    project.check_writable()
    details = of(project)
    cleaned = {name: _cleaned(name, values[name]) for name in FIELDS if name in values}
    changed = [name for name, value in cleaned.items() if getattr(details, name) != value]
    for name in changed:
        setattr(details, name, cleaned[name])
    if changed:
        details.save()
        named = get_text_list([FIELDS[name] for name in changed], "and")
        history.record(by, "settings", f"Changed the corpus's {named}.")
    return details


def _cleaned(name: str, value: str) -> str:
    lines = [line.rstrip() for line in value.strip().splitlines()]
    value = "\n".join(lines)
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in set(value) - {"\n", "\t"}):
        problem = f"There is a control character in the {FIELDS[name]}. Type it in again."
        raise Refused(problem, field=name)
    if name == "authors":
        value = "\n".join(" ".join(line.split()) for line in lines if line)
        for line in value.splitlines():
            _check_author(line)
    elif name == "licence":
        value = " ".join(value.split())
    elif name == "url" and (doi := doi_in(value)) and "//" not in value:
        value = f"https://doi.org/{quote(doi, safe='/:;()')}"
    field = next(field for field in Details._meta.fields if field.name == name)
    if field.max_length and len(value) > field.max_length:
        problem = f"The {FIELDS[name]} can have at most {field.max_length:,} characters."
        raise Refused(problem, field=name)
    if name == "url" and value:
        _check_address(value)
    return value


def _check_address(address: str) -> None:
    try:
        URLValidator(["http", "https"])(address)
    except ValidationError:
        problem = "The address must be a DOI, or a web address that starts with https://."
        raise Refused(problem, field="url") from None


def _check_author(line: str) -> None:
    if not _author(line).name or (not _is_braced(line) and (line.count(",") > 1 or ";" in line)):
        raise Refused(
            f"“{line[:100]}” is not one author. Give each a line: a person as “Family name, given "
            "names”, and an organisation as it is, or in {braces} if its name has a comma.",
            field="authors",
        )


def _is_braced(line: str) -> bool:
    return line.startswith("{") and line.endswith("}")


def _author(line: str) -> Author:
    if _is_braced(line):
        return Author(line[1:-1].strip())
    name, _, given = line.partition(",")
    return Author(name.strip(), given.strip())


def authors(details: Details) -> list[Author]:
    """Only a comma marks a family name: no guess at one is right in every language."""
    return list(dict.fromkeys(map(_author, details.authors.splitlines())))


def known_licence(text: str) -> Licence | None:
    """Only if it is the whole text: “MIT, for the labels alone” is a licence of its own."""

    def key(name: str) -> str:
        return re.sub(r"[\s-]", "", name.casefold())

    return next((each for each in LICENCES if key(text) in map(key, each)), None)


def doi_in(address: str) -> str:
    """Empty unless the address is a DOI, or a link to one."""
    doi = re.fullmatch(r"(?:https?://(?:dx\.)?doi\.org/|doi: ?)?(10\.\d{4,9}/\S+)", address, re.I)
    return doi[1] if doi else ""
