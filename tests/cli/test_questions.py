import subprocess
import sys

from host.app.question_file import read_questions
from tests.hosting import Hosted


def test_the_guests_questions_are_exported_while_the_party_is_open(tmp_path):
    def export():
        command = [
            "questions",
            "export",
            str(tmp_path / "ours.txt"),
            "--data-dir",
            str(tmp_path),
            "--offline",
        ]
        return subprocess.run(
            [sys.executable, "-m", "host", *command], capture_output=True, text=True, check=False
        )

    table = Hosted("Tom", folder=tmp_path)
    assert (export().returncode, (tmp_path / "ours.txt").exists()) == (2, False)
    table.do("Tom", "add_question", text="¿Quién es, y por qué?")
    assert export().stdout.startswith("Wrote 1 question to ")
    assert read_questions(tmp_path / "ours.txt") == ["¿Quién es, y por qué?"]
