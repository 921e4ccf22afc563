#!/usr/bin/env bash
# Usage: unpack.sh TARBALL HOME PLUGIN...
# Lays out a Trino home with only the named plugins, unless HOME already is that.
set -euo pipefail

tarball=$1
home=$2
shift 2

# These go into HOME.optional, for the tests that ask for them, so that other nodes and the image do without.
optional_plugins=(hive iceberg spooling-filesystem tpcds)

contents="$(basename "$tarball") $* ${optional_plugins[*]}"
if [[ -d $home && -f $home.contents && $(<"$home.contents") == "$contents" ]]; then
    exit 0
fi

# A plugin's jars are hard links to those of other plugins, so tar can't extract it alone.
whole=$home.whole
rm -rf "$home" "$home.contents" "$home.optional" "$whole"
mkdir -p "$whole" "$home/plugin" "$home.optional"
tar -xzf "$tarball" -C "$whole" --strip-components=1 --no-same-owner
mv "$whole/bin" "$whole/lib" "$whole/secrets-plugin" "$home"
for plugin in "$@"; do
    mv "$whole/plugin/$plugin" "$home/plugin"
done
for plugin in "${optional_plugins[@]}"; do
    mv "$whole/plugin/$plugin" "$home.optional"
done
rm -rf "$whole"
echo "$contents" >"$home.contents"
