# shellcheck shell=bash
# The two images that would come from a registry, made from Debian's packages.

# Every pod needs a sandbox image; this one doubles as a shell for tests.
busybox_image() { # ARCHIVE
  local work=$STATE/busybox applet
  mkdir -p "$work"/root/{bin,tmp}
  chmod 755 "$work"/root{,/bin}
  chmod 1777 "$work/root/tmp"
  install -m 755 /bin/busybox "$work/root/bin/"
  for applet in $(/bin/busybox --list); do
    [[ $applet == busybox ]] || ln -s busybox "$work/root/bin/$applet"
  done
  tar -C "$work/root" -cf "$work/layer.tar" .
  pack_image "$work" roundhouse/busybox:1 '{"Env": ["PATH=/bin"], "Cmd": ["sleep", "2147483647"]}' "$1"
  rm -r "$work"
}

# The machine's own release where it is Debian, since its JDK may be linked against that release's libraries.
debian_release() {
  if grep -qx ID=debian /etc/os-release; then sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; else echo bookworm; fi
}

# Stands in for eclipse-temurin, with Java at the same path.
java_image() { # JDK ARCHIVE
  local jdk=$1 work=$2.work modules
  need_packages mmdebstrap jq
  say "Making a base image of Debian and $jdk (once)"
  rm -rf "$work"
  mkdir -p "$work/opt/java"
  # shellcheck disable=SC2016 # mmdebstrap gives its hooks the root as $1
  mmdebstrap --quiet --variant=essential --include=libstdc++6,zlib1g,procps \
    --dpkgopt='path-exclude=/usr/share/'{doc,info,locale,man}'/*' \
    --customize-hook='echo "java:x:1000:1000::/tmp:/bin/bash" >>"$1/etc/passwd"; echo "java:x:1000:" >>"$1/etc/group"' \
    "$(debian_release)" "$work/layer.tar" >&2
  # A JDK that has no jmods folder can't link the linker itself.
  modules=$("$jdk/bin/java" --list-modules | sed 's/@.*//' | grep -vxE 'jdk\.(jlink|jpackage)' | paste -sd,)
  "$jdk/bin/jlink" --add-modules "$modules" --no-header-files --no-man-pages --generate-cds-archive \
    --output "$work/opt/java/openjdk" >&2
  # Temurin also ships the archive for compact headers, which jlink leaves out.
  "$work/opt/java/openjdk/bin/java" -XX:+UseCompactObjectHeaders -Xshare:dump >/dev/null
  tar -C "$work" --owner=0 --group=0 --mode=a+rX -rf "$work/layer.tar" ./opt/java
  pack_image "$work" roundhouse/java:25 \
    '{"Env": ["PATH=/opt/java/openjdk/bin:/usr/local/bin:/usr/bin:/bin", "JAVA_HOME=/opt/java/openjdk", "LANG=C.UTF-8"]}' "$2"
  rm -rf "$work"
}
