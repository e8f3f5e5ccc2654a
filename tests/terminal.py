"""The real program in a pseudo-terminal, and the screen that a user would see."""

import sys
import time

import pexpect
import pyte

PATIENCE_SECONDS = 30


class Terminal:
    def __init__(self, arguments, environment, folder, rows=24, columns=80):
        self.display = pyte.HistoryScreen(columns, rows, history=2000)
        self.raw = ""  # everything that the program has sent
        self._stream = pyte.Stream(self.display)
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "pokercalc", *arguments],
            env=environment,
            cwd=folder,
            dimensions=(rows, columns),
            encoding="utf-8",
            codec_errors="replace",
        )
        self.child.delaybeforesend = None
        # Answer cursor-position requests, as a real terminal does.
        self.display.write_process_input = self.child.send

    def send(self, text):
        self.child.send(text)

    def paste(self, text):
        self.send(f"\x1b[200~{text}\x1b[201~")

    def enter(self, line):
        """Type a line at an empty prompt."""
        self.wait_for_prompt()
        self.send(line + "\r")

    def pump(self, seconds=0.05):
        """Take in what the program has sent; False once it has ended."""
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            alive = self.pump()
            if not condition() and (not alive or time.monotonic() > deadline):
                raise AssertionError(f"never saw {what}:\n{self.screen}")

    def wait_for(self, text):
        self.wait_until(lambda: text in self.screen, repr(text))

    def wait_for_prompt(self):
        def is_idle():
            row = self.display.display[self.display.cursor.y].strip()
            return row in ("%", "tcl%") and "Ctrl-D: leave" in self.screen

        self.wait_until(is_idle, "an empty prompt")

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.pump():
            assert time.monotonic() < deadline, f"still running:\n{self.screen}"
        self.child.close()
        return self.child.exitstatus

    @property
    def screen(self):
        return "\n".join(row.rstrip() for row in self.display.display)

    @property
    def scrollback(self):
        """The rows that scrolled off the top, then the screen."""
        columns = range(self.display.columns)
        rows = ("".join(row[x].data for x in columns).rstrip() for row in self.display.history.top)
        return "\n".join([*rows, self.screen])

    def cell(self, text):
        """The colours and weight of the first character of a text's last showing."""
        for y, row in reversed(list(enumerate(self.display.display))):
            if text in row:
                return self.display.buffer[y][row.index(text)]
        raise AssertionError(f"{text!r} is not on the screen:\n{self.screen}")

    def resize(self, rows, columns):
        self.display.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def close(self):
        self.child.close(force=True)
