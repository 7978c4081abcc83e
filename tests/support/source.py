"""The NHL's API and a word list as a test wants them, and a transport that needs no socket."""

from etl.core.errors import NotFoundError, UnavailableError
from etl.extract.nhl.transport import Transport
from tests.support.league import League

WORD_LIST = b"ale\nlost\nmarsh\nquick\nstone\nwall\n"


class Source:
    """Gives a league's replies, and fails on cue."""

    def __init__(self):
        self.league = League()
        self.folder = None  # Served instead of the league.
        self.words = WORD_LIST
        self.paths = []  # Those that were asked for.
        self.faults = {}

    def fail(self, prefix, fault, times=1000):
        """`fault` is a status or a body. Over HTTP, it may be a function of handler and body."""
        self.faults[prefix] = [fault] * times

    def heal(self):
        self.faults.clear()

    def body(self, path):
        """The healthy reply at a path, or None."""
        if self.folder:
            file = self.folder / f"{path[1:]}.json"
            return file.read_bytes() if file.exists() else None
        return self.league.reply(path) if path.startswith("/v1/") else None

    def next_fault(self, path):
        """Note a request, and return the fault that is due for it, if any."""
        self.paths.append(path)
        for prefix, faults in list(self.faults.items()):
            if path.startswith(prefix) and faults:
                return faults.pop()
        return None


class InMemory(Source, Transport):
    """The replies come from memory, and the word list is in a file, which meets no fault."""

    def __init__(self, words_file):
        self.words_file = words_file
        super().__init__()

    @property
    def words(self):
        return self.words_file.read_bytes()

    @words.setter
    def words(self, content):
        self.words_file.write_bytes(content)

    def address(self, path):
        return path

    def read(self, path):
        fault = self.next_fault(f"/{path}")
        reply = self.body(f"/{path}") if fault is None else fault
        if isinstance(reply, bytes):
            return reply
        if reply in (None, 404):
            raise NotFoundError(f"{path}: HTTP 404.")
        assert reply in (500, 503), "Any other fault needs the mark over_http."
        raise UnavailableError(f"{path}: HTTP {reply}.")
