"""Runs the program bound by file permissions, even when the tests run as root."""

import ctypes
import os

from tests.support.program import etl_process

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def etl_unprivileged(*arguments):
    return etl_process(*arguments, preexec_fn=_heed_permissions if os.geteuid() == 0 else None)


def _heed_permissions():
    if ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0) != 0:
        raise OSError("cannot give up root's right to write everywhere")
