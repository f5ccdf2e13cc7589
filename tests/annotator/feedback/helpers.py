from tests.builders import YOU


def flag(person, sets, notes, work=None):
    """Submits these sets, with a flag on each span of `notes`."""
    work = work or person.next()
    body = person.edit(work, sets)
    for mention in body["content"]["mentions"]:
        if (span := tuple(mention["span"])) in notes:
            mention |= {"unsure": True, "note": notes[span]}
    person("POST", f"answers/{work['id']}/submit/", body)
    return work


def threads_at(expert, span=YOU, key="s1"):
    items = expert.review(key)["items"]
    return next(item["threads"] for item in items if tuple(item["span"]) == span)


def reply(expert, text, span=YOU, key="s1"):
    thread = threads_at(expert, span, key)[0]
    return expert("POST", f"threads/{thread['id']}/reply/", {"text": text})


def read(person):
    """Opens their first thread."""
    thread = person("GET", "threads/")["results"][0]
    return person("POST", f"threads/{thread['id']}/open/", {"lock": True})


def said(thread):
    return [(message["kind"], message["text"]) for message in thread["messages"]]


def feedback(person, work):
    return person("POST", f"answers/{work['id']}/feedback/", {"lock": True})


def differences(person, work):
    found = feedback(person, work)["differences"]
    return {tuple(each["span"]): (each["mine"], each["settled"]) for each in found}


def offered(person):
    return [row["scene"]["key"] for row in person("GET", "feedback/")["results"]]
