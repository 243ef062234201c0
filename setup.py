"""Builds the Python package. CMake compiles the module and the `nihilo` program, and setuptools packs them.

CMAKE_ARGS adds to CMake's options, and NIHILO_BUILD names a build folder whose objects are to be reused.
"""

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Command, Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


def cmake(*arguments: str | Path) -> None:
    subprocess.run(["cmake", *arguments], check=True)


class BuildWithCMake(build_ext):
    """Leaves the module and the program in `staged`, and the module also in its place."""

    @property
    def staged(self) -> Path:
        return Path(self.build_temp, "staged").resolve()

    def build_extension(self, extension: Extension) -> None:
        folder = Path(os.environ.get("NIHILO_BUILD", self.build_temp))
        options = ["-DNIHILO_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
        if not (folder / "CMakeCache.txt").exists() and shutil.which("ninja"):
            options.append("-GNinja")
        # Otherwise CMake finds the system's pybind11, which is not a Python package.
        if (pybind11 := importlib.util.find_spec("pybind11")) and pybind11.origin:
            options.append(f"-Dpybind11_ROOT={Path(pybind11.origin).parent}")
        cmake("-S", ROOT, "-B", folder, "-Upybind11_DIR", *options, *shlex.split(os.getenv("CMAKE_ARGS", "")))
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
        cmake("--build", folder, "--parallel", jobs, "--target", "nihilo_python", "nihilo")
        shutil.rmtree(self.staged, ignore_errors=True)
        cmake("--install", folder, "--component", "python", "--strip", "--prefix", self.staged)
        shutil.copytree(self.staged / "nihilo", Path(self.build_lib, "nihilo"), dirs_exist_ok=True)


class CopyProgram(Command):
    """Takes the place of build_scripts, so that the command is the compiled program and not a wrapper."""

    def initialize_options(self) -> None:
        self.build_dir = ""

    def finalize_options(self) -> None:
        self.build_dir = vars(self.get_finalized_command("build"))["build_scripts"]

    def get_source_files(self) -> list[str]:
        return []

    def run(self) -> None:
        self.run_command("build_ext")
        builder = self.get_finalized_command("build_ext")
        assert isinstance(builder, BuildWithCMake)
        shutil.copytree(builder.staged / "bin", self.build_dir, dirs_exist_ok=True)


setup(
    version=re.findall(r"project\(nihilo VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[0],
    packages=["nihilo"],
    package_dir={"": "python"},
    package_data={"nihilo": ["py.typed", "*.pyi"]},
    include_package_data=False,
    ext_modules=[Extension("nihilo._core", sources=[])],
    scripts=["nihilo"],
    cmdclass={"build_ext": BuildWithCMake, "build_scripts": CopyProgram},
    options={"build": {"build_base": "build-python"}},
)
