"""The standard venv, whose environments use the system's pip in place of a copy."""

import os
import sys
import sysconfig
from types import SimpleNamespace

__path__ = [os.path.join(sysconfig.get_path("stdlib"), "venv")]
__file__ = os.path.join(__path__[0], "__init__.py")
with open(__file__, encoding="utf-8") as source:
    exec(compile(source.read(), __file__, "exec"))  # noqa: S102 - this is the standard library's own module


def _link_pip(_builder: object, context: SimpleNamespace) -> None:
    for name in ("pip", "pip3", f"pip3.{sys.version_info.minor}"):
        script = os.path.join(context.bin_path, name)
        with open(script, "w", encoding="utf-8") as out:
            out.write('#!/bin/sh\nexec /usr/local/bin/pip "$@"\n')
        os.chmod(script, 0o755)
    site = os.path.join(context.env_dir, "lib", f"python3.{sys.version_info.minor}", "site-packages")
    with open(os.path.join(site, "installed.pth"), "w", encoding="utf-8") as out:
        out.write("/usr/local/lib/python3/site-packages\n")


globals()["EnvBuilder"]._setup_pip = _link_pip
