"""Makes the man page and the Bash completion from what the command's own --help says.

usage: describe.py COMMAND MAN_PAGE COMPLETION
"""

import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from string import Template


@dataclass
class Entry:
    term: str  # As in "--output NAME", or "-h,--help".
    meaning: str

    def flag(self) -> str:
        return self.term.split()[0].split(",")[-1]

    def choices(self) -> list[str]:
        """The values that are plain words."""
        values = re.search(r"Values: (.*?)\.( |$)", self.meaning)
        return [word for word in values[1].split(", ") if " " not in word] if values else []


@dataclass
class Help:
    usage: list[str] = field(default_factory=list)
    summary: str = ""
    sections: dict[str, list[Entry]] = field(default_factory=dict)

    def entries(self, section: str) -> list[Entry]:
        return [entry for entry in self.sections.get(section, []) if entry.flag() != "--help"]


def ask(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def parse_help(text: str) -> Help:
    found = Help(summary=text.splitlines()[0])
    entries: list[Entry] | None = None
    for line in text.splitlines()[1:]:
        if re.fullmatch(r"\w+:", line):
            entries = found.sections.setdefault(line[:-1], [])
        elif not line.strip():
            continue
        elif entries is None:
            found.usage.append(line.removeprefix("Usage:").strip())
        elif line.startswith("   "):
            entries[-1].meaning = f"{entries[-1].meaning} {line.strip()}".strip()
        else:
            term, _, meaning = line.strip().partition("  ")
            entries.append(Entry(term, meaning.strip()))
    return found


def all_help(command: str, words: tuple[str, ...] = ()) -> dict[str, Help]:
    """By the words that lead to it: "", "run", "ctl status" and so on."""
    own = parse_help(ask(command, *words, "--help"))
    found = {" ".join(words): own}
    for verb in own.entries("Subcommands"):
        found |= all_help(command, (*words, verb.term))
    return found


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")


def tagged(entries: list[Entry]) -> str:
    return "".join(f".TP\n.B {roff(entry.term)}\n{roff(entry.meaning)}\n" for entry in entries)


def man_page(helps: dict[str, Help], version: str) -> dict[str, str]:
    top = helps[""]
    commands = [f".SS {words}\n{roff(own.summary)}\n{tagged(own.entries('Options'))}"
                for words, own in helps.items() if words]
    return {"version": version,
            "summary": roff(top.summary.rstrip(".")),
            "synopsis": "\n.br\n".join(map(roff, top.usage)),
            "commands": "".join(commands).rstrip(),
            "settings": tagged(top.entries("Settings")).rstrip(),
            "keys": tagged(top.entries("Keys")).rstrip(),
            "examples": tagged(top.entries("Examples")).rstrip()}


def completion(helps: dict[str, Help]) -> dict[str, str]:
    def table(rows: dict[str, list[str]]) -> str:
        return "\n".join(f"        ['{key}']='{' '.join(words)}'" for key, words in rows.items())

    def options(own: Help) -> list[Entry]:
        return own.entries("Options") + own.entries("Settings")

    with_value = [entry for own in helps.values() for entry in options(own) if " " in entry.term]
    helps = {f"stereoshim {words}".strip(): own for words, own in helps.items()}
    return {"verbs": table({words: [verb.term for verb in own.entries("Subcommands")]
                            for words, own in helps.items()}),
            "flags": table({words: ["--help", *(entry.flag() for entry in options(own))]
                            for words, own in helps.items()}),
            "values": table({entry.flag(): entry.choices() for entry in with_value})}


class Form(Template):
    delimiter = "%%"  # Bash needs the dollar sign.


def main(command: str, man_file: str, completion_file: str) -> None:
    helps = all_help(command)
    for form, output, parts in (
            ("stereoshim.1.in", man_file, man_page(helps, ask(command, "--version").strip())),
            ("completion.bash.in", completion_file, completion(helps))):
        text = Form(Path(__file__).with_name(form).read_text()).substitute(parts)
        Path(output).write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
