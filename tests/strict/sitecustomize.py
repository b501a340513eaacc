"""With this folder on PYTHONPATH, a process takes the warning filters that pyproject.toml gives to pytest.

PYTHONWARNINGS cannot do it: there a filter names one module, not a package.
"""

import builtins
import tomllib
import warnings
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
for line in project["tool"]["pytest"]["ini_options"]["filterwarnings"]:
    action, message, category, module = line.split(":")
    warnings.filterwarnings(action, message, getattr(builtins, category), module)
