"""What a visitor handed in, with their answers about it: enough to read it again."""

from typing import Any, Literal

import msgspec

from avglens.ui.state.positions import new_key

File = tuple[str, str]  # its name, and its token in the MemoryStore


class Source(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: Literal["text", "files", "saved", "launch", "digits", "topics"]
    id: int = msgspec.field(default_factory=new_key)
    texts: tuple[str, str] = ("", "")
    long_texts: tuple[str, ...] = ()  # the tokens of texts that are too long to go with every request
    characters: int = 0  # of those
    files: tuple[File | None, File | None] = (None, None)
    ordered: bool = True  # False for two files that were chosen in one go
    implied: dict[str, str] = {}  # keywords that follow from the box that the text was pasted into
    corrections: dict[str, Any] = {}

    @property
    def tokens(self) -> set[str]:
        return {file[1] for file in self.files if file} | set(self.long_texts)

    def corrected(self, corrections: dict[str, Any]) -> "Source":
        return msgspec.structs.replace(self, id=new_key(), corrections=corrections)

    def is_same_input(self, other: "Source") -> bool:
        return msgspec.structs.replace(self, id=other.id, corrections=other.corrections) == other
