"""Runs every benchmark of this folder, one at a time. Exits 1 if any misses its target."""

import os
import platform
import subprocess
import sys
from pathlib import Path


def main() -> int:
    here = Path(__file__).resolve()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = []
    for script in sorted(here.parent.glob("*.py")):
        if script != here and "__main__" in script.read_text(encoding="utf-8"):
            print(f"\n{script.name}", flush=True)
            if subprocess.run([sys.executable, script], check=False).returncode:
                missed.append(script.name)
    print(f"\nMissed: {', '.join(missed)}" if missed else "\nEvery target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
