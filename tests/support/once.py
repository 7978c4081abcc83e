"""Set-up that is slow, and so is done once for all of pytest-xdist's workers."""

import os
import shutil

from filelock import FileLock


def build_once(tmp_path_factory, name, build):
    """A folder that `build` has filled, in whichever worker asked first. Tests only read it."""
    own = tmp_path_factory.getbasetemp()
    common = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder, finished = common / name, common / f"{name}.finished"
    with FileLock(common / f"{name}.lock"):
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)  # Another worker's attempt may have failed.
            folder.mkdir()
            build(folder)
            finished.touch()
    return folder
