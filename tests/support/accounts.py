"""Runs programs as other real users, which only root can do.

The users are two that every system has, so the tests add none.
"""

import grp
import pwd
import subprocess

from tests.support.program import etl_process, finish

NOT_ROOT = "Only root can act as two other users."
JOB, DASHBOARD = "daemon", "nobody"
JOBS_GROUP = grp.getgrgid(pwd.getpwnam(JOB).pw_gid).gr_name

# Python may be installed where only root can read. So a first run, on a database of its own,
# imports all that is needed before the process becomes the job's user.
AS_THE_JOB = f"""
import os, pwd, tempfile
from etl.cli import invoke, main
with tempfile.TemporaryDirectory() as folder:
    assert invoke(["run", "--quiet", "--database-url", folder + "/first.db"]) == 0
account = pwd.getpwnam("{JOB}")
os.setgroups([])
os.setgid(account.pw_gid)
os.setuid(account.pw_uid)
main()
"""


def etl_as_the_job(*arguments):
    return etl_process(*arguments, python=("-c", AS_THE_JOB), umask=0o022)


def start_as_the_dashboard(*command, groups=()):
    account = pwd.getpwnam(DASHBOARD)
    return subprocess.Popen(
        command,
        user=account.pw_uid,
        group=account.pw_gid,
        extra_groups=groups,
        env={"HOME": account.pw_dir},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def as_the_dashboard(*command, groups=()):
    return finish(start_as_the_dashboard(*command, groups=groups))
