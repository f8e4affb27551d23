"""Refuses the settings that teachflow cannot honour, and warns of those that Nextflow does not know."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from teachflow.diagnostics import AbortError, Unsupported
from teachflow.interpreter.process.directive_names import DIRECTIVES
from teachflow.interpreter.process.selectors import SELECTORS
from teachflow.interpreter.settings import Settings, lookup, not_a_scope
from teachflow.runtime.metadata import MANIFEST, NEXTFLOW_VERSION
from teachflow.values import VersionNumber, show, truthy

_REFUSED_WHEN_ENABLED = {
    "run containers with this engine": "appleContainer charliecloud sarus shifter smolvm",
    "use Seqera's services": "fusion wave",
    "build Spack environments": "spack",
    "report to a server": "tower weblog",
    "send mail": "notification",
    "keep a lineage store": "lineage",
    "use cloud storage": "cloudcache",
}
_HAVE_OFF_SWITCH = ("spack",)
_UNCHECKED = " ".join(
    [*_REFUSED_WHEN_ENABLED.values(), "aws azure env google k8s mail nextflow params plugins registry seqera"]
).split()
_DOCKER = "enabled engineOptions envWhitelist kill mountFlags registry remove runOptions temp"
_APPTAINER = (
    "autoMounts cacheDir enabled engineOptions envWhitelist libraryDir noHttps ociAutoPull pullTimeout"
    " registry runOptions"
)
_OPTIONS = {
    "": "bucketDir cacheable cleanup dumpChannels dumpHashes libDir outputDir outputFormat poolSize preview"
    " resume runName stubRun workDir",
    "apptainer": _APPTAINER,
    "conda": "cacheDir channels createOptions createTimeout enabled useMamba useMicromamba",
    "docker": f"{_DOCKER} fixOwnership legacy registryOverride sudo tty writableInputMounts",
    "podman": _DOCKER,
    "singularity": f"{_APPTAINER} ociMode",
    "dag": "depth direction enabled file overwrite verbose",
    "executor": "account cpus dumpInterval exitReadTimeout jobName killBatchSize memory name onlyJobState"
    " perCpuMemAllocation perJobMemLimit perTaskReserve pollInterval queueGlobalStatus queueSize"
    " queueStatInterval retry submitRateLimit",
    "manifest": MANIFEST,
    "process": " ".join([*DIRECTIVES, "when"]),
    "report": "enabled file overwrite",
    "timeline": "enabled file overwrite",
    "trace": "enabled fields file overwrite raw sep",
    "workflow": "failOnIgnore onComplete onError output",
    "workflow.output": "contentType copyAttributes enabled ignoreErrors mode overwrite storageClass tags",
}
_UNREAD_VARIABLES = """NXF_CACHE_DIR NXF_CLOUDCACHE_PATH NXF_ENABLE_STRICT NXF_FILE_ROOT
    NXF_LIB NXF_PUBLISH_FAIL_ON_ERROR NXF_SPACK_ENABLED"""


def check_environment(environ: Mapping[str, str]) -> Iterator[str]:
    """Only warnings, since a shell's variables are often set for other projects."""
    if environ.get("NXF_SYNTAX_PARSER") == "v1":
        yield "teachflow does not have the parser that NXF_SYNTAX_PARSER=v1 asks for: it reads strict syntax"
    for name in _UNREAD_VARIABLES.split():
        if environ.get(name):
            yield f"teachflow does not read {name}, which would change how Nextflow runs this script"


def check_settings(
    settings: Settings, plugin_scopes: Collection[str], absent_plugins: Collection[str]
) -> Iterator[str]:
    """Yields Nextflow's warnings, and raises what must stop the run. A plugin checks its own scopes."""
    _refuse(settings)
    for plugin in absent_plugins:
        yield f"teachflow does not have the plugin `{plugin}`. The run goes on, unless it calls it."
    settings = {
        name: value
        for name, value in settings.items()
        # Any scope that Nextflow does not know may be that of an absent plugin.
        if name not in plugin_scopes
        and not (absent_plugins and isinstance(value, dict) and name not in _OPTIONS)
    }
    for name in _OPTIONS.keys() - {""}:
        if not isinstance(lookup(settings, name, {}), dict):
            raise not_a_scope(name)
    yield from _check_version(lookup(settings, "manifest.nextflowVersion"))
    if isinstance(shell := lookup(settings, "process.shell"), str) and "\n" in shell:
        yield f"Directive `process.shell` cannot contain new-line characters - offending value: [{shell}]"
    unknown = dict.fromkeys(_unknown_options(settings, ""))
    yield from (f"Unrecognized config option '{name}'" for name in unknown)


def _refuse(settings: Settings) -> None:
    for what, scopes in _REFUSED_WHEN_ENABLED.items():
        for scope in scopes.split():
            if truthy(lookup(settings, f"{scope}.enabled")):
                off = "set that to false" + (
                    f", or pass `-without-{scope}`" if scope in _HAVE_OFF_SWITCH else ""
                )
                hint = f"To run without it, {off}. Or run the pipeline with Nextflow."
                raise Unsupported(f"{what} (`{scope}.enabled = true`)", None, hint)
    for name, what in (
        ("libDir", "load Groovy or Java libraries"),
        ("dumpHashes", "list the parts of a hash"),
    ):
        if settings.get(name):
            raise Unsupported(f"{what} (`{name}`)")
    for name in ("workDir", "outputDir", "bucketDir"):
        if "://" in (place := show(settings.get(name))):
            raise Unsupported(f"use remote files (`{name} = '{place}'`)")


def _check_version(required: object) -> Iterator[str]:
    wanted = show(required or "").strip()
    condition = wanted.removeprefix("!").strip()
    if condition and not VersionNumber(NEXTFLOW_VERSION).matches(condition):
        message = (
            f"Nextflow version {NEXTFLOW_VERSION} does not match version required by pipeline: {condition}"
        )
        if wanted.startswith("!"):
            raise AbortError("nextflow-version", message)
        yield f"{message} -- execution will continue, but things might break!"


def _unknown_options(settings: Settings, scope: str) -> Iterator[str]:
    for name, value in settings.items():
        dotted = f"{scope}.{name}" if scope else name
        if dotted in _UNCHECKED or dotted.startswith("executor.$"):
            continue
        if isinstance(value, dict) and dotted not in _OPTIONS and name in _OPTIONS.get(scope, "").split():
            continue  # an option whose value is a map
        if isinstance(value, dict):
            yield from _unknown_options(value, scope if str(name).startswith(SELECTORS) else dotted)
        elif name not in _OPTIONS.get(scope, "").split():
            yield dotted
