"""Executes a notebook in the current folder, and fails unless it draws a plot."""

import sys

import nbclient
import nbformat

notebook = nbformat.read(sys.argv[1], as_version=4)
nbclient.execute(notebook, timeout=900, startup_timeout=300)
outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
print("".join(output.get("text", "") for output in outputs))
if not any("image/png" in output.get("data", {}) for output in outputs):
    sys.exit("The notebook drew no plot.")
