# shellcheck shell=bash
# Set-up that the scripts share. Source it; it leaves the shell at the top of the checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

readonly build_packages=(
  ca-certificates ccache cmake g++ mold ninja-build pkg-config protobuf-compiler
  libboost-json1.81-dev libboost-url1.81-dev libboost1.81-dev libcaf-dev libcli11-dev
  libcurl4-openssl-dev libedit-dev libexpected-dev libgmock-dev libgtest-dev libisal-dev
  libjemalloc-dev libjwt-dev libprotobuf-dev librapidcheck-dev librocksdb-dev libspdlog-dev
  libssl-dev libtomlplusplus-dev libutf8proc-dev libxxhash-dev libzstd-dev prometheus-cpp-dev
)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Installs the npm packages of the given folder, unless they match its lock file.
need_npm_packages() {
  command -v npm >/dev/null || need_packages nodejs npm
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    (cd "$1" && npm ci --no-audit --no-fund >&2)
}

build_dir=build
cmake_flags=()

# Builds the named targets, after installing what that takes.
build() {
  local listed  # A service lists the packages that only it needs.
  mapfile -t listed < <(find actors -name packages.txt -exec grep -hv '^#' {} + | grep .)
  need_packages "${build_packages[@]}" "${listed[@]}"
  need_npm_packages .
  [[ -f $build_dir/build.ninja ]] || cmake -S . -B "$build_dir" -G Ninja "${cmake_flags[@]}" >&2
  cmake --build "$build_dir" --parallel "$(nproc)" --target "$@" >&2
}
