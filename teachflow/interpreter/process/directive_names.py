"""Every process directive, with a line of help and an example."""

from teachflow.support.named_tuples import NamedTuple


class Directive(NamedTuple):
    help: str
    example: str


_CLOUD = "Has no effect on the local and Slurm executors."

DIRECTIVES = {
    name: Directive(*entry)
    for name, entry in {
        "accelerator": ("GPUs for each task. Locally, from those in CUDA_VISIBLE_DEVICES.", "accelerator 1"),
        "afterScript": ("Bash to run once the script has ended.", "afterScript 'rm -rf tmp'"),
        "arch": ("The kind of CPU that Spack or Wave should build for.", "arch 'linux/arm64'"),
        "array": ("Sends tasks to a cluster in job arrays of this size.", "array 50"),
        "beforeScript": ("Bash to run first, to set up the environment.", "beforeScript 'ulimit -n 512'"),
        "cache": (
            "How -resume compares files: true, 'lenient' or 'deep'; false never reuses.",
            "cache 'deep'",
        ),
        "clusterOptions": ("More options for the cluster's submit command.", "clusterOptions '--qos=short'"),
        "conda": ("Conda packages for the task. Needs `conda.enabled = true`.", "conda 'seqkit=2.8'"),
        "container": (
            "An image to run in. Needs an engine, as by `docker.enabled = true`.",
            "container 'debian:12'",
        ),
        "containerOptions": ("More options for the container engine.", "containerOptions '--read-only'"),
        "cpus": ("CPUs set aside for each task. Pass `task.cpus` on to the tool.", "cpus 2"),
        "debug": ("Prints each task's standard output when it ends.", "debug true"),
        "disk": (f"Asks for disk space. {_CLOUD}", "disk 20.GB"),
        "errorStrategy": (
            "What a failure leads to: 'terminate', 'finish', 'ignore' or 'retry'.",
            "errorStrategy 'retry'",
        ),
        "executor": ("Where tasks run: 'local' or 'slurm'.", "executor 'slurm'"),
        "ext": ("Settings of your own, read as `task.ext.NAME`.", "ext args: '--quiet'"),
        "fair": ("Emits outputs in the order of the inputs, not as tasks end.", "fair true"),
        "hints": (f"Advice for a particular executor. {_CLOUD}", "hints([spot: 'yes'])"),
        "label": ("A name that `withLabel:` can select in the configuration.", "label 'heavy'"),
        "machineType": (f"The kind of cloud machine. {_CLOUD}", "machineType 'e2-small'"),
        "maxErrors": ("Stops retrying once the whole process has failed this often.", "maxErrors 4"),
        "maxForks": ("The most tasks of this process that run at once.", "maxForks 1"),
        "maxRetries": ("How often errorStrategy 'retry' tries one task again.", "maxRetries 2"),
        "maxSubmitAwait": ("How long a job may wait in a cluster's queue.", "maxSubmitAwait 30.m"),
        "memory": ("Memory set aside for each task.", "memory { 2.GB * task.attempt }"),
        "module": ("An environment module to load before the script.", "module 'samtools/1.20'"),
        "penv": (f"Grid Engine's parallel environment. {_CLOUD}", "penv 'threads'"),
        "pod": (f"Options for a Kubernetes pod. {_CLOUD}", "pod label: 'team', value: 'lab'"),
        "publishDir": (
            "Links or copies the `path` outputs to a folder.",
            "publishDir 'results', mode: 'copy'",
        ),
        "queue": ("The cluster's queue, which Slurm calls a partition.", "queue 'short'"),
        "resourceLabels": (f"Labels for cloud billing. {_CLOUD}", "resourceLabels project: 'zipf'"),
        "resourceLimits": ("Caps what a task may ask for.", "resourceLimits cpus: 4, memory: 8.GB"),
        "scratch": ("Runs in a temporary folder and brings back only the outputs.", "scratch true"),
        "secret": ("Hands a stored secret to the task as a variable.", "secret 'API_TOKEN'"),
        "shell": (
            "The command that runs a script with no `#!` line.",
            "shell '/bin/bash', '-euo', 'pipefail'",
        ),
        "spack": ("Spack packages for the task. Unused unless Spack is enabled.", "spack 'seqkit'"),
        "stageInMode": ("How inputs arrive: 'symlink', 'rellink', 'link' or 'copy'.", "stageInMode 'copy'"),
        "stageOutMode": ("How outputs leave scratch: 'copy', 'move' or 'rsync'.", "stageOutMode 'move'"),
        "storeDir": (
            "Keeps outputs in a folder, and skips the task if they are there.",
            "storeDir 'indexes'",
        ),
        "tag": ("Names each task in the log, in place of its number.", 'tag "${sample}"'),
        "time": ("Ends a task that runs for longer than this.", "time 10.m"),
    }.items()
}
