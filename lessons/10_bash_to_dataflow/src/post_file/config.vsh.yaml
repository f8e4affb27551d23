name: post_file
description: Send a file to a paste server on this computer, and save the link that comes back.
arguments:
  - { name: input, type: file, required: true, description: The file to send }
  - { name: --server, type: string, required: true, description: The address of the server }
  - { name: --output, type: file, direction: output, default: link.txt, description: Where to save the link }
resources:
  - { type: python_script, path: script.py }
engines:
  - type: native
runners:
  - type: executable
