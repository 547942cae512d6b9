# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts, which set $root: what each job needs, and how to get and build it.
: "${root:?}"

# Debian's Python sees Debian's modules, whichever one comes first on PATH.
if [[ -z ${PYTHON:-} && -e /etc/debian_version ]]; then PYTHON=/usr/bin/python3; fi
python=${PYTHON:-python3}

# A need is PACKAGE=KIND:NAME: a Debian package, and the command, header or module that it provides.
program_needs=(
  "g++=command:${CXX:-c++}" cmake=command:cmake ninja-build=command:ninja
  libcli11-dev=header:CLI/CLI.hpp
)
bench_needs=(
  "${program_needs[@]}" pkg-config=command:pkg-config libdivsufsort-dev=header:divsufsort.h
  python3=module:json
)

is_present() {
  local name=${1#*:}
  case $1 in
    command:*) command -v "$name" ;;
    header:*) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$name" | "${CXX:-c++}" -E -x c++ - ;;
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

# configure PRESET [CMAKE_OPTION...]
configure() { cmake -S "$root" --log-level=WARNING --preset "$@" | sed -n '/Warning/,$p'; }

# build PRESET [TARGET...]
build() { ninja -C "$root/build/$1" "${@:2}"; }

# Runs a set-up function with its messages on standard error, leaving standard input unread. The
# lock lets both ends of a pipe call a script.
prepare() {
  mkdir -p "$root/build"
  {
    if command -v flock >/dev/null; then flock 9; fi
    "$@" 9>&-
  } </dev/null >&2 9>"$root/build/lock"
}
