"""An approver that formats each Python file with ruff, before it is written.

The model is shown what the formatter changed, and one undo takes back both.
"""

import subprocess
import sys

import v4a


def format_python(plan: v4a.Plan) -> v4a.Plan:
    for file in plan.files:
        path = file.move_to or file.path
        content = plan.content(path)
        if content is None or not path.endswith(".py"):
            continue
        command = [sys.executable, "-m", "ruff", "format", "--no-cache", f"--stdin-filename={path}"]
        ran = subprocess.run(command, input=content, capture_output=True, check=False)
        if ran.returncode == 0:
            plan = plan.amend(path, ran.stdout)
        else:
            plan = plan.with_note(ran.stderr.decode(errors="replace"))
    return plan
