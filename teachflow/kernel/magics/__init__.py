"""The magics. The help of those that hold Nextflow is here, since Shift-Tab shows it too."""

CELL_MAGICS = {
    "process": """%%process NAME
        Defines a process from its body, checks it, and shows its inputs and outputs.""",
    "channel": """%%channel [NAME] [FLAGS]
        Runs workflow statements now and shows each step. NAME gets the last expression.
        The flags are those of %%workflow: -resume, -stub, -profile NAME, --param VALUE and the like.""",
    "workflow": """%%workflow [NAME] [FLAGS]
        With a name, defines a workflow. Without, runs the entry workflow as `nextflow run` would,
        with its flags: -resume, -profile NAME, --param VALUE, -bg and the rest.""",
    "params": """%%params
        Replaces the `params` block: one `name: Type = default` on each line.""",
    "output": """%%output
        Replaces the `output` block, which joins a workflow that has a `publish:` section.""",
    "config": """%%config
        Replaces the notebook's configuration, which outranks nextflow.config.""",
    "nextflow": """%%nextflow [FLAGS]
        Any Nextflow: declarations, statements, or a whole script, which runs alone.""",
}
