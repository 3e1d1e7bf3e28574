"""Every benchmark in turn, as Markdown. Name some to run only those: `run.py loop exams`."""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
BENCHMARKS = ["loop", "inference", "classify", "handout", "grading", "exams", "playground", "sizes"]

if __name__ == "__main__":
    # Without cached bytecode, every process would spend its time compiling.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n## {name}\n", flush=True)
        subprocess.run([sys.executable, HERE / f"{name}.py"], env=environment, check=True)
