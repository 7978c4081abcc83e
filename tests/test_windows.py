"""Two ways in which Windows differs, made to happen on any system."""

import _thread
import os
import threading

import pytest

from etl import api
from tests.support import server
from tests.support.cases import cases
from tests.support.program import etl_process

pytestmark = pytest.mark.over_http


@pytest.mark.timeout(45)  # Less than either wait.
@cases("fault", {"a worker": server.hang, "a pause": server.throttle("100")})
def test_ctrl_c_is_heard_while_the_main_thread_waits(nhl, sqlite, fault):
    """As on Windows, `interrupt_main` does not end a wait. It is noticed only between waits."""

    def interrupt(handler, body):
        threading.Timer(0.3, _thread.interrupt_main).start()
        fault(handler, body)

    nhl.fail("/v1/roster/BOS" if fault is server.hang else "/v1/standings/now", interrupt, times=1)
    with pytest.raises(KeyboardInterrupt):
        api.run("rosters", timeout=100)
    assert sqlite.statuses() == ["interrupted"]


def test_a_table_piped_in_cp1252_has_a_rule():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    table = etl_process("score", "Stützle", env=environment, encoding="cp1252").ok().out
    assert "Stützle" in table and "-----" in table and "?" not in table
