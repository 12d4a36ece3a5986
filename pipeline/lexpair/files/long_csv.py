"""The standard library's CSV reader, for cells of any length.

Its limit on a cell belongs to the module, so raising that would change it for the whole program. This is a second
instance of the module, with a limit of its own.
"""

import _csv
from importlib.util import module_from_spec
from typing import Any

_spec: Any = _csv.__spec__
_module = module_from_spec(_spec)
_spec.loader.exec_module(_module)
_module.field_size_limit(2**31 - 1)

reader, Error = _module.reader, _module.Error
