"""Environments in which a library fails as it does on some family's laptop."""

import os

_CODE = {
    "unloadable": "raise ImportError('DLL load failed while importing it')",
    "crashing": "import os, resource, signal\n"
    "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
    "os.kill(os.getpid(), signal.SIGILL)",
}


def environment(folder, fault, *modules):
    """`fault` is "absent", "unloadable" or "crashing". It holds for a process and its workers."""
    folder.mkdir()
    if fault == "absent":
        code = f"import sys\nsys.modules.update(dict.fromkeys({modules!r}))"
    else:
        code = (
            "from importlib.machinery import SourceFileLoader as Loader\n"
            "real = Loader.get_code\n"
            f"fault = compile({_CODE[fault]!r}, 'fault', 'exec')\n"
            f"Loader.get_code = lambda self, name: fault if name in {modules!r} else real(self, name)\n"
        )
    (folder / "sitecustomize.py").write_text(code)
    return os.environ | {"PYTHONPATH": str(folder)}
