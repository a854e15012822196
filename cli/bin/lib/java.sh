# shellcheck shell=bash
# Finds a Java 21 or newer. Versions are read from each installation's release file, so that no JVM has to start.

# Sets java_version to the major version of the installation in $1, or to 0 if it has no program named $2.
read_java_version() {
  local line
  java_version=0
  [ -x "$1/bin/$2" ] && [ -r "$1/release" ] || return 0
  while IFS= read -r line || [ -n "$line" ]; do
    case $line in JAVA_VERSION=\"[1-9]*)
      line=${line#*\"}
      java_version=${line%%[!0-9]*}
      break
      ;;
    esac
  done <"$1/release"
}

# Sets java_home and java_version. $1 is the program that is needed: java to run, javac to build.
# JAVA_HOME wins if it is new enough, then the newest in the usual places, then the one on the PATH.
find_java() {
  local candidate best=20
  java_home=${JAVA_HOME:-}
  read_java_version "$java_home" "$1"
  [ -n "$java_home" ] && [ "$java_version" -gt "$best" ] && return 0

  java_home=
  for candidate in /usr/lib/jvm/* /usr/lib64/jvm/* /opt/java/* /opt/jdk* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    read_java_version "$candidate" "$1"
    if [ "$java_version" -gt "$best" ]; then
      best=$java_version
      java_home=$candidate
    fi
  done
  java_version=$best
  [ -n "$java_home" ] && return 0

  # The one on the PATH may be a version manager's shim, which only it can see through.
  command -v java >/dev/null 2>&1 || return 1
  java_home=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p')
  read_java_version "$java_home" "$1"
  [ "$java_version" -gt "$best" ]
}
