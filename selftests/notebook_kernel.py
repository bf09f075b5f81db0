"""A real Jupyter kernel."""

import os
from contextlib import contextmanager

from jupyter_client.manager import start_new_kernel

from driving import Run


@contextmanager
def kernel(folder, environment=None):
    """Gives a function that runs a cell."""
    manager, client = start_new_kernel(cwd=str(folder), env=os.environ | (environment or {}))

    def run(code):
        shown = []

        def collect(message):
            content = message["content"]
            data = content.get("data", {})
            shown.append(content.get("text", "") + data.get("text/plain", ""))
            shown.append("[a picture]" * ("image/png" in data))

        reply = client.execute_interactive(
            code, output_hook=collect, allow_stdin=False, timeout=120, stop_on_error=False
        )
        return Run(reply["content"]["status"], "".join(shown) + reply["content"].get("evalue", ""))

    try:
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
