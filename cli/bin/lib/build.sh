# shellcheck shell=bash disable=SC2154 # root, built and java_home come from the launcher.
# Builds the checkout for the launcher. All output goes to stderr, since stdout is for results.

build() {
  if ! mkdir -p "$built" 2>/dev/null || [ ! -w "$built" ]; then
    # In a read-only sandbox, a build that is out of date is better than no answer.
    [ -f "$built/precedent.jar" ] && return 0
    fail "the first run builds Precedent, and cannot write to $built. Run it once with write access."
  fi
  find_java javac || fail "a JDK 21 or newer is needed to build Precedent. Install one (such as Temurin, or openjdk-21-jdk), or set JAVA_HOME to it."
  command -v mvn >/dev/null 2>&1 || fail "Maven is needed to build Precedent. Install it (apt install maven, or brew install maven)."
  lock_build
  trap 'rm -f "$built/lock"' EXIT
  is_current || run_maven
  rm -f "$built/lock"
  trap - EXIT
}

# Several agents may start at once. The lock is a link to its holder's process id, so a dead holder is seen through.
lock_build() {
  local holder
  until ln -s "$$" "$built/lock" 2>/dev/null; do
    holder=$(readlink "$built/lock")
    if [ -n "$holder" ] && ! kill -0 "$holder" 2>/dev/null; then
      rm -f "$built/lock"
    fi
    sleep 0.2
  done
}

run_maven() {
  printf 'precedent: building, which takes a minute the first time\n' >&2
  # A source that changes during the build must count as newer than it.
  : >"$built/starting"
  if ! JAVA_HOME=$java_home mvn -B -q -f "$root/pom.xml" -Dlauncher package </dev/null >"$built/build.log" 2>&1; then
    cat "$built/build.log" >&2
    fail "the build failed; its output is above."
  fi
  # Renamed into place, so that a running watcher keeps the file that it has open.
  mv -f "$built/../precedent.jar" "$built/precedent.jar"
  mv -f "$built/starting" "$built/started"
}

# Records a run of the common commands. If that fails, an empty file keeps it from being tried on every start.
make_cache() {
  local work record=-XX:ArchiveClassesAtExit
  [ -w "$built" ] && work=$(mktemp -d "$built/training.XXXXXX") || return 0
  [ "$java_version" -ge 25 ] && record=-XX:AOTCacheOutput
  "$java_home/bin/java" "${options[@]}" "$record=$work/cache" -cp "$built/precedent.jar" dev.precedent.cli.Training \
    "$root/fixtures/demo" "$work" </dev/null >"$built/training.log" 2>&1 && [ -f "$work/cache" ] || : >"$work/cache"
  mv -f "$work/cache" "$cache"
  rm -rf "$work"
}
