# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts, which set $root: what each job needs, and how to get and build it.
: "${root:?}"

# Debian's Python sees Debian's modules, whichever one comes first on PATH.
if [[ -z ${PYTHON:-} && -e /etc/debian_version ]]; then PYTHON=/usr/bin/python3; fi
python=${PYTHON:-$(command -v python3 || echo python3)}
with_python=(-DBEARINGS_PYTHON=ON "-DPython_EXECUTABLE=$python")

# A need is PACKAGE=KIND:NAME: a Debian package, and one thing that it provides.
program_needs=(
  "g++=command:${CXX:-c++}" cmake=command:cmake ninja-build=command:ninja
  libcli11-dev=header:CLI/CLI.hpp zlib1g-dev=header:zlib.h
  libdeflate-dev=header:libdeflate.h
)
bench_needs=(
  "${program_needs[@]}" pkg-config=command:pkg-config libdivsufsort-dev=header:divsufsort.h
  python3-numpy=module:numpy python3-dev=python-header:Python.h
  pybind11-dev=header:pybind11/pybind11.h python3-pybigwig=module:pyBigWig tabix=command:bgzip
)
test_needs=(
  "${bench_needs[@]}" libgmock-dev=header:gmock/gmock.h librapidcheck-dev=header:rapidcheck.h
  python3-pytest=module:pytest clang=command:clang++
  bedtools=command:bedtools genometools=command:gt git=command:git strace=command:strace
  time=command:/usr/bin/time jq=command:jq macs=module:MACS2 python3-pandas=module:pandas
)
sanitizer_needs=("${test_needs[@]}" clang-22=command:clang++-22 libclang-rt-22-dev=clang-runtime:asan)
lint_needs=(
  "${sanitizer_needs[@]}" clang-format-22=command:clang-format-22
  clang-tidy-22=command:clang-tidy-22 shellcheck=command:shellcheck
)
package_needs=(
  "${test_needs[@]}" clang-22=command:clang++-22 dpkg-dev=command:dpkg-shlibdeps file=command:file
)
arm_needs=(
  cmake=command:cmake ninja-build=command:ninja pkg-config=command:pkg-config
  qemu-user=command:qemu-aarch64
)
arm_tools=(gxx_impl_linux-aarch64 'sysroot_linux-aarch64>=2.39') # From conda-forge.
arm_libraries=(
  libcli11-dev zlib1g zlib1g-dev libdeflate0 libdeflate-dev libdivsufsort3 libdivsufsort-dev
  libgtest-dev libgmock-dev librapidcheck-dev
)

# Debian lacks some of these, so they go in an environment of their own.
python_tools=(ruff==0.16.9 mypy==2.3.0 'numpy>=2' pip 'pybind11>=3.1' pytest
  'scikit-build-core>=1.1')
tools=$root/build/python-tools

cores() { getconf _NPROCESSORS_ONLN; }

is_present() {
  local name=${1#*:}
  case $1 in
    command:*) command -v "$name" ;;
    header:*) "${CXX:-c++}" -E -xc++ - <<<"#if !__has_include(<$name>)"$'\n#error\n#endif' ;;
    python-header:*)
      [[ -e $("$python" -c "import sysconfig; print(sysconfig.get_path('include'))")/$name ]]
      ;;
    clang-runtime:*) compgen -G "$(clang++-22 -print-resource-dir)/lib/*/libclang_rt.$name*" ;;
    module:*) "$python" -c "import importlib.util as u; exit(not u.find_spec('$name'))" ;;
  esac >/dev/null 2>&1
}

# Installs what is missing where there is apt. Elsewhere it names it and goes on, since CMake may
# know a place that the compiler does not.
require() {
  local need missing=() packages=() as_root=()
  for need; do
    if ! is_present "${need#*=}"; then
      missing+=("${need#*:}")
      packages+=("${need%%=*}")
    fi
  done
  ((${#packages[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  if command -v apt-get >/dev/null; then
    echo "Installing ${packages[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    "${apt[@]}" update || true # One broken source need not stop the others.
    "${apt[@]}" install -y --no-install-recommends "${packages[@]}" >/dev/null && return
  fi
  echo "Missing: ${missing[*]} (on Debian: ${packages[*]})"
}

require_python_tools() {
  if [[ -e $tools/installed && $(<"$tools/installed") == "${python_tools[*]}" ]]; then return; fi
  echo "Installing ${python_tools[*]} in $tools"
  rm -rf "$tools"
  if command -v micromamba >/dev/null; then
    local version # The same as $python's, so that either imports a module built for the other.
    version=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')
    micromamba create -q -y -p "$tools" -c conda-forge "python=$version" "${python_tools[@]}"
  else
    require python3-venv=module:ensurepip
    "$python" -m venv "$tools"
    "$tools/bin/pip" install -q "${python_tools[@]}"
  fi
  echo "${python_tools[*]}" >"$tools/installed"
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  local generator=Ninja
  if [[ -e $root/build/$1/Makefile ]] || ! is_present command:ninja; then
    generator='Unix Makefiles'
  fi
  cmake -S "$root" -G "$generator" --preset "$@" >/dev/null && return
  echo "This is $(cmake --version | head -n 1). docs/install.md says what the build needs."
  return 1
}

# build PRESET [TARGET...]
build() { cmake --build "$root/build/$1" --parallel "$(cores)" -- "${@:2}"; }

# run_ctest PRESET
run_ctest() {
  ctest --test-dir "$root/build/$1" --output-on-failure --no-tests=error --parallel "$(cores)"
}

# Runs a set-up function with its messages on standard error, leaving standard input unread. The
# lock lets both ends of a pipe call a script.
prepare() {
  mkdir -p "$root/build"
  {
    if command -v flock >/dev/null; then flock 9; fi
    "$@" 9>&-
  } </dev/null >&2 9>"$root/build/lock"
}
