from tests.data import FIXTURES


def test_a_terminal_that_lacks_a_letter_gets_an_escape_and_no_traceback(install):
    installation = install(PYTHONIOENCODING="ascii", DATABASE_URL="")
    transcript = FIXTURES / "formats" / "transcript.txt"
    assert r"The caf\xe9" in installation.run("import_corpus", "p", transcript, "--dry-run").stdout
