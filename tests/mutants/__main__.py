"""`make mutants`: makes small changes to the code, and reports how many the tests catch.

It tries every mutant of etl/rules, and a seeded sample of the others that pyproject.toml names.
A mutant meets only the quick tests that reach its function and need neither Postgres nor the
recorded data, for about 20 seconds. So the whole suite may still catch a survivor.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys

from tests.support.program import ROOT, SHARED

MUTANTS = ROOT / "mutants"
RULES = "etl.rules."
SAMPLE_SIZE = 200
SEED = 1
# Most mutants die in the first seconds, and a survivor could otherwise run most of the suite.
SECONDS_FOR_EACH = 20


def mutmut(*arguments):
    # The processes that tests start must import the changed code too.
    path = filter(None, [str(MUTANTS), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(path), "ETL_TEST_DATA": str(SHARED)}
    command = [sys.executable, "-m", "mutmut", *arguments]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout[-5000:]}\n{done.stderr[-5000:]}\nmutmut failed.")
    return done.stdout


def outcomes():
    """The outcome of each mutant by its name, such as "killed", "survived" or "not checked"."""
    lines = mutmut("results", "--all", "true").splitlines()
    return dict(line.strip().split(": ") for line in lines)


def prepare(children):
    """Make every mutant afresh, and learn which tests reach each function."""
    shutil.rmtree(MUTANTS, ignore_errors=True)
    MUTANTS.mkdir()  # Python never looks again in a folder that was missing when it started.
    # mutmut does both only as the start of a run, so it is given a few quick mutants to try.
    mutmut("run", "--max-children", children, f"{RULES}plan.*__mutmut_1")


def choose(size):
    names = sorted(outcomes())
    others = [name for name in names if not name.startswith(RULES)]
    return {
        "rules": [name for name in names if name.startswith(RULES)],
        "sample": random.Random(SEED).sample(others, size),
    }


def try_mutants(title, names, children):
    """Print the survivors and the share killed."""
    mutmut("run", "--max-children", children, *names)
    found = outcomes()
    survivors = [name for name in sorted(names) if found[name] not in ("killed", "timeout")]
    for name in survivors:
        print(mutmut("show", name))
    killed = len(names) - len(survivors)
    print(f"{title}: {killed} of {len(names)} killed ({killed / len(names):.1%})", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="mutants of the last run to try again")
    parser.add_argument("--only", choices=["rules", "sample"])
    parser.add_argument("--size", type=int, default=SAMPLE_SIZE, help="of the sample")
    parser.add_argument("--children", default=str(os.cpu_count()), help="mutants tried at once")
    parser.add_argument("--seconds", default=str(SECONDS_FOR_EACH), help="of tests for each mutant")
    options = parser.parse_args()
    os.environ["ETL_TEST_MUTANT_SECONDS"] = options.seconds
    if options.names:
        groups = {"named": options.names}
    else:
        prepare(options.children)
        groups = choose(options.size)
        if options.only:
            groups = {options.only: groups[options.only]}
    for title, names in groups.items():
        try_mutants(title, names, options.children)


if __name__ == "__main__":
    main()
