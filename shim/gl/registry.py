"""Reads the commands, types and constants of a Khronos registry such as gl.xml."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

APIS = {"gl", "glcore", "gles2", "glx", "wgl", "egl", "xlib"}


@dataclass(frozen=True)
class Parameter:
    name: str
    declaration: str
    object_class: str  # such as "texture", if the parameter names GL objects
    length: str  # of an array


@dataclass(frozen=True)
class Command:
    name: str
    result: str
    parameters: tuple[Parameter, ...]
    is_core: bool  # in some version of the API, not only in an extension

    @property
    def declarations(self) -> str:
        return ", ".join(parameter.declaration for parameter in self.parameters)

    @property
    def signature(self) -> str:
        return f"{self.result}({self.declarations})"


def text_of(element: ElementTree.Element) -> str:
    return "".join(element.itertext()).strip()


class Registry:
    """All but OpenGL ES 1 and SC."""

    def __init__(self, path: Path) -> None:
        self._root = ElementTree.parse(path).getroot()
        self._versions = [
            version for version in self._root.findall("feature")
            if version.get("api") in APIS
        ]
        self._extensions = [
            extension for extension in self._root.findall("extensions/extension")
            if APIS & set(extension.get("supported", "").split("|"))
        ]

    def commands(self) -> list[Command]:
        core = self._required("command", self._versions)
        wanted = core | self._required("command", self._extensions)
        commands = []
        for command in self._root.findall("commands/command"):
            name = command.findtext("proto/name", "")
            if name in wanted:
                result = text_of(command.findall("proto")[0]).removesuffix(name).strip()
                parameters = tuple(
                    Parameter(each.findtext("name", ""), text_of(each), each.get("class", ""),
                              each.get("len", ""))
                    for each in command.findall("param"))
                commands.append(Command(name, result, parameters, name in core))
        return commands

    def commands_of(self, versions: list[str]) -> set[str]:
        return self._required(
            "command", [each for each in self._versions if each.get("name") in versions])

    def constants(self) -> dict[str, str]:
        wanted = self._required("enum", self._versions + self._extensions)
        return {
            enum.attrib["name"]: enum.attrib["value"] + enum.get("type", "")
            for enum in self._root.findall("enums/enum")
            if enum.get("name") in wanted and enum.get("api", "gl") == "gl"
        }

    def types(self) -> list[str]:
        for calling_convention in self._root.iter("apientry"):
            calling_convention.text = "GLAPIENTRY"
        return [text_of(each) for each in self._root.findall("types/type")]

    @staticmethod
    def _required(kind: str, parents: list[ElementTree.Element]) -> set[str]:
        return {
            each.attrib["name"]
            for parent in parents for each in parent.findall(f"require/{kind}")
        }
