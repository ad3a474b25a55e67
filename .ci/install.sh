# shellcheck shell=bash
# How the scripts in this folder install tools.

# shellcheck disable=SC2034 # The scripts keep their tools there.
cache=${XDG_CACHE_HOME:-$HOME/.cache}
conda=$(command -v micromamba || command -v conda || true)

# install_packages PACKAGE...
install_packages() {
    dpkg-query --status "$@" >/dev/null 2>&1 && return
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" apt-get install -y -qq --no-install-recommends "$@"
}

# install_from_conda FOLDER PACKAGE...
install_from_conda() {
    [[ -d $1/bin ]] ||
        "${conda:?install micromamba first}" create -q -y -p "$1" --override-channels -c conda-forge "${@:2}"
}
