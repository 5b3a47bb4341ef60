import shutil
import subprocess

from .support import ROOT, skip_unless_in_ci


def test_the_pure_parts_of_the_pages_scripts():
    if not shutil.which("node"):
        skip_unless_in_ci("needs Node.js on the PATH")
    files = sorted(ROOT.glob("games/tests/js/*.test.js"))
    done = subprocess.run(["node", "--test", *files], capture_output=True, text=True)
    assert files and done.returncode == 0, done.stdout + done.stderr
