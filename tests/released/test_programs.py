"""Programs that were written against earlier releases still run."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "program", sorted(Path(__file__).parent.glob("program_*.py")), ids=lambda path: path.stem
)
def test_a_released_program_runs(program, tmp_path):
    run = subprocess.run([sys.executable, program], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout.endswith("The program ran to its end.\n")
