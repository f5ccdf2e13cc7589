"""Enters known labels through the editor's real keys, and counts what that takes."""

from models_ml.scenes import ALL, GENERAL, OTHER, Span

_SHOWN = {"Nobody in particular": GENERAL, "Known only from other scenes": OTHER}
_LOOK = """() => {
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const faces = root => all(".avatar, .set-name", root).map(face => face.title);
    const mark = element => ({
        span: element.dataset.mention.split(",").map(Number),
        names: element.title,
        open: element.classList.contains("suggested"),
    });
    const current = document.querySelector(".mention.current");
    return {
        current: current && mark(current),
        chosen: all(".choice.inside").flatMap(faces),
        line: all(".line.here .mention").map(mark),
        open: document.querySelector(".mention.suggested") !== null,
        rows: all(".choice-link").map(row => [row.getAttribute("aria-keyshortcuts"), faces(row)]),
    };
}"""


def _set(names):
    return frozenset(_SHOWN.get(name, name) for name in names)


def _speakers(utterances):
    return frozenset(name for turn in utterances for name in turn.speakers) - {ALL}


def labels_to_enter(scene):
    """The editor never offers ALL, so it is entered as everyone who speaks."""
    everyone = _speakers(scene.utterances)
    return {
        mention.span: mention.entities - {ALL} | (everyone if ALL in mention.entities else set())
        for mention in scene.mentions
    }


class Typist:
    """Reads only what the page shows. It makes no slips, and never plans beyond one line."""

    def __init__(self, page):
        self.page = page
        self.actions = 0

    def press(self, key):
        self.actions += 1
        *held, name = key.split("+")
        self.page.keyboard.press("+".join([*held, f"Digit{name}" if name.isdigit() else name]))

    def click(self, selector):
        self.actions += 1
        self.page.locator(selector).click()

    def enter(self, scene):
        wanted, seen = labels_to_enter(scene), set()
        while (look := self.page.evaluate(_LOOK))["open"]:
            span = Span(*look["current"]["span"])
            assert span not in seen, f"{scene.id}: {span} came round again"
            seen.add(span)
            suggested = [mark for mark in look["line"] if mark["open"] and mark["names"]]
            if span not in wanted:
                self.press("Backspace")
            elif _set(look["chosen"]) != wanted[span]:
                self._link(scene, span, wanted[span], look)
            elif all(
                wanted.get(Span(*m["span"])) == _set(m["names"].split(", ")) for m in suggested
            ):
                self.press("Enter")
            else:
                self.press("Space")
        marked = self.page.locator(".mention").evaluate_all("m => m.map(e => e.dataset.mention)")
        for span in sorted(wanted):
            if ",".join(map(str, span)) not in marked:
                self._select(span)
                self._link(scene, span, wanted[span], self.page.evaluate(_LOOK), last=True)
        self.press("Control+Enter")
        if not wanted:
            self.click("dialog .primary")

    def _select(self, span):
        word = f'[data-word="{span.utterance},{span.sentence},{span.begin},{span.begin + 1}"]'
        self.click(word)
        # Inside another mention, the first clicks select that.
        for _ in range(self.page.locator(f".mention:has({word})").count()):
            self.click(word)
        for _ in range(span.end - span.begin - 1):
            self.press("Control+Shift+ArrowRight")

    def _link(self, scene, span, wanted, look, last=False):
        speaker, everyone = (
            _speakers([scene.utterances[span.utterance]]),
            _speakers(scene.utterances),
        )
        keys = {everyone: "A", everyone - speaker: "L", speaker: "S"}
        keys |= {_set(names): key for key, names in look["rows"] if key and names}
        if wanted in keys:
            return self.press(keys[wanted])
        if len(wanted) == 1:
            return self._find(*wanted, "Enter")

        # Start from the suggestion, from nothing or from a group: whichever leaves least to do.
        chosen = _set(look["chosen"])
        cleared = ["Shift+Backspace"] if chosen else []
        starts = [([], chosen), (cleared, frozenset())]
        starts += [([*cleared, f"Shift+{key}"], group) for group, key in keys.items() if group]
        first, start = min(starts, key=lambda one: len(one[0]) + len(one[1] ^ wanted))
        for key in first:
            self.press(key)
        for name in sorted(start ^ wanted):
            if key := keys.get(frozenset([name])):
                self.press(f"Shift+{key}")
            else:
                self._find(name, "Shift+Enter")
        return None if last else self.press("Space")

    def _find(self, name, key):
        self.press("/")
        self.page.get_by_text("Type a name.").wait_for()
        if self._offered()[0] not in (name, f"Add “{name}”"):
            self.actions += 1
            self.page.keyboard.type(name)
        offered = self._offered()
        for _ in range(offered.index(name if name in offered else f"Add “{name}”")):
            self.press("ArrowDown")
        self.press(key)

    def _offered(self):
        return self.page.locator(".found > :first-child").all_text_contents()
