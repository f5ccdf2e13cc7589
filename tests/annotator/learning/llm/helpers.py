import json
import re
import zipfile

from annotator.accounts.models import User
from annotator.jobs.models import Job
from tests.builders import Person, make_scene, run_jobs

KEY = "sk-the-bakery-s-own-secret"
PLENTY = 10**7


def scene(number):
    """Each has a word of its own. The stand-in gets "I" and "My" right, and "you" wrong."""
    lines = f"Nadia: I/Nadia told you/Theo about loaf{number} .", "Theo: My/Theo key is lost ."
    return make_scene(f"s{number}", *lines)


def keys_in(part):
    """The scenes in a part of a prompt."""
    return [f"s{number}" for number in re.findall(r"loaf(\d+)", json.dumps(part))]


def unpacked(path):
    with zipfile.ZipFile(path) as packed:
        return b"".join(map(packed.read, packed.namelist()))


class Site:
    def __init__(self, world, server):
        self.world, self.server, self.admin = world, server, world.admin
        User.objects.create(username="owner", site_admin=True)
        self.owner = Person(world, "owner")

    def settings(self, **changes):
        return {"address": self.server.address, "model": self.server.model, "key": KEY} | changes

    def turn_on(self, **changes):
        return self.owner("PUT", "llm/server/", self.settings(**changes))

    def status(self):
        return self.admin("GET", "llm/")

    def run(self, path, body=None):
        """Starts a job, and returns it once all have ended."""
        queued = self.admin("POST", path, body)
        run_jobs()
        return Job.objects.get(pk=queued["id"])

    def send(self, **body):
        return self.run("llm/send/", {"token_limit": PLENTY} | body)

    def sent(self):
        return [key for each in self.server.requests for key in keys_in(each.data["scene"])]

    def examples(self):
        return {key for each in self.server.requests for key in keys_in(each.data.get("examples"))}

    def activate(self):
        self.admin("PUT", "models/active/", {"number": self.status()["number"], "pinned": True})
        run_jobs()
