"""Each way to install bearings, tried outside the checkout. Run them with `.ci/run packages`.

The routes that clone the repository see its last commit.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/release"
PYTHON = ROOT / "build/python-tools/bin/python"
UNWANTED = ["CLI11", "GTest", "rapidcheck", "PkgConfig", "Python"]
OPTIMISED_BY_CLANG = ["-DCMAKE_CXX_COMPILER=clang++", "-DCMAKE_CXX_FLAGS=-O3 -Wall -Wextra -Werror"]


@pytest.fixture
def run(tmp_path):
    def run_program(*argv, stdin="", **variables):
        environment = os.environ | variables
        return subprocess.check_output(argv, input=stdin, cwd=tmp_path, env=environment, text=True)

    return run_program


def check_consumer(run, tmp_path, *options):
    shutil.copytree(Path(__file__).with_name("consumer"), tmp_path / "consumer")
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in UNWANTED]
    run("cmake", "-G", "Ninja", "-S", "consumer", "-B", "built", *hidden, *options)
    run("cmake", "--build", "built")
    assert run("built/consumer") == "1 2 1 2 2 2 1 1 2 1 7 6 5 4 3 2 0 0 "


def check_installation(run, tmp_path, prefix):
    command = prefix / "bin/bearings"
    assert run(command, "turns", stdin="LLPPLPL").split() == list("1212221")
    assert run(command, "ants", stdin="RLL") == "1 2 1\n"
    run(command, "unique", "-o", "track.bw", stdin=">a\nGAATTCAA\n")
    assert (tmp_path / "track.bw").read_bytes().startswith(b"\x26\xfc\x8f\x88")
    manual = (prefix / "share/man/man1/bearings.1").read_text()
    assert manual.count("\n.SS ") == 7
    check_consumer(run, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")


def pack(run, tmp_path, generator, pattern):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", tmp_path)
    (package,) = tmp_path.glob(pattern)
    return package


def test_cmake_install(run, tmp_path):
    run("cmake", "--install", BUILD, "--prefix", tmp_path / "first")
    check_installation(run, tmp_path, (tmp_path / "first").rename(tmp_path / "moved"))


def test_tarball(run, tmp_path):
    tarball = pack(run, tmp_path, "TGZ", "*.tar.gz")
    run("tar", "xf", tarball)
    check_installation(run, tmp_path, tmp_path / tarball.name.removesuffix(".tar.gz"))


def test_debian_package(run, tmp_path):
    package = pack(run, tmp_path, "DEB", "*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    assert all(name in depends for name in ("libbigwig0", "libdeflate0", "zlib1g-dev"))
    run("dpkg-deb", "--extract", package, "root")
    check_installation(run, tmp_path, tmp_path / "root/usr")


@pytest.mark.parametrize(
    "options",
    [[f"-DSOURCE_URL={ROOT.as_uri()}"], [f"-DSOURCE_FOLDER={ROOT}", *OPTIMISED_BY_CLANG]],
    ids=["FetchContent", "add_subdirectory"],
)
def test_as_part_of_another_project(run, tmp_path, options):
    check_consumer(run, tmp_path, *options)
    run("cmake", "--install", "built", "--prefix", "installed")
    assert not (tmp_path / "installed").exists()


def test_wheel_from_a_git_url(run, tmp_path):
    pip = [PYTHON, "-m", "pip", "--quiet"]
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    run(*pip, "wheel", *offline, f"git+{ROOT.as_uri()}")
    version = run(BUILD / "bearings", "--version").split()[1]
    (wheel,) = tmp_path.glob(f"bearings-{version}-*.whl")
    run(*pip, "install", *offline, "--target", "site", wheel)
    (tmp_path / "user.py").write_text("import bearings\nreveal_type(bearings.turns('L'))\n")
    assert "numpy.ndarray" in run(PYTHON, "-m", "mypy", "user.py", PYTHONPATH="site")
    run(PYTHON, "-m", "pytest", "-o", f"pythonpath={tmp_path}/site", ROOT / "tests/python")
