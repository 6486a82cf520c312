"""Generates the addon's glue code: main.py FOLDER

FOLDER holds the extension_api.json that Godot has dumped, and receives the files.
"""
import json
import re
import sys
from pathlib import Path

import class_tables
import declarations
import engine_calls

ADDON = Path(__file__).resolve().parent.parent


def preset_names() -> str:
    table = (ADDON.parent / "formats" / "presets.c").read_text(encoding="utf-8").partition("PRESETS[] =")[2]
    names = re.findall(r'\{("\w+"),', table.partition(";")[0])
    return f"#define PRESET_NAMES {', '.join(names)}\n"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: main.py FOLDER")
    folder = Path(sys.argv[1])
    api = json.loads((folder / "extension_api.json").read_text(encoding="utf-8"))
    if api["header"].get("precision", "single") != "single":
        sys.exit("The addon does not support a Godot that is built with double precision.")
    sources = "".join(path.read_text(encoding="utf-8") for path in (ADDON / "src").rglob("*.[ch]"))
    try:
        files = {"preset_names.h": preset_names(), **engine_calls.files(api, sources)}
        for path in (ADDON / "src").rglob("*.api"):
            if (declared := declarations.read(path)).name:
                files[f"{path.name}.h"] = class_tables.header(declared)
    except ValueError as error:
        sys.exit(str(error))
    for name, text in files.items():
        # A file that has not changed keeps its date, so that nothing is compiled again.
        if not (folder / name).exists() or (folder / name).read_text(encoding="utf-8") != text:
            (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
