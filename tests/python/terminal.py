"""What a terminal emulator shows of a program on a pseudo-terminal."""

import os
import re
import select

import pyte
import pytest
from serving import wait_for


class Terminal:
    def __init__(self, descriptor, rows, columns):
        self.descriptor, self.received = descriptor, b""
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)

    def text(self):
        while select.select([self.descriptor], [], [], 0.02)[0]:
            data = os.read(self.descriptor, 1 << 16)
            self.received += data
            self.stream.feed(data)
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def wait(self, condition):
        """The first true value that `condition` gives for the screen's text."""
        try:
            return wait_for(lambda: condition(self.text()))
        except AssertionError:
            pytest.fail(f"gave up waiting for the screen, which shows:\n{self.text()}")

    def shows(self, pattern):
        return self.wait(lambda text: re.search(pattern, text, re.MULTILINE))
