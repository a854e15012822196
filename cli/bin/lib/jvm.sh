# shellcheck shell=bash disable=SC2154 # bin, app, work, terminals and the Java come from the launcher.
# Starts the JVM, with the options that suit the work and a cache of loaded classes.

run_jvm() {
  local build caches cache options locale=${LC_ALL:-}
  { read -r build <"$app/build"; } 2>/dev/null
  # Java decodes arguments and file names by the locale, and a missing or plain one would garble all but ASCII.
  case $OSTYPE in darwin*) ;; *) export LC_ALL=C.UTF-8 ;; esac

  options=(
    -Xlog:disable # By default the JVM warns on stdout, in the middle of the results.
    -XX:+IgnoreUnrecognizedVMOptions
    --enable-native-access=ALL-UNNAMED
    -XX:-UsePerfData
    -XX:+UseSerialGC -XX:MaxRAMPercentage=50 # The heap grows far only for very long lines.
    -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 # Moving the class cache would copy all its pages.
    -Djdk.reflect.useNativeAccessorOnly=true # A constructor that is called once is not worth generating code for.
    "-Dprecedent.terminals=$terminals"
  )
  [ -n "${TMPDIR:-}" ] && options+=("-Djava.io.tmpdir=$TMPDIR")

  # The cache saves most of the start-up. It belongs to one build in one place, and to one Java.
  caches=$app/cache
  cache=$build/${java_home//\//_}/${app//\//_}
  if [ ! -w "$app" ] && [ ! -f "$caches/$cache/classes" ]; then
    caches=${XDG_CACHE_HOME:-${HOME:-}/.cache}/precedent/class-caches
  fi
  cache=$caches/$cache
  # Recording takes longer than some agents wait for a hook, or for an MCP server's first answer.
  if [ ! "$cache/classes" -nt "$java_home/release" ] && [ "$work" != mcp ] && [ "$work" != hook ]; then
    make_cache
  fi
  if [ -s "$cache/classes" ] && [ "$cache/classes" -nt "$java_home/release" ]; then
    options+=("-Dprecedent.cache=$cache")
    if [ "$work" = mcp ]; then
      : # It leaves the searching to the server, and would hold 50 MB of classes that it does not use.
    elif [ "$java_version" -ge 25 ]; then
      options+=("-XX:AOTCache=$cache/classes")
    else
      options+=("-XX:SharedArchiveFile=$cache/classes")
    fi
  fi

  options+=("-Dprecedent.build=$build" "-Dprecedent.launcher=$bin/precedent" "-Dprecedent.locale=$locale")
  case $work in
    # It is over before the optimising compiler could pay for itself.
    brief | hook | mcp) options+=(-XX:TieredStopAtLevel=1) ;;
    # As it comes, that compiler takes a third of a first sync's processor time. This leaves it the hottest code alone.
    *) options+=(
      -XX:InlineSmallCode=1000 -XX:FreqInlineSize=120 -XX:MaxInlineLevel=9
      -XX:Tier4InvocationThreshold=30000 -XX:Tier4MinInvocationThreshold=4000 -XX:Tier4CompileThreshold=100000
      -XX:Tier4BackEdgeThreshold=300000
      -XX:-AOTReplayTraining # It compiles at once all that the recorded run used, which a short sync has to wait for.
    ) ;;
  esac
  case $work in
    # These stay, so they start small and give back what they no longer need.
    mcp) options+=(-Xms4m -XX:TrimNativeHeapInterval=10000) ;;
    watch) options+=(
      -Xms48m -XX:NewSize=32m -XX:NewRatio=1 -XX:-ShrinkHeapInSteps -XX:MinHeapFreeRatio=25 -XX:MaxHeapFreeRatio=30
      -XX:MarkSweepDeadRatio=0 -XX:TrimNativeHeapInterval=10000
    ) ;;
    long) options+=(-Xms192m -Xmn96m -XX:+UseTransparentHugePages -XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=30) ;;
    # Only what is used is touched, and few queries need a collection.
    *) options+=(-Xms192m -Xmn160m) ;;
  esac

  # glibc would keep freed memory in an arena for each thread.
  case $work in watch | mcp) export MALLOC_ARENA_MAX=2 ;; esac

  # shellcheck disable=SC2206 # The user's options are several words.
  options+=(${PRECEDENT_JAVA_OPTS:-} -cp "$app/precedent.jar" dev.precedent.cli.Main "$@")
  case "$1 $2" in "watch --background" | "wake --detach") ;; *) exec "$java_home/bin/java" "${options[@]}" ;; esac

  # A background process must outlive its starter's terminal and process group. macOS has no setsid.
  if command -v setsid >/dev/null 2>&1; then
    setsid "$java_home/bin/java" "${options[@]}" </dev/null &
  else
    set -m
    nohup "$java_home/bin/java" "${options[@]}" </dev/null &
  fi
}

# Records a run of the common commands. If that fails, an empty file keeps it from being tried on every start.
make_cache() {
  local draft old record=-XX:ArchiveClassesAtExit
  mkdir -p "$cache" 2>/dev/null && draft=$(mktemp -d "$cache/training.XXXXXX" 2>/dev/null) || return 0
  [ -t 2 ] && printf 'precedent: preparing a faster start, which takes some seconds once\n' >&2
  [ "$java_version" -ge 25 ] && record=-XX:AOTCacheOutput
  if "$java_home/bin/java" "${options[@]}" -Xms192m -Xmn96m "$record=$draft/classes" -cp "$app/precedent.jar" dev.precedent.cli.ClassCacheTrainer \
    "$draft" </dev/null >"$cache/training.log" 2>&1 && [ -f "$draft/classes" ]; then
    mv -f "$draft/zstd" "$draft/sqlite" "$cache" 2>/dev/null
  else
    : >"$draft/classes"
  fi
  mv -f "$draft/classes" "$cache"
  rm -rf "$draft"
  for old in "$caches"/*; do
    [ -z "$build" ] || [ "$old" = "$caches/$build" ] || rm -rf "$old"
  done
  { printf '%s\n' "$java_home" >"$app/java"; } 2>/dev/null
}
