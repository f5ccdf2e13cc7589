"""An installation that the first release wrote. Never write it again: later ones must open it."""

import csv
import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from models_ml import corpus_json, metrics
from models_ml.registry import load_model
from tests import services
from tests.processes.helpers import EMBEDDED, exported, label
from tests.server import PASSWORD, Client

BACKUP = Path(__file__).with_name("frozen") / "version-1.backup.zip"
#: The same database, without the model's file, after two simulated workers took part in studies.
WITH_STUDIES = BACKUP.with_name("version-1-studies.backup.zip")

MIGRATE_TO = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
MigrationExecutor(connection).migrate({})
"""


def copy_to_postgres(installation):
    """Makes the first release's tables by its migrations, and fills them from SQLite's."""
    with (
        closing(sqlite3.connect(installation.home / "dramatis.sqlite3")) as source,
        psycopg.connect(installation.environment["DATABASE_URL"]) as target,
    ):
        # The last one of each app.
        applied = dict(source.execute("SELECT app, name FROM django_migrations ORDER BY id"))
        installation.run("shell", "--command", MIGRATE_TO.format([*applied.items()]))
        target.execute("SET TIME ZONE 'UTC'; TRUNCATE django_migrations")
        tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        for (table,) in target.execute(tables).fetchall():
            rows = source.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        for table, last in source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            target.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])


@pytest.fixture
def opened(install, request):
    """opened(backup, way) is an installation with that backup's data, and its site admin."""

    def start(backup, way):
        if way == "upgraded on PostgreSQL":
            servers = request.getfixturevalue("servers")
            installation = install(**services.fresh_settings(servers.environment))
        else:
            installation = install(**EMBEDDED)
        if way == "restored":
            installation.run("restore", backup)
        else:
            with zipfile.ZipFile(backup) as packed:
                packed.extractall(installation.home)
        if way == "upgraded on PostgreSQL":
            copy_to_postgres(installation)
        owner = Client(installation.start("--no-workers", "--processes", "1").url)
        owner("POST", "session/", {"username": "owner", "password": PASSWORD})
        return installation, owner

    return start


@pytest.mark.parametrize(
    "way",
    [
        "upgraded",
        pytest.param("upgraded on PostgreSQL", marks=pytest.mark.slow),
        pytest.param("restored", marks=pytest.mark.slow),
    ],
)
def test_it_opens_whole(opened, way):
    installation, owner = opened(BACKUP, way)
    assert owner("GET", "projects/frozen/concordance/", params={"words": "you"})["count"] > 0
    progress = owner("GET", "projects/frozen/progress/")
    had = {"scenes": 3, "complete": 1, "answers": 4, "open_disputes": 1, "labels": 9}
    assert {key: progress[key] for key in had} == had
    report = owner("GET", "projects/frozen/agreement/?fresh=true")
    assert report["all"]["kappa"] == pytest.approx(0.647059)
    assert [report["resolution"][how] for how in ("agreed", "union", "expert")] == [7, 1, 1]
    assert owner("GET", "projects/frozen/merges/")["results"][0]["into"] == "Theo"
    assert owner("POST", "projects/frozen/answers/next/")["answer"]["scene"]["key"] == "s3"
    assert owner("GET", "projects/frozen/models/active/") == {"number": 0, "pinned": False}
    assert owner("GET", "projects/play/models/active/") == {"number": 1, "pinned": True}
    [model] = (installation.home / "files" / "models").iterdir()
    assert model.read_bytes() == zipfile.Path(BACKUP, f"files/models/{model.name}").read_bytes()
    scenes = corpus_json.parse(exported(installation, "play")).scenes
    assert sum(len(scene.mentions) for scene in scenes) == 490


@pytest.mark.slow
def test_its_model_predicts_as_it_did(install):
    installation = install(**EMBEDDED)
    installation.run("restore", BACKUP)
    [model] = (installation.home / "files" / "models").iterdir()
    with zipfile.ZipFile(model) as packed:
        packed.extractall(folder := installation.home / "model")
    scenes = corpus_json.parse(exported(installation, "play")).scenes
    exact = metrics.score(scenes, load_model(folder).predict(scenes)).exact
    assert exact == pytest.approx(0.610, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["upgraded", "upgraded on PostgreSQL"])
def test_its_workers_keep_their_pay_and_can_finish(opened, way):
    installation, owner = opened(WITH_STUDIES, way)
    sheet = owner.request("GET", "projects/crowd/annotators/payment/").content.decode("utf-8-sig")
    columns = ("session_id", "completion_code", "scenes", "active_minutes", "peer_agreement_n")
    # As the first release gave them.
    assert [tuple(map(row.get, columns)) for row in csv.DictReader(io.StringIO(sheet))] == [
        ("simulated-1-A", "DONE", "2", "3.0", "1"),
        ("simulated-1-B", "", "1", "1.5", "0"),
        ("simulated-2-B", "OUT", "1", "1.5", "1"),
    ]

    people = owner("GET", "projects/crowd/annotators/")["results"]
    [stopped] = [person["id"] for person in people if person["paused"]]
    owner("DELETE", f"projects/crowd/members/{stopped}/pause/")
    token = owner("GET", "projects/crowd/studies/")["results"][0]["token"]
    for name in ("simulated-1", "simulated-2"):
        worker = Client(installation.url)
        query = {"PROLIFIC_PID": name, "STUDY_ID": "B", "SESSION_ID": f"{name}-B"}
        worker("POST", "studies/enter/", {"token": token, "query": query})
        assert worker("GET", "projects/crowd/me/")["seat"] == {"submitted": 1, "scenes": 3}
        label(worker, "crowd"), label(worker, "crowd")
        assert worker("POST", "projects/crowd/me/finish/")["ending"]["code"] == "DONE"


@pytest.mark.slow
def test_two_names_that_differ_only_in_case_both_move_to_postgres(install, servers, tmp_path):
    with zipfile.ZipFile(BACKUP) as packed:
        old = packed.extract("dramatis.sqlite3", tmp_path)
    with closing(sqlite3.connect(old)) as database, database:
        for name in ("Émile", "émile"):
            database.execute(
                "INSERT INTO accounts_user (username, password, site_admin, guest, created_at) "
                "SELECT ?, password, 0, 0, created_at FROM accounts_user WHERE username = 'owner'",
                [name],
            )
    installation = install(**services.fresh_settings(servers.environment))
    installation.run("restore", old)
    client = Client(installation.start("--no-workers").url)
    for typed, name in [("émile", "émile"), ("Émile", "Émile"), ("ÉMILE", "Émile")]:
        session = client("POST", "session/", {"username": typed, "password": PASSWORD})
        assert session["user"]["username"] == name
