"""Reads hook lists. Each line is a keyword or a handler, and then its arguments:

registry FILE...     commands come from here: beside the list, or else among Khronos' files
include HEADER...    declares the handlers
export VERSION...    the commands of these versions get entry points, hooked or not
reentered PATTERN... the driver calls these itself, and then they must pass through
bare HANDLER...      these neither wait nor compute, and are too frequent for a GuestScope
cancels PATTERN...   the calling thread can be cancelled here, as it can in the driver's
spans HANDLER...     these take each array of a fixed length as a std::span
joins HANDLER...     these may come within a run of primitives, which all other entry points end
defers HANDLER...    these tell an open display list themselves what goes to the driver
watch PATTERN...     these get entry points if only to end such a run
unwatch PATTERN...   except these, which neither change nor see what it draws
changes KINDS PATTERN...   these may change the KnownState of the kinds, as in matrices|switches
shows FUNCTION PATTERN...  these show their arguments to the function first
HANDLER PATTERN...   takes the commands whose names match
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from registry import Command, Registry


class HookList:
    def __init__(self, khronos_folder: Path, paths: Iterable[Path]) -> None:
        self.commands: dict[str, Command] = {}
        self.headers: list[str] = []
        self.exports: set[str] = set()
        self.reentered: set[str] = set()
        self.handlers: dict[str, str] = {}
        self.span_takers: set[str] = set()
        self.bare_handlers: set[str] = set()
        self.cancellation_points: set[str] = set()
        self.joining_handlers: set[str] = set()
        self.deferring_handlers: set[str] = set()
        self.watched: set[str] = set()
        self.changes: dict[str, list[str]] = {}
        self.observers: dict[str, str] = {}
        self._registries: list[Registry] = []
        for path in paths:
            for line in path.read_text(encoding="utf-8").splitlines():
                self._read(line.partition("#")[0].split(), [path.parent, khronos_folder])

    def _read(self, words: list[str], folders: list[Path]) -> None:
        match words:
            case ["registry", *files]:
                for file in files:
                    registry = Registry(next(f / file for f in folders if (f / file).exists()))
                    self._registries.append(registry)
                    self.commands |= {command.name: command for command in registry.commands()}
            case ["include", *headers]:
                self.headers += headers
            case ["export", *versions]:
                for registry in self._registries:
                    self.exports |= registry.commands_of(versions)
            case ["reentered", *patterns]:
                self.reentered.update(self._matching(patterns))
            case ["bare", *handlers]:
                self.bare_handlers.update(handlers)
            case ["cancels", *patterns]:
                self.cancellation_points.update(self._matching(patterns))
            case ["spans", *handlers]:
                self.span_takers.update(handlers)
            case ["joins", *handlers]:
                self.joining_handlers.update(handlers)
            case ["defers", *handlers]:
                self.deferring_handlers.update(handlers)
            case ["watch", *patterns]:
                self.watched.update(self._matching(patterns))
            case ["unwatch", *patterns]:
                self.watched.difference_update(self._matching(patterns))
            case ["changes", kinds, *patterns]:
                for name in self._matching(patterns):
                    self.changes.setdefault(name, []).extend(kinds.split("|"))
            case ["shows", function, *patterns]:
                self.observers |= dict.fromkeys(self._matching(patterns), function)
            case [handler, *patterns]:
                for name in self._matching(patterns):
                    if self.handlers.setdefault(name, handler) != handler:
                        sys.exit(f"{name} has two handlers")

    def _matching(self, patterns: list[str]) -> list[str]:
        names = []
        for pattern in patterns:
            matches = [name for name in self.commands if re.fullmatch(pattern, name)]
            if not matches:
                sys.exit(f"no command matches {pattern}")
            names += matches
        return names
