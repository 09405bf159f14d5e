"""The real `scripts/play` and the real uv, in a tiny project whose wheels come from a folder."""

import hashlib
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from scripts import set_up

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, shutil, zipfile
def build_editable(folder, *_, **__):
    with zipfile.ZipFile(shutil.copy("partyhost-1-py3-none-any.whl", folder), "a") as wheel:
        wheel.writestr("_partyhost.pth", os.getcwd())
    return "partyhost-1-py3-none-any.whl"
"""
PROGRAM = """
import importlib.util, sys
def main():
    print(sys.argv[1:], *filter(importlib.util.find_spec, ["flask", "piper_tts", "vosk"]))
"""


def make_wheel(folder, name, code="", entry_points=""):
    path = folder / f"{name}-1-py3-none-any.whl"
    details = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
        "entry_points.txt": entry_points,
    }
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{name}.py", code)
        for file, text in details.items():
            wheel.writestr(f"{name}-1.dist-info/{file}", text)
    return (
        f"{name.replace('_', '-')}==1 \\\n    --hash=sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}\n"
    )


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "José's party"
    shutil.copytree(set_up.ROOT / "scripts", root / "scripts")
    for folder in (root / "requirements", root / ".tools", tmp_path / "wheels", tmp_path / "bin"):
        folder.mkdir()
    (root / ".tools/uv").symlink_to(set_up.get_uv())
    shutil.copy(set_up.lock_file("installer"), root / "requirements")
    lock = [make_wheel(tmp_path / "wheels", name) for name in ("flask", "piper_tts", "vosk")]
    (root / "requirements/play.lock").write_text("".join(lock))
    (root / "pyproject.toml").write_text(PYPROJECT)
    (root / "backend.py").write_text(BACKEND)
    make_wheel(root, "partyhost", PROGRAM, "[console_scripts]\npartyhost = partyhost:main\n")
    # With no apt on the path, this machine's own packages are left alone.
    for name in ("bash", "dirname", "uname", "realpath"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    (tmp_path / "bin/python3").symlink_to(os.path.realpath(sys.executable))
    return root


def play(root, *arguments):
    env = {
        "PATH": str(root.parent / "bin"),
        "HOME": str(root.parent),
        "UV_OFFLINE": "1",
        "UV_FIND_LINKS": str(root.parent / "wheels"),
    }
    return subprocess.run([root / "scripts/play", *arguments], env=env, capture_output=True, text=True)


def test_the_first_start_says_little_and_the_second_needs_no_installer(project):
    first = play(project, "demo", "two words")
    assert first.stdout == "['demo', 'two words'] flask piper_tts vosk\n", first.stderr
    assert len(first.stderr.splitlines()) <= 3
    assert "flask==1" in (project / "set-up.log").read_text()
    shutil.rmtree(project / ".tools")
    second = play(project)
    assert (second.stdout, second.stderr) == ("[] flask piper_tts vosk\n", "")


def test_the_checkout_is_found_whatever_code_page_python_reads_the_link_in(project):
    play(project)
    (link,) = project.glob(".venv/lib/*/site-packages/_partyhost.pth")
    assert link.read_bytes().isascii()
    subprocess.run([project / ".venv/bin/python", "-I", "-c", "import backend"], check=True)


def test_a_part_that_cannot_be_installed_costs_that_part_alone(project):
    (project.parent / "wheels/piper_tts-1-py3-none-any.whl").unlink()
    done = play(project)
    assert done.stdout == "[] flask vosk\n", done.stderr
    assert "Going on without the natural voice (Piper). " in done.stderr
    assert play(project).stderr == ""


def test_a_damaged_essential_package_is_one_sentence_and_the_next_start_tries_again(project):
    wheel = project.parent / "wheels/flask-1-py3-none-any.whl"
    sound = wheel.read_bytes()
    make_wheel(wheel.parent, "flask", "changed = True")
    done = play(project)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.splitlines()[-1].startswith("Could not install the libraries: a download was damaged")
    assert "Traceback" not in done.stderr
    wheel.write_bytes(sound)
    assert play(project).stdout == "[] flask piper_tts vosk\n"


def test_an_environment_from_an_earlier_release_is_brought_up_to_date_in_place(project):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project / ".venv"], check=True)
    (project / ".venv/play.stamp").write_text(f"{project} 1234 5678\n")
    (project / ".venv/kept").touch()
    assert play(project).stdout == "[] flask piper_tts vosk\n"
    assert (project / ".venv/kept").exists()


def test_a_moved_folder_or_a_vanished_python_gets_a_new_environment(project):
    play(project)
    moved = project.rename(project.with_name("moved"))
    assert play(moved).stdout == "[] flask piper_tts vosk\n"
    (moved / ".venv/bin/python").unlink()
    assert play(moved).stdout == "[] flask piper_tts vosk\n"
