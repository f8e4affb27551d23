"""Confines a command with the system's own sandbox: bubblewrap on Linux, and sandbox-exec on macOS."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from teachflow.support.named_tuples import NamedTuple

# What programs need in order to start. Of /etc, only what holds no secret.
_LINUX_SYSTEM = (
    "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /etc/alternatives /etc/fonts /etc/group /etc/ld.so.cache"
    " /etc/localtime /etc/nsswitch.conf /etc/passwd"
)
_MAC_SYSTEM = (
    "/usr /bin /sbin /opt/homebrew /System/Library /System/Volumes/Preboot/Cryptexes /Library/Developer"
    " /Library/Frameworks /private/var/db/dyld /private/var/db/timezone /private/var/select"
)
_MAC_RULES = """
(version 1)
(deny default)
(allow process-fork process-exec file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read (sysctl-name-regex #"^(hw|machdep)[.]|^kern[.](os|version|hostname|argmax|usrstack|max)"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/" "/dev/random" "/dev/urandom" "/dev/zero"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
"""
_LARGEST_FILE = 2**21  # in blocks of 512 bytes
_MOST_MEMORY = 2**21  # in KB, for each process. Unlike `ulimit -v`, `-d` lets a program reserve addresses.


class NoSandbox(Exception):
    """Its text says what to install."""


class Sandbox(NamedTuple):
    """A command has no network, and reads only the system's programs and `readable`.

    `hidden` stays out of reach even inside those. Where both name a path, the nearer folder decides.
    """

    readable: Sequence[Path]
    hidden: Sequence[Path]

    def wrap(self, command: Sequence[str], folder: Path) -> list[str]:
        """`folder` is the only place where it can write."""
        limits = f"ulimit -f {_LARGEST_FILE}; ulimit -d {_MOST_MEMORY}"
        limited = ["/bin/sh", "-c", f'{limits}; exec "$@"', "sh", *command]
        if sys.platform == "darwin" and (program := shutil.which("sandbox-exec")):
            return [program, *self._mac_options(folder), *limited]
        if program := shutil.which("bwrap"):
            return [program, *self._linux_options(folder), "--", *limited]
        raise NoSandbox("bubblewrap is not installed. On Debian or Ubuntu: `sudo apt install bubblewrap`.")

    def _linux_options(self, folder: Path) -> list[str]:
        options = ["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"]
        options += ["--proc", "/proc", "--dev", "/dev", "--bind", str(folder), "/tmp"]
        read_only = ["/", "/proc", "/dev"]  # a file in /dev would be held in memory
        for path, is_readable in self._rules(_LINUX_SYSTEM):
            if is_readable:
                options += ["--ro-bind", str(path), str(path)]
            elif path.is_dir():
                options += ["--tmpfs", str(path)]
                read_only.append(str(path))
            else:
                options += ["--ro-bind", "/dev/null", str(path)]
        options += ["--bind", str(folder), str(folder), "--chdir", str(folder)]
        return options + [word for path in read_only for word in ("--remount-ro", path)]

    def _mac_options(self, folder: Path) -> list[str]:
        """The last rule that fits a path wins. Paths go in as parameters, so they need no quoting."""
        rules = [
            ("allow file-read*" if ok else "deny file-read-data", at) for at, ok in self._rules(_MAC_SYSTEM)
        ]
        rules.append(("allow file-read* file-write*", folder))
        lines = [f'({rule} (subpath (param "P{n}")))' for n, (rule, _) in enumerate(rules)]
        paths = [word for n, (_, path) in enumerate(rules) for word in ("-D", f"P{n}={path.resolve()}")]
        return ["-p", _MAC_RULES + "\n".join(lines), *paths]

    def _rules(self, system: str) -> list[tuple[Path, bool]]:
        """Each path and whether it is readable, outermost first."""
        named = [path for path in (*map(Path, system.split()), *self.readable) if path.exists()]
        rules = dict.fromkeys(_with_targets(named), True)
        for hidden in (path.resolve() for path in self.hidden if path.exists()):
            for path in named:  # a link can make it show in a second place
                if hidden.is_relative_to(path.resolve()):
                    rules |= dict.fromkeys([hidden, path / hidden.relative_to(path.resolve())], False)
        return sorted(rules.items(), key=lambda rule: len(rule[0].parts))


def _with_targets(paths: Iterable[Path]) -> list[Path]:
    return [each for path in paths for each in (path, path.resolve())]
