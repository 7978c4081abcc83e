"""A real PgBouncer in transaction mode, and a proxy that can go silent."""

import os
import select
import shutil
import socket
import socketserver
import subprocess
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.postgres import PASSWORD
from tests.support.program import wait_until
from tests.support.server import closed_port

SETTINGS = """
[databases]
* = host=127.0.0.1 port={server}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
auth_type = plain
auth_file = users
"""


def find_pgbouncer():
    return shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


@contextmanager
def pgbouncer(postgres):
    """Yields its port."""
    port = closed_port()
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0o755)
        Path(home, "users").write_text(f'"etl" "{PASSWORD}"\n')
        Path(home, "settings").write_text(SETTINGS.format(server=postgres.port, port=port))
        user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        process = subprocess.Popen([find_pgbouncer(), "-q", "settings"], cwd=home, user=user)
        try:
            wait_until(lambda: is_listening(port))
            yield port
        finally:
            process.kill()
            process.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def freezable(port):
    """Yields a proxy's port, and an event after which it takes bytes but passes none on."""
    frozen = threading.Event()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server, suppress(OSError):
                other = {self.request: server, server: self.request}
                while data := (end := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                    if not frozen.is_set():
                        other[end].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads, proxy.block_on_close = True, False
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        yield proxy.server_address[1], frozen
        proxy.shutdown()
