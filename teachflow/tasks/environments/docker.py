"""Docker and Podman, which take nearly the same command line."""

from __future__ import annotations

from collections.abc import Iterator
from shlex import quote

from teachflow.dataflow.task_record import Software
from teachflow.diagnostics import ScriptError
from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.environments.containers import TASK_FOLDER, Engine, command_line, mounts_for
from teachflow.tasks.environments.protocol import Installer, Place, ReadDirective, Wrapping
from teachflow.tasks.environments.settings import text_in
from teachflow.values import Value, show

_PLATFORMS = {
    **dict.fromkeys(("x86_64", "amd64"), "linux/amd64"),
    **dict.fromkeys(("aarch64", "arm64", "arm64/v8"), "linux/arm64"),
    "arm64/v7": "linux/arm64/v7",
}
_GIVE_BACK = 'chown -fR --from root "$NXF_OWNER" "$NXF_HOME_DIR" || true'


class Docker(Engine):
    def environment_for(self, directive: ReadDirective) -> DockerContainer | None:
        if not directive("container"):
            return None
        wanted, memory, arch = show(directive("container")), directive("memory"), directive("arch")
        limits = command_line(
            "" if self.only_docker("legacy") else f"--cpu-shares {directive('cpus') * 1024}",
            f"--memory {memory.bytes >> 20}m" if memory else "",
            f"--platform {_platforms(arch)}" if arch else "",
        )
        options = command_line(*self.run_options(directive))
        return DockerContainer(Software(self.name, wanted, self.in_registry(wanted)), limits, options, self)

    def only_docker(self, setting: str, default: Value = False) -> Value:
        return self.settings.get(setting, default) if self.name == "docker" else default


class DockerContainer(NamedTuple):
    software: Software
    limits: str
    options: str
    engine: Docker

    def is_ready(self) -> bool:
        return True  # `run` fetches the image, on the node that needs it

    def prepare(self, installer: Installer) -> None:
        return

    def wrapping(self, place: Place) -> Wrapping:
        engine, settings = self.engine, self.engine.settings
        program = command_line(
            "sudo" if engine.only_docker("sudo") else "", engine.name, text_in(settings, "engineOptions")
        )
        fixes_owner = engine.only_docker("fixOwnership")
        variables = [*engine.passed_variables]
        variables[1:1] = ["NXF_OWNER=$(id -u):$(id -g)"] if fixes_owner else []
        is_entry = engine.context.environ.get("NXF_CONTAINER_ENTRYPOINT_OVERRIDE") == "true"
        run = command_line(
            f"{program} run -i",
            self.limits if engine.name == "docker" else "",
            "-t" if engine.only_docker("tty") else "",
            *(f'-e "{variable}"' for variable in variables),
            *self._volumes(place),
            f"-w {TASK_FOLDER}",
            "--entrypoint /bin/bash" if is_entry else "",
            self.options,
            self.limits if engine.name == "podman" else "",
            "--name $NXF_BOXID",
            quote(self.software.location),
            "" if is_entry else "/bin/bash",
        )
        signal = settings.get("kill", True)
        kill = f"{program} kill {f'-s {quote(signal)} ' if isinstance(signal, str) else ''}$NXF_BOXID"
        return Wrapping(
            activate=f"NXF_BOXID=nxf-{place.folder.parent.name}{place.folder.name[:14]}-$$",
            bash=run,
            after=_GIVE_BACK if fixes_owner else "",
            # The second try is for a container that was just being made.
            on_stop=f"{kill} || {{ sleep 1; {kill}; }}" if signal else "",
            on_exit=f"{program} rm {'-f ' if signal else ''}$NXF_BOXID"
            if settings.get("remove", True)
            else "",
        )

    def explain(self, status: int) -> str:
        return self.engine.explain(status, self.software.location, own_status=125)

    def _volumes(self, place: Place) -> Iterator[str]:
        settings = self.engine.settings
        if temp := text_in(settings, "temp"):
            automatic = TASK_FOLDER if place.in_scratch else '"$(mktemp -d)"'
            yield f"-v {automatic if temp == 'auto' else temp}:/tmp"
        read_only = not self.engine.only_docker("writableInputMounts", True)
        folders = {quote(folder): read_only for folder in mounts_for(place)}
        if read_only:
            folders[quote(str(place.folder))] = False
        if place.in_scratch:
            folders[TASK_FOLDER] = False
        for folder, is_read_only in folders.items():
            flags = ",".join(filter(None, ["ro" * is_read_only, text_in(settings, "mountFlags")]))
            yield f"-v {folder}:{folder}" + (f":{flags}" if flags else "")


def _platforms(arch: Value) -> str:
    names = show(arch.get("name") if isinstance(arch, dict) else arch).split(",")
    try:
        return ",".join(_PLATFORMS[name.strip().split("/", 1)[-1]] for name in names)
    except KeyError:
        raise ScriptError("software", f"Not a valid `arch` value: {','.join(names)}") from None
