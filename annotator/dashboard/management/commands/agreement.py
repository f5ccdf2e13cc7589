from argparse import ArgumentParser
from collections.abc import Iterator
from json import dumps
from typing import Any

from annotator.corpus import changes, projects
from annotator.dashboard import agreement
from annotator.lib.commands import DramatisCommand


class Command(DramatisCommand):
    help = "Report how far a project's annotators agree."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project")
        parser.add_argument("--json", action="store_true", help="print every figure, as JSON")
        parser.add_argument(
            "--guidelines", type=int, metavar="VERSION", help="only the answers that followed it"
        )

    def handle(self, project: str, json: bool, guidelines: int | None, **options: Any) -> None:
        found = projects.find(project)
        agreement.check_version(found, guidelines)
        changes.refresh(found.pk, self.progress)
        report = agreement.summary(found, guidelines)
        self.stdout.write(dumps(report, indent=2) if json else "\n".join(_lines(report)))


def _lines(report: dict[str, Any]) -> Iterator[str]:
    answers = "full answers" if "partial_answers" in report else "answers"
    if not report["scenes"]:
        yield f"No scene has two {answers} yet."
        yield from [_spans(report)] if report["resolution"].get("model") else []
        return
    yield f"{report['scenes']} scenes have two or more {answers}.\n"
    forms = report["first_person"]
    without = "without " + "/".join(forms[:3]) + ("/…" if forms[3:] else "")
    width = max(len(f"singular, {without} "), 28)
    yield f"{'':<{width}}{'items':>8}{'observed':>10}{'kappa':>10}{'alpha':>10}"
    kinds = ("all", "singular", "plural")
    rows = {kind: report[kind] for kind in kinds}
    if forms:
        rows |= {f"{kind}, {without}": report["without_first_person"][kind] for kind in kinds}
    rows |= {f"all, {part}": report[part]["all"] for part in ("assisted", "unassisted")}
    for name, row in rows.items():
        figures = "".join(f"{_show(row[key]):>10}" for key in ("observed", "kappa", "alpha_masi"))
        yield f"{name:<{width}}{row['items']:>8}{figures}  {row['reason'] or ''}".rstrip()
    if not forms:
        yield f"\nThere are no figures without the first person. {agreement.NO_FIRST_PERSON}"
    plurals = _show(report["plural_mention_f1"])
    yield f"\nMention F1: {_show(report['mention_f1'])}; for plurals: {plurals}"
    yield _spans(report)
    if "partial_answers" in report:
        yield "The figures come from full answers alone: not from partial ones, nor from the model."


def _spans(report: dict[str, Any]) -> str:
    return "Spans: " + ", ".join(f"{n} {route}" for route, n in report["resolution"].items() if n)


def _show(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:.3f}"
