"""Reads the flags of `nextflow run`, for the command line and for `%%workflow`."""

import re
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from teachflow.diagnostics import AbortError, Unsupported, did_you_mean
from teachflow.runtime.history.past_runs import SESSION_ID
from teachflow.runtime.options import RunOptions
from teachflow.runtime.params.types import NUMBER, boolean_or_number
from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.environments import ENGINES


class Flags(NamedTuple):
    options: RunOptions
    ansi_log: bool | None = None  # None leaves the choice to the environment
    quiet: bool = False
    background: bool = False
    main_script: str | None = None


class Flag(NamedTuple):
    value: str  # empty for a switch, in brackets if it may be left out
    help: str


FLAGS = {
    "-resume": Flag("[RUN]", "Reuse the finished tasks of the last run, or of a run given by name or id"),
    "-params-file": Flag("FILE", "Read params from a JSON or YAML file"),
    "-profile": Flag("NAMES", "Apply these configuration profiles, separated by commas"),
    "-c": Flag("FILE", "Add a configuration file"),
    "-C": Flag("FILE", "Read only this configuration file"),
    "-work-dir": Flag("DIR", "Where tasks run (default: work); also -w"),
    "-output-dir": Flag("DIR", "Where workflow outputs go (default: results); also -o"),
    "-output-format": Flag("FORMAT", "How to print workflow outputs: text, json or none"),
    "-stub-run": Flag("", "Run each process's stub in place of its script; also -stub"),
    "-no-tools": Flag("", "Run stubs, with no containers or Conda and capped requests (teachflow's own)"),
    "-preview": Flag("", "Wire the workflow but run no task"),
    "-shuffle": Flag(
        "SEED", "Deliver items in another legal order, the same for each seed (teachflow's own)"
    ),
    "-name": Flag("NAME", "Name this run"),
    "-entry": Flag("NAME", "An error, as it is in Nextflow's strict syntax"),
    "-cache": Flag("true|false", "Turn the task cache on or off"),
    "-queue-size": Flag("N", "Run at most this many tasks at once; also -qs"),
    "-dump-channels": Flag("[TAGS]", "Turn on the `dump` operators with these tags"),
    "-with-dag": Flag("[FILE]", "Write the DAG"),
    "-with-trace": Flag("[FILE]", "Write a table of the tasks"),
    "-with-timeline": Flag("[FILE]", "Write a timeline of the tasks"),
    "-with-report": Flag("[FILE]", "Write a report of the run"),
    "-with-conda": Flag("[PACKAGES]", "Turn Conda on, and give processes these packages or this environment"),
    **{
        f"-with-{engine}": Flag("[IMAGE]", f"Turn {engine.capitalize()} on, and give processes this image")
        for engine in ENGINES
    },
    "-without-docker": Flag("", "Turn Docker off, whatever the configuration says"),
    "-without-podman": Flag("", "Turn Podman off"),
    "-without-conda": Flag("", "Turn Conda off"),
    "-without-spack": Flag("", "Turn Spack off"),
    "-main-script": Flag("FILE", "The script to run in a project folder"),
    "-ansi-log": Flag("[true|false]", "Show live progress, or the plain log"),
    "-log": Flag("FILE", "Write the log here (default: .nextflow.log)"),
    "-bg": Flag("", "Run in the background"),
    "-quiet": Flag("", "Print only the script's own output and errors; also -q"),
    "-offline": Flag("", "Accepted, and changes nothing: set NXF_OFFLINE=true to fetch no remote file"),
}
_ALIASES = {
    "-config": "-c",
    "-o": "-output-dir",
    "-q": "-quiet",
    "-qs": "-queue-size",
    "-stub": "-stub-run",
    "-w": "-work-dir",
}
_REFUSED = {
    "run containers with this engine": "-with-charliecloud",
    "use Seqera's services": "-with-wave -with-fusion",
    "build Spack environments": "-with-spack",
    "load plugins": "-plugins",
    "load Java or Groovy libraries": "-lib",
    "fetch remote projects": "-r -revision -latest -d -deep -hub -user",
    "use cloud storage": "-bucket-dir -with-cloudcache",
    "report to a server": "-with-tower -with-weblog -syslog",
    "send mail": "-N -with-notification",
    "have this option": "-test -with-mpi -E -dump-hashes -disable-jobs-cancellation -ps -pool-size -pi"
    " -poll-interval -config-ignore-includes -trace -debug -remote-debug",
}
_SETTING_PREFIXES = {"-process.": "process", "-executor.": "executor", "-e.": "env"}
_PATH_FIELDS = {
    "-params-file": "params_file",
    "-work-dir": "work_dir",
    "-output-dir": "output_dir",
    "-log": "log_file",
}
_RUN = rf"last|{SESSION_ID}|[a-zA-Z][\w-]*"


def parse_flags(words: Sequence[str], base: RunOptions) -> Flags:
    """`base` with the flags applied. Words that are not flags are added to its `args`."""
    return _Reader(words, base).read()


def takes_value(flag: str) -> bool:
    known = FLAGS.get(_ALIASES.get(flag, flag))
    return known is not None and known.value != "" and not known.value.startswith("[")


class _Reader:
    def __init__(self, words: Sequence[str], base: RunOptions) -> None:
        self._words = deque(words)
        self._base = base
        self._previous = ""  # the word before, if it was a param that got no value
        self._params = dict(base.params)
        self._settings = dict(base.config_flags)
        self._args = list(base.args)
        self._options: dict[str, Any] = {}
        self._display: dict[str, Any] = {}

    def read(self) -> Flags:
        while self._words:
            self._read_word(word := self._words.popleft())
            self._previous = word if self._params.get(word[2:]) == "true" else ""
        options = self._base._replace(
            params=self._params, config_flags=self._settings, args=self._args, **self._options
        )
        flags = Flags(options, **self._display)
        if flags.quiet and flags.ansi_log:
            raise _bad("Command line options `quiet` and `ansi-log` cannot be used together")
        return flags

    def _read_word(self, word: str) -> None:
        if word == "--":
            self._args.extend(self._words)
            self._words.clear()
        elif word.startswith("--"):
            name, value = self._assignment(word[2:])
            self._params[name] = value
        elif word.startswith(tuple(_SETTING_PREFIXES)):
            prefix, _, rest = word.partition(".")
            name, value = self._assignment(rest)
            scope = _SETTING_PREFIXES[f"{prefix}."]
            self._settings[(scope, *name.split("."))] = value if scope == "env" else boolean_or_number(value)
        elif word.startswith("-") and word != "-":
            name, equals, value = word.partition("=")
            flag = _ALIASES.get(name, name)
            if flag not in FLAGS:
                raise _unknown(name, self._previous)
            self._apply(flag, value if equals else self._value_for(flag))
        else:
            self._args.append(word)

    def _assignment(self, text: str) -> tuple[str, str]:
        name, equals, value = text.partition("=")
        if equals:
            return name, value
        return name, self._words.popleft() if self._words and _is_value(self._words[0]) else "true"

    def _value_for(self, flag: str) -> str:
        following = self._words[0] if self._words else "-"
        if takes_value(flag):
            if not _is_value(following) or not self._words:
                raise _bad(f"Expected a value after parameter {flag}")
        elif flag == "-resume":
            if not re.fullmatch(_RUN, following) or (self._base.launch_dir / following).exists():
                return ""
        elif flag in ("-ansi-log", "-stub-run"):
            if following.lower() not in ("true", "false"):
                return ""
        elif not FLAGS[flag].value or following.startswith("-"):
            return ""
        return self._words.popleft()

    def _apply(self, flag: str, value: str) -> None:
        options, settings = self._options, self._settings
        match flag:
            case _ if flag in _PATH_FIELDS:
                options[_PATH_FIELDS[flag]] = self._path(value)
            case "-c" | "-C":
                field = "config_files" if flag == "-c" else "only_config"
                earlier = options.get(field, getattr(self._base, field))
                options[field] = [*earlier, *map(self._path, value.split(","))]
            case "-resume":
                options["resume"] = value if value not in ("", "last") else True
            case "-profile":
                options["profiles"] = [name for name in value.split(",") if name]
            case "-stub-run":
                options["stub"] = _boolean(flag, value)
            case "-no-tools":
                options["no_tools"] = _boolean(flag, value)
            case "-preview":
                options["preview"] = _boolean(flag, value)
            case "-shuffle":
                options["seed"] = _whole(flag, value)
            case "-name" | "-entry":
                options[flag[1:]] = value
            case "-output-format":
                if value not in ("text", "json", "none"):
                    raise _bad(f"Command line option `{flag}` should be either `text`, `json`, or `none`")
                settings["outputFormat",] = value
            case "-cache":
                settings["cacheable",] = _boolean(flag, value)
            case "-queue-size":
                settings["executor", "queueSize"] = _whole(flag, value)
            case "-dump-channels":
                settings["dumpChannels",] = (value or "*").split(",")
            case _ if flag.startswith(("-with-", "-without-")):
                _, switch, scope = flag.split("-")
                settings[scope, "enabled"] = switch == "with"
                if value and scope in ("conda", *ENGINES):
                    settings["process", "conda" if scope == "conda" else "container"] = value
                elif value:
                    settings[scope, "file"] = value
            case "-main-script":
                self._display["main_script"] = value
            case "-ansi-log":
                self._display["ansi_log"] = _boolean(flag, value)
            case "-quiet":
                self._display["quiet"] = _boolean(flag, value)
            case "-bg":
                self._display["background"] = _boolean(flag, value)

    def _path(self, text: str) -> Path:
        if "://" in text:
            raise Unsupported(f"use remote files such as `{text}`")
        return self._base.launch_dir / text


def _is_value(word: str) -> bool:
    """Nextflow's test for whether a word belongs to the flag before it."""
    if not word.startswith("-"):
        return bool(word)
    return len(word) == 1 or " " in word or re.fullmatch(NUMBER, word) is not None


def _boolean(flag: str, text: str) -> bool:
    if text.lower() not in ("", "true", "false"):
        raise _bad(f"`{flag}` takes true or false, not '{text}'")
    return text.lower() != "false"


def _whole(flag: str, text: str) -> int:
    if not text.isdecimal():
        raise _bad(f"`{flag}` takes a whole number, not '{text}'")
    return int(text)


def _unknown(flag: str, param: str) -> AbortError:
    for what, flags in _REFUSED.items():
        if flag in flags.split():
            return Unsupported(f"{what} (`{flag}`)")
    hint = did_you_mean(flag, [*FLAGS, *_ALIASES]) or f"A pipeline's param takes two dashes: `-{flag}`."
    if param:
        hint += f" If `{flag}` is the value of `{param}`, write `{param}={flag}`."
    message = f"Unknown option: {flag} -- Check the available commands and options and syntax with 'help'"
    return AbortError("unknown-flag", message, None, hint)


def _bad(message: str) -> AbortError:
    return AbortError("bad-flag", message)
