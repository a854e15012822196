# shellcheck shell=bash disable=SC2154 # root, app and java_home come from the launcher.
# Builds the checkout for the launcher. All output goes to stderr, since stdout is for results.

build() {
  if ! mkdir -p "$app" 2>/dev/null || [ ! -w "$app" ]; then
    # In a read-only sandbox, a build that is out of date is better than no answer.
    [ -f "$app/precedent.jar" ] && return 0
    fail "the first run builds Precedent, and cannot write to $app. Run it once with write access."
  fi
  find_java javac || fail "a JDK 21 or newer is needed to build Precedent. Install one (such as Temurin, or openjdk-21-jdk), or set JAVA_HOME to it."
  command -v mvn >/dev/null 2>&1 || fail "Maven is needed to build Precedent. Install it (apt install maven, or brew install maven)."
  lock_build
  trap 'rm -f "$app/lock"' EXIT
  is_current || run_maven
  rm -f "$app/lock"
  trap - EXIT
}

# Several agents may start at once. The lock is a link to its holder's process id, so a dead holder is seen through.
lock_build() {
  local holder
  until ln -s "$$" "$app/lock" 2>/dev/null; do
    holder=$(readlink "$app/lock")
    if [ -n "$holder" ] && ! kill -0 "$holder" 2>/dev/null; then
      rm -f "$app/lock"
    fi
    sleep 0.2
  done
}

run_maven() {
  printf 'precedent: building, which takes a minute the first time\n' >&2
  # The file names the build, so that a newer one sorts later. A source that changes during the build must count as newer than it.
  printf '%s-%s%s\n' "$(date -u +%Y%m%d%H%M%S)" "$$" "$RANDOM" >"$app/starting"
  if ! JAVA_HOME=$java_home mvn -B -q -f "$root/pom.xml" -Dlauncher package </dev/null >"$app/build.log" 2>&1; then
    cat "$app/build.log" >&2
    fail "the build failed; its output is above."
  fi
  # Renamed into place, so that a running server keeps the file that it has open.
  mv -f "$app/../precedent.jar" "$app/precedent.jar"
  mv -f "$app/starting" "$app/build"
}
