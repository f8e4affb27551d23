name: add_metadata
description: Put a station's name and a licence above its table.
arguments:
  - { name: input, type: file, required: true }
  - { name: --station, type: string, required: true }
  - { name: --licence, type: string, default: CC0-1.0 }
  - { name: --output, type: file, direction: output, required: true }
resources:
  - { type: bash_script, path: script.sh }
engines:
  - type: native
runners:
  - type: executable
