#!/usr/bin/env python3
"""Follows docs/tutorial.md in an empty folder, as a reader would: tools/check_tutorial.py

The sentence before a block of C or CMake says where the block goes, in one of the forms in EDITS. A block
of shell is run, and must print the next block of text last. If no text follows, it opens a window, and the
script plays in that window under Xvfb. tools/check_docs.py runs this check too.
"""
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from headers import ROOT

PAGE = ROOT / "docs" / "tutorial.md"
CLONE = "git clone <Tread's URL> tread"
RUN = " && build/game"
PATIENCE_SECONDS = 60

# Each instruction, with what takes the place of the line that it names and of the rest of the file.
EDITS = {
    "add this above the line `(.+)`": "{code}{line}{rest}",
    "add this below the line `(.+)`": "{line}{code}{rest}",
    "replace the line `(.+)` with": "{code}{rest}",
    "replace everything from the line `(.+)` to the end with": "{code}",
}


class Fault(Exception):
    """The page does not work as it says."""


class Block(NamedTuple):
    instruction: str  # The last line of prose before the block.
    language: str
    code: str


def blocks() -> list[Block]:
    found = re.findall(r"([^\n]*)\n+```(\w+)\n(.*?)^(?=```)", PAGE.read_text(encoding="utf-8"), re.S | re.M)
    return [Block(*parts) for parts in found]


def spliced(text: str, named: str, template: str, code: str) -> str:
    lines = list(re.finditer(rf"^ *{re.escape(named)}\n", text, re.M))
    if len(lines) != 1:
        raise Fault(f"the line `{named}` is in the file {len(lines)} times, and not once")
    line = lines[0]
    return text[:line.start()] + template.format(code=code, line=line[0], rest=text[line.end():])


def edit(folder: Path, block: Block) -> None:
    if created := re.search(r"Create `(\S+)`:$", block.instruction):
        (folder / created[1]).write_text(block.code, encoding="utf-8")
        return
    for wording, template in EDITS.items():
        if asked := re.search(rf"In `(\S+)`, {wording}:$", block.instruction):
            file = folder / asked[1]
            text = spliced(file.read_text(encoding="utf-8"), asked[2], template, block.code)
            file.write_text(text, encoding="utf-8")
            return
    raise Fault(f"this does not say where its code goes: {block.instruction}")


def shell(folder: Path, commands: str) -> str:
    """Runs commands, and returns what they print. A reader must see no warning, so one is a fault too."""
    settings = {"CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count()), "CFLAGS": "-Wall",
                "CCACHE_BASEDIR": str(folder)}  # A ccache then ignores the temporary folder's name.
    done = subprocess.run(["sh", "-ec", commands], cwd=folder, env=os.environ | settings,
                          capture_output=True, text=True, check=False)
    if done.returncode != 0 or done.stderr:
        raise Fault(f"this failed:\n{commands}\n{done.stderr}")
    return done.stdout


@contextmanager
def running(command: list[str], environment: dict[str, str]) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def xdotool(environment: dict[str, str], *arguments: str) -> bool:
    done = subprocess.run(["xdotool", *arguments], env=environment, capture_output=True, check=False)
    return done.returncode == 0


def await_title(environment: dict[str, str], title: str, *meanwhile: str) -> None:
    """Repeats some input until a window's title matches, and gives that window the keyboard."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not xdotool(environment, *meanwhile, "search", "--onlyvisible", "--name", title, "windowfocus"):
        if time.monotonic() > deadline:
            raise Fault(f"the window's title never matched '{title}'")
        time.sleep(0.05)


def play(game: Path) -> None:
    """Walks up the stairs with a key, turns aside with the mouse, and quits."""
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x600x24", "-noreset"]
    with running(xvfb, dict(os.environ)) as server:
        assert server.stdout is not None
        environment = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}", "SDL_VIDEODRIVER": "x11"}
        with running([str(game)], environment) as process:
            await_title(environment, "^x = 0.0, y = 0.0, z = 0.0")
            await_title(environment, "^x = 0.0, y = 2.0", "keydown", "w")
            await_title(environment, "^x = [1-9]", "click", "1", "mousemove_relative", "20", "0")
            process.terminate()  # SDL turns this signal into SDL_QUIT.
            if process.wait(PATIENCE_SECONDS) != 0:
                raise Fault(f"the game quit with the status {process.returncode}")


def follow(home: Path) -> None:
    folder = home / "game"
    steps = blocks()
    for block, after in zip(steps, [*steps[1:], Block("", "", "")]):
        if block.language == "text" or block.code.startswith("sudo "):
            continue
        if block.language != "sh":
            edit(folder, block)
        elif CLONE in block.code:
            # A link stands for the clone, so that changes are checked before they are committed.
            shell(home, block.code.replace(CLONE, f"ln -s {shlex.quote(str(ROOT))} tread"))
        elif after.language == "text":
            output = shell(folder, block.code)
            if not output.endswith("\n" + after.code):
                raise Fault(f"the page shows:\n{after.code}but the output ends:\n{output[-500:]}")
        else:
            shell(folder, block.code.replace(RUN, ""))
            play(folder / "build" / "game")


def tutorial_faults() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as home:
        try:
            follow(Path(home))
        except Fault as fault:
            yield f"{PAGE.name}: {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(tutorial_faults()) or None)
