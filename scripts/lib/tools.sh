# shellcheck shell=bash
# Source this, then `require_tools etcd kube-apiserver ...` to have those programs on PATH.
#
# A program already on PATH is used if it is new enough. Any other is installed under .tools/, without root, and
# linked into .tools/bin, where the Java tests look too.

TOOLS_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/.tools

# Debian keeps one version of a package for each release, so the release is the pin.
# Its VictoriaMetrics prints no version, so any will do.
TOOLS_TABLE='
etcd                     3.4.16  conda                  etcd=3.4.16
kube-apiserver           1.34    conda                  kubernetes-server=1.34.3
kube-scheduler           1.34    conda                  kubernetes-server=1.34.3
kube-controller-manager  1.34    conda                  kubernetes-server=1.34.3
kubectl                  1.34    conda                  kubernetes-client=1.34.3
helm                     4.0     conda                  kubernetes-helm=4.2.0
shellcheck               0.11    conda                  shellcheck=0.11.0
node                     20.0    conda                  nodejs=20.20.2
npm                      10.0    conda                  nodejs=20.20.2
prometheus               2.42    debian                 prometheus
promtool                 2.42    debian                 prometheus
alertmanager             0.25    debian                 prometheus-alertmanager
amtool                   0.25    debian                 prometheus-alertmanager
victoria-metrics         any     debian                 victoria-metrics
vmalert                  any     debian                 victoria-metrics
chromium                 120.0   debian_with_libraries  chromium
bwrap                    0.8     debian_with_libraries  bubblewrap
umoci                    0.4     debian_with_libraries  umoci
skopeo                   1.9     debian_with_libraries  skopeo
docker-registry          2.8     debian                 docker-registry
'

# Debian's Alertmanager does not start without the templates in this folder, and has no flag to move it.
ALERTMANAGER_TEMPLATES=/usr/share/prometheus/alertmanager

# require_tools NAME...: fails, having named all that is missing, unless every program can be had.
require_tools() {
  local tool row minimum origin package missing=''
  mkdir -p "$TOOLS_DIR/bin" || return
  PATH=$TOOLS_DIR/bin:$PATH
  for tool in "$@"; do
    row=$(grep "^$tool " <<<"$TOOLS_TABLE") || {
      echo "scripts/lib/tools.sh does not know the program $tool" >&2
      return 1
    }
    read -r _ minimum origin package <<<"$row"
    if ! use_from_path "$tool" "$minimum" && ! use_installed "$tool" "$minimum" "$origin" "$package"; then
      missing+=$(printf '\n  %-23s version %-7s %s package %s' "$tool" "$minimum" "${origin%%_*}" "$package")
    fi
  done
  hash -r
  if [[ -n $missing ]]; then
    cat >&2 <<EOF
These programs are not on PATH, or are older than shown, and could not be installed:$missing
Put them on PATH, or let this script install them: conda packages come from conda-forge through micromamba,
mamba or conda; debian packages need apt-get and dpkg on Debian 12 or later.
EOF
    return 1
  fi
}

# is_new_enough FILE NAME MINIMUM
is_new_enough() {
  local file=$1 tool=$2 minimum=$3 output
  case $tool in
    kubectl) output=$("$file" version --client 2>&1) ;;
    helm) output=$("$file" version --short 2>/dev/null) ;;
    *) output=$("$file" --version 2>&1) ;;
  esac || return
  [[ $minimum == any ]] && return
  [[ $output =~ [0-9]+\.[0-9]+\.[0-9]+ ]] || return
  printf '%s\n' "$minimum" "${BASH_REMATCH[0]}" | sort -C -t. -k1,1n -k2,2n -k3,3n
}

# use_from_path NAME MINIMUM
use_from_path() {
  local tool=$1 minimum=$2 file
  rm -f "$TOOLS_DIR/bin/$tool"
  if file=$(type -P "$tool") && is_new_enough "$file" "$tool" "$minimum"; then
    return
  fi
  [[ $tool == alertmanager && -f $ALERTMANAGER_TEMPLATES/default.tmpl ]] &&
    file=$(type -P prometheus-alertmanager) &&
    is_new_enough "$file" "$tool" "$minimum" &&
    ln -s "$file" "$TOOLS_DIR/bin/$tool"
}

# use_installed NAME MINIMUM ORIGIN PACKAGE: installs the package unless an earlier run did.
use_installed() {
  local tool=$1 minimum=$2 origin=$3 package=$4
  local prefix=$TOOLS_DIR/$origin/${package/=/-} log=$TOOLS_DIR/install.log
  if [[ ! -f $prefix/.complete ]]; then
    echo "Installing $package into .tools/" >&2
    rm -rf "$prefix"
    if ! "install_from_$origin" "$package" "$prefix" >"$log" 2>&1 </dev/null; then
      tail -n 15 "$log" | sed 's/^/  /' >&2
      return 1
    fi
    touch "$prefix/.complete"
  fi
  is_new_enough "$prefix/bin/$tool" "$tool" "$minimum" && ln -sf "$prefix/bin/$tool" "$TOOLS_DIR/bin/$tool"
}

# install_from_conda PACKAGE PREFIX
install_from_conda() {
  local client
  for client in micromamba mamba conda; do
    if type -P "$client" >/dev/null; then
      CONDA_PKGS_DIRS=$TOOLS_DIR/conda/cache \
        "$client" create --yes --quiet --prefix "$2" --override-channels --channel conda-forge "$1"
      return
    fi
  done
  echo 'micromamba, mamba and conda are all missing'
  return 1
}

# private_apt ARGUMENT...: apt-get on package lists of our own. The system's may be empty or old, and only root may
# refresh them.
private_apt() {
  local apt=$TOOLS_DIR/debian/apt
  if ! type -P apt-get >/dev/null || ! type -P dpkg >/dev/null; then
    echo 'apt-get or dpkg is missing'
    return 1
  fi
  mkdir -p "$apt/lists/partial" "$apt/cache/archives/partial" || return
  cat >"$apt/apt.conf" <<EOF
Dir::State::Lists "$apt/lists";
Dir::Cache "$apt/cache";
Debug::NoLocking "true";
Acquire::Retries "3";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
EOF
  # One broken source of the system's fails the update, and need not fail the download.
  apt-get -c "$apt/apt.conf" update || true
  apt-get -c "$apt/apt.conf" "$@"
}

# install_from_debian PACKAGE PREFIX
install_from_debian() {
  local package=$1 prefix=$2
  mkdir -p "$prefix" || return
  (cd "$prefix" && private_apt download "$package" && dpkg -x ./*.deb . && rm ./*.deb) || return
  ln -s usr/bin "$prefix/bin" || return
  if [[ $package == prometheus-alertmanager ]]; then
    relocate_alertmanager "$prefix"
  fi
}

# install_from_debian_with_libraries PACKAGE PREFIX: unpacks the dependencies that this system lacks too, and starts
# the program through a launcher that finds them.
install_from_debian_with_libraries() {
  local package=$1 prefix=$2 name=${1/bubblewrap/bwrap} program deb
  mkdir -p "$prefix/bin" "$prefix/debs/partial" || return
  private_apt install --yes --reinstall --download-only --no-install-recommends \
    -o "Dir::Cache::archives=$prefix/debs" "$package" || return
  for deb in "$prefix"/debs/*.deb; do
    dpkg -x "$deb" "$prefix" || return
  done
  rm -r "$prefix/debs"
  program=usr/bin/$name
  # Debian's own launcher of Chromium has absolute paths. Fonts may be the system's or unpacked here.
  if [[ $name == chromium ]]; then
    program=usr/lib/chromium/chromium
    echo '<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>' \
      '<dir prefix="relative">usr/share/fonts</dir><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>' >"$prefix/fonts.conf"
  fi
  cat >"$prefix/bin/$name" <<EOF
#!/bin/sh
root=\$(dirname "\$(readlink -f "\$0")")/..
for folder in "\$root"/lib/*-linux-* "\$root"/usr/lib/*-linux-* "\$root"/usr/lib/*-linux-*/pulseaudio; do
  [ ! -d "\$folder" ] || export LD_LIBRARY_PATH="\$folder\${LD_LIBRARY_PATH:+:\$LD_LIBRARY_PATH}"
done
[ ! -f "\$root/fonts.conf" ] || export FONTCONFIG_FILE="\$root/fonts.conf"
exec "\$root/$program" "\$@"
EOF
  chmod +x "$prefix/bin/$name"
}

# Rewrites the templates' path in the unpacked program to a relative one of the same length, and adds a launcher
# that starts it where that path holds. Paths given to it must therefore be absolute.
relocate_alertmanager() {
  local prefix=$1
  FOLDER=$ALERTMANAGER_TEMPLATES perl -0777 -pi -e 's{\Q$ENV{FOLDER}\E(?!/)}{substr($&, 1) . "/"}ge' \
    "$prefix/bin/prometheus-alertmanager" || return
  cat >"$prefix/bin/alertmanager" <<'EOF'
#!/bin/sh
cd "$(dirname "$(readlink -f "$0")")/../.." && exec usr/bin/prometheus-alertmanager "$@"
EOF
  chmod +x "$prefix/bin/alertmanager"
}
