"""Compiles the translations whenever the project is built or installed."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        runpy.run_path(str(Path(self.root, "tools", "translations.py")))["compile_catalogues"]()
