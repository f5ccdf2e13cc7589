"""One short transcript in a few languages."""

ENGLISH = """\
Anna: I have not seen you for a week. Where were you, and what did you do with my key?
Ben: I was with my sister. She has the key, and she will bring it to us in the morning.
Anna: That is too late for me. Can you ask her if we could have it this evening?
Ben: I will call her, but I do not think that she is at home.
"""
GERMAN = """\
Anna: Ich habe dich seit einer Woche nicht gesehen. Wo warst du, und wo ist mein Schlüssel?
Ben: Ich war bei meiner Schwester. Sie hat den Schlüssel, und sie bringt ihn uns morgen.
Anna: Das ist zu spät für mich. Kannst du sie fragen, ob wir ihn heute noch haben können?
Ben: Ich rufe sie an, aber ich glaube nicht, dass sie schon zu Hause ist.
"""
#: No word lists ship for it.
FINNISH = """\
Anna: En ole nähnyt sinua viikkoon. Missä olit, ja mitä teit minun avaimellani?
Ben: Olin siskoni luona. Avain on hänellä, ja hän tuo sen meille huomenna aamulla.
Anna: Se on minulle liian myöhään. Voitko kysyä häneltä, saisimmeko sen jo tänään?
Ben: Minä soitan hänelle, mutta en usko, että hän on vielä kotona.
"""
