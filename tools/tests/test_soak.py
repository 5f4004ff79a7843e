import json
import subprocess
from dataclasses import replace

from dualchess_tools.soak import LEVELS, VARIANTS, Outcome, growth


def test_a_short_soak_has_no_fault():
    command = ["dualchess-soak", "--games", "40", "--nodes", "300", "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["games"], row["faults"]) for row in rows] == [(2, 0)] * len(VARIANTS) * len(LEVELS)
    assert max(row["peak_mib"] for row in rows) > 1


def test_a_leak_a_fault_or_a_loss_on_time_fails_it():
    clean = Outcome("tiny", 1, 6, faults=0, time_losses=0, peak_mib=30, growth_mib=growth([5, 30, 30, 30, 30, 0]))
    assert clean.is_clean()
    assert not replace(clean, growth_mib=growth([10, 15, 20, 25, 30, 35])).is_clean()
    assert not replace(clean, faults=1).is_clean()
    assert not replace(clean, time_losses=1).is_clean()
