"""The binary's own flags, which the driver passes on and reads only where it must."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

# Where a value may name a file that a worker has to read.
FILE_FLAGS = {"--variant", "--openings"}
FILE_KEYS = {"cmd", "coefficients", "evalfile", "rules", "profile"}
PROFILE_FILES = ("coefficients.toml", "network.dcn", "chances.toml")


def profile_files(folder: Path, sent: str) -> dict[str, bytes]:
    """The files of a profile, without the games that may lie beside them, under another folder's name."""
    return {f"{sent}/{name}": (folder / name).read_bytes() for name in PROFILE_FILES if (folder / name).is_file()}


@dataclass(frozen=True)
class Flags:
    words: list[str]

    @classmethod
    def parse(cls, words: Iterable[str]) -> Self:
        """Takes `--flag=value` as `--flag value`, unless the value would then look like a flag."""
        split = []
        for word in words:
            flag, equals, value = word.partition("=")
            split += [flag, value] if word.startswith("--") and equals and not value.startswith("-") else [word]
        return cls(split)

    def __contains__(self, flag: str) -> bool:
        return flag in self.words

    def value(self, flag: str) -> str | None:
        return next((value for word, value in zip(self.words, self.words[1:], strict=False) if word == flag), None)

    def without(self, *flags: str) -> Self:
        """Leaves out flags, each with the value that follows it, if any."""
        kept = [
            word
            for before, word in zip(["", *self.words], self.words, strict=False)
            if word.partition("=")[0] not in flags and (before not in flags or word.startswith("--"))
        ]
        return type(self)(kept)

    def portable(self) -> tuple[list[str], dict[str, bytes]]:
        """The words with each file renamed to where a worker will put it, and those files' contents."""
        words: list[str] = []
        files: dict[str, bytes] = {}
        folders = [Path(word[len("dir=") :]) for word in self.words if word.lower().startswith("dir=")]
        for before, word in zip(["", *self.words], self.words, strict=False):
            key, equals, _ = word.partition("=")
            is_keyed = bool(equals) and key.lower().removeprefix("option.") in FILE_KEYS
            prefix = key + equals if is_keyed else ""
            path = Path(word.removeprefix(prefix))
            # What an engine finds in its own folder must not be replaced by a namesake from ours.
            is_an_engines = is_keyed and not path.is_absolute() and any((folder / path).exists() for folder in folders)
            is_profile = is_keyed and key.lower().endswith("profile") and path != Path() and path.is_dir()
            if is_profile and not is_an_engines:
                sent = f"./file{len(files)}"
                files |= profile_files(path, sent)
                words.append(prefix + sent)
            elif (is_keyed or before in FILE_FLAGS) and path.is_file() and not is_an_engines:
                # The name is kept, because an engine may be called after it.
                sent = f"./file{len(files)}/{path.name}"
                files[sent] = path.read_bytes()
                words.append(prefix + sent)
            else:
                words.append(word)
        return words, files
