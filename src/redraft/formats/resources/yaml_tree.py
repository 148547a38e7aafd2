"""A YAML file as a tree, from the parser's events. An alias is the node that it names, so nothing is copied."""

from dataclasses import dataclass, field

import yaml

from redraft.core.errors import InputError
from redraft.formats import limits
from redraft.formats.files import TextFile
from redraft.formats.resources.messages import LineNumbers, Position, too_deep

# libyaml is ten times as fast, and is in all of PyYAML's wheels.
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CHARACTERS_PER_VALUE = 100


@dataclass(eq=False, slots=True)
class Node:
    """A mapping's `children` are its keys and values in turn. `size` counts the values, with those of aliases."""

    event: yaml.NodeEvent
    is_in_flow: bool
    size: int = 1
    children: list["Node"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.event.value if isinstance(self.event, yaml.ScalarEvent) else ""

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.event, yaml.MappingStartEvent)

    def items(self) -> list[tuple[str | Position, "Node"]]:
        """With what `<<` merges in, unless the mapping has that key itself."""
        if not self.is_mapping:
            return [(Position(number, len(self.children)), child) for number, child in enumerate(self.children)]
        pairs = [(key.text, value) for key, value in zip(self.children[::2], self.children[1::2], strict=True)]
        own = {name for name, _ in pairs}
        found: list[tuple[str | Position, Node]] = []
        for name, value in pairs:
            if name == "<<":
                found += [item for item in value.merged().items() if item[0] not in own]
            else:
                found.append((name, value))
        return found

    def merged(self) -> dict[str | Position, "Node"]:
        """Of several mappings, the first is preferred."""
        mappings = [self] if self.is_mapping else reversed(self.children)
        return {name: value for mapping in mappings for name, value in mapping.items()}


def tree_of(file: TextFile) -> Node | None:
    builder = _Builder(file)
    try:
        for event in yaml.parse(file.text, LOADER):
            builder.add(event)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        cause = f"not valid YAML at column {mark.column + 1 if mark else 1}: {error.problem}"
        raise InputError(file.path, cause, mark.line + 1 if mark else None) from error
    except yaml.reader.ReaderError as error:
        line = LineNumbers(file.text).at(file.text.find(chr(error.character)))
        raise InputError(file.path, f"not valid YAML: {error.reason}", line) from error
    return builder.root


class _Builder:
    def __init__(self, file: TextFile) -> None:
        self._path = file.path
        self.root: Node | None = None
        self._open: list[Node] = []
        self._anchored: dict[str | None, Node] = {}
        self._repeated = 0

    def add(self, event: yaml.Event) -> None:
        line = event.start_mark.line + 1 if event.start_mark else None
        if isinstance(event, yaml.CollectionEndEvent):
            self._finish(self._open.pop(), line)
        elif isinstance(event, yaml.NodeEvent):
            parent = self._open[-1] if self._open else None
            is_key = parent and parent.is_mapping and len(parent.children) % 2 == 0
            if is_key and (event.anchor or not isinstance(event, yaml.ScalarEvent)):
                raise InputError(self._path, "has a key that is not plain text", line)
            self._start(Node(event, bool(parent and getattr(parent.event, "flow_style", False))), line)

    def _start(self, node: Node, line: int | None) -> None:
        if isinstance(node.event, yaml.AliasEvent):
            self._finish(self._named(node.event.anchor, line), line)
        elif isinstance(node.event, yaml.ScalarEvent):
            node.size += len(node.text) // _CHARACTERS_PER_VALUE
            self._finish(node, line)
        elif len(self._open) < limits.RESOURCE_DEPTH:
            self._open.append(node)
        else:
            raise too_deep(self._path, line)

    def _named(self, anchor: str | None, line: int | None) -> Node:
        if anchor not in self._anchored:
            raise InputError(self._path, f"the alias *{anchor} names nothing that ends before it", line)
        self._repeated += self._anchored[anchor].size
        if self._repeated > limits.YAML_ALIASED_VALUES:
            cause = f"its aliases repeat more than the limit of {limits.YAML_ALIASED_VALUES:,} values"
            raise InputError(self._path, cause, line)
        return self._anchored[anchor]

    def _finish(self, node: Node, line: int | None) -> None:
        if node.event.anchor:
            self._anchored[node.event.anchor] = node
        if self._open:
            self._open[-1].children.append(node)
            self._open[-1].size += node.size
        elif not self.root:
            self.root = node
        elif node.children or node.text:
            raise InputError(self._path, "has several YAML documents; give each a file of its own", line)
