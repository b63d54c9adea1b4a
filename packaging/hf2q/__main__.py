"""The wheel's `hf2q` command, which hands its process to the program beside this file.

The program stays in the package because it finds the wheel's libraries by a relative path.
"""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(os.path.abspath(__file__)), "hf2q")
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
