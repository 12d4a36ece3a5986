"""The field `folder`, for texts that are sorted into folders such as news/ and fiction/."""

from os.path import commonprefix

from lexpair.native.interner import Interner
from lexpair.native.strings import Strings

Columns = dict[str, Strings]


def with_folders(parts: list[Columns]) -> list[Columns]:
    """Add the column `folder`: each file's folders, below those that all files share. Not if there is only one."""
    files = Interner()
    numbers = [files.add_strings(columns["file"]) for columns in parts]
    folders = [name[: name.rfind("/") + 1] for name in files.strings.to_list()]
    if len(set(folders)) < 2 or any("folder" in columns for columns in parts):
        return parts
    shared = commonprefix(folders).rfind("/") + 1  # noqa: RUF071 - it is cut back to a whole folder
    own = Strings.of([folder[shared:].removesuffix("/") for folder in folders])
    return [columns | {"folder": own.take(of_part)} for columns, of_part in zip(parts, numbers)]


def without_folders(columns: Columns) -> Columns:
    """Undo `with_folders`. A field of that name that came with the documents stays."""
    if "folder" not in columns:
        return columns
    others = {name: values for name, values in columns.items() if name != "folder"}
    derived = with_folders([others])[0].get("folder")
    return others if derived and derived.equal(columns["folder"]).all() else columns
