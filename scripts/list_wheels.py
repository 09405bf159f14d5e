"""Prints the hash and name of each wheel that the given lock files allow, so that tests need no network."""

import json
import re
import sys
from pathlib import Path
from urllib.request import Request, urlopen

from pip._internal.models.index import PyPI

# No system that we name can use these, and they would double the list.
UNUSABLE = re.compile(
    r"-(pp|graalpy)\d|-cp3\d+t-|-(musllinux|android|ios)|(i686|armv7l|ppc64le|s390x|riscv64)\.whl"
)


def main() -> None:
    locked = "".join(Path(name).read_text() for name in sys.argv[1:])
    for package in sorted(set(re.findall(r"^([\w.-]+)==", locked, re.MULTILINE))):
        page = Request(
            f"{PyPI.simple_url}/{package}/", headers={"Accept": "application/vnd.pypi.simple.v1+json"}
        )
        with urlopen(page, timeout=60) as response:
            files = {file["filename"]: file["hashes"]["sha256"] for file in json.load(response)["files"]}
        for name, digest in sorted(files.items()):
            if name.endswith(".whl") and not UNUSABLE.search(name) and digest in locked:
                print(digest, name)


if __name__ == "__main__":
    main()
