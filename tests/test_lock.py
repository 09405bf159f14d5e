"""Proof from the lock files, with no network, that each system we name installs without a compiler."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from scripts import set_up

ROOT = Path(__file__).parents[1]
KERNELS = ["6.8.0-45-generic", "6.1.0-28-amd64", "6.12.48+deb13-amd64", "6.6.51+rpt-rpi-2712"]


def linux(machine, glibc):
    platforms = [f"manylinux_2_{minor}_{machine}" for minor in range(5, glibc + 1)]
    platforms += [f"manylinux{year}_{machine}" for year in (1, 2010, 2014)]
    return "linux", "Linux", machine, KERNELS, platforms


def mac(machine):
    return "darwin", "Darwin", machine, ["22.6.0"], list(tags.mac_platforms((13, 0), machine))


def windows(machine):
    return "win32", "Windows", machine, ["10", "11"], ["win_amd64"]


SYSTEMS = {
    "Debian 12": linux("x86_64", glibc=36),
    "Debian 13": linux("x86_64", glibc=41),
    "Ubuntu 24.04": linux("x86_64", glibc=39),
    "Raspberry Pi OS bookworm": linux("aarch64", glibc=36),
    "Raspberry Pi OS trixie": linux("aarch64", glibc=41),
    "macOS 13 on Apple": mac("arm64"),
    "macOS 13 on Intel": mac("x86_64"),
    "Windows": windows("AMD64"),
    "Windows on ARM with x64 Python": windows("ARM64"),
}
CHOICES = [(name, python) for name, s in SYSTEMS.items() for python in set_up.pythons_for(s[0], s[2])]


def locked(name):
    """Each requirement of a lock file, with the hashes that it allows."""
    lines = (ROOT / "requirements" / f"{name}.lock").read_text().replace("\\\n", "").splitlines()
    return [(Requirement(line.split("--hash")[0]), re.findall(r"sha256:(\w+)", line)) for line in lines]


def applies(requirement, system, python, kernel=None):
    platform, name, machine, kernels, _ = SYSTEMS[system]
    environment = {
        "sys_platform": platform,
        "platform_system": name,
        "os_name": "nt" if platform == "win32" else "posix",
        "platform_machine": machine,
        "platform_release": kernel or kernels[0],
        "python_version": python,
        "python_full_version": f"{python}.2",
    }
    return not requirement.marker or requirement.marker.evaluate(environment)


@pytest.fixture(scope="module")
def wheels():
    lines = (ROOT / "requirements/wheels.txt").read_text().splitlines()
    return {digest: parse_wheel_filename(name)[3] for digest, name in map(str.split, lines)}


@pytest.mark.parametrize(("system", "python"), CHOICES)
def test_every_package_has_a_wheel(wheels, system, python):
    version, platforms = tuple(map(int, python.split("."))), SYSTEMS[system][-1]
    cpython = "cp" + python.replace(".", "")
    usable = {
        *tags.cpython_tags(version, [cpython], platforms),
        *tags.compatible_tags(version, cpython, platforms),
    }
    without = {
        f"{requirement.name}{requirement.specifier}"
        for requirement, hashes in locked("play") + locked("check") + locked("installer")
        if applies(requirement, system, python)
        and requirement.name not in set_up.BUILT_FROM_SOURCE
        and not any(usable & wheels.get(digest, frozenset()) for digest in hashes)
    }
    assert not without, f"no wheel for {sorted(without)}"


@pytest.mark.parametrize(("system", "python"), CHOICES)
def test_the_lock_holds_one_fitting_version_of_all_that_the_project_asks_for(system, python):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [line for extra in project["optional-dependencies"].values() for line in extra]
    pins = [pin for pin, _ in locked("play") if applies(pin, system, python)]
    for asked in map(Requirement, project["dependencies"] + extras):
        if applies(asked, system, python):
            found = [str(pin.specifier)[2:] for pin in pins if pin.name == canonicalize_name(asked.name)]
            assert [version in asked.specifier for version in found] == [True], f"{asked}: locked {found}"
    checked = {(pin.name, pin.specifier) for pin, _ in locked("check") if applies(pin, system, python)}
    assert {(pin.name, pin.specifier) for pin in pins} <= checked


@pytest.mark.parametrize("lock", ["play", "check", "installer"])
def test_no_marker_depends_on_the_name_of_the_kernel(lock):
    for requirement, _ in locked(lock):
        # Some versions of pip crash on such a comparison, although this version of packaging does not.
        assert not re.search("platform_(release|version)", str(requirement.marker)), requirement.name
        for system, python in CHOICES:
            assert len({applies(requirement, system, python, kernel) for kernel in SYSTEMS[system][3]}) == 1


def test_the_locks_name_no_server_so_that_any_mirror_will_do():
    assert [file.name for file in (ROOT / "requirements").iterdir() if "://" in file.read_text()] == []


def test_every_optional_part_is_made_of_locked_packages():
    named = set(" ".join(set_up.OPTIONAL_PARTS.values()).split())
    assert named - {requirement.name for requirement, _ in locked("play")} == set()
