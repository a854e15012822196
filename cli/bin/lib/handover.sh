# shellcheck shell=bash disable=SC2154 # app, here and terminals come from the launcher.
# Hands a query to a running watcher. docs/architecture.md has the protocol.

# Prints the watcher's answer and exits with its status. Returns, having printed nothing, if there is none to be had.
hand_over() {
  local store build theirs port knock reply relay line status errors results patience=0.6 LC_ALL=C
  find_store "$@"
  [ -f "$store/watch.address" ] && [ -O "$store/watch.address" ] || return 0
  { read -r build <"$app/build" && read -r theirs port knock reply <"$store/watch.address"; } 2>/dev/null || return 0
  [ "$theirs" = "$build" ] || return 0
  [ "${BASH_VERSINFO[0]}" -lt 4 ] && patience=1

  # A connection can hang, and only a read can be timed. So another process makes it, and this one reads from that.
  { exec 4< <(converse "$@" 2>/dev/null); } 2>/dev/null || return 0
  relay=$!
  if seems_current && receive; then
    [ -z "$errors" ] || printf %s "$errors" >&2
    # A reader that has gone is no error.
    trap '' PIPE
    printf %s "$results" 2>/dev/null || [ -p /dev/stdout ] || [ -S /dev/stdout ] || fail "Cannot write the output."
    exit "$status"
  fi
  kill "$relay" 2>/dev/null
  exec 4<&-
}

# The store that the arguments mean. A wrong guess costs only time: a watcher declines what is meant for another.
find_store() {
  local argument before='' home='' name data=${XDG_DATA_HOME:-${HOME:-}/.local/share}
  store=${PRECEDENT_STORE:-}
  for argument; do
    case $before in --store) store=$argument ;; --home) home=$argument ;; esac
    case $argument in --) break ;; --store=*) store=${argument#*=} ;; --home=*) home=${argument#*=} ;; esac
    before=$argument
  done
  [ -n "$store" ] && return 0
  [ -z "$home" ] && store=$data/precedent/default && return 0
  case $home in /*) home=$home/ ;; *) home=$here/$home/ ;; esac
  while [ -n "$home" ]; do
    name=${home%%/*}
    home=${home#*/}
    case $name in '' | .) ;; ..) store=${store%/*} ;; *) store=$store/$name ;; esac
  done
  store=$data/precedent/homes$store/@store
}

# Sends the command once the watcher has proved itself, and passes on what comes back.
converse() {
  local name environment=()
  exec 3<>"/dev/tcp/127.0.0.1/$port" || exit
  printf '%s\n' "$knock" >&3
  # All variables in capitals, since each agent has its own and bash can list them only by their start.
  for name in ${!A@} ${!B@} ${!C@} ${!D@} ${!E@} ${!F@} ${!G@} ${!H@} ${!I@} ${!J@} ${!K@} ${!L@} ${!M@} \
    ${!N@} ${!O@} ${!P@} ${!Q@} ${!R@} ${!S@} ${!T@} ${!U@} ${!V@} ${!W@} ${!X@} ${!Y@} ${!Z@}; do
    environment+=("$name=${!name}")
  done
  IFS= read -r -n 64 line <&3 && [ -n "$reply" ] && [ "$line" = "$reply" ] || exit
  printf '%s\0' "$here" "$terminals" "${#environment[@]}" "${environment[@]}" "$#" "$@" >&3
  exec cat <&3
}

# Sets status, errors and results, or fails. A watcher at work sends an empty line several times a second.
receive() {
  local error_size result_size
  line=
  while [ -z "$line" ]; do
    IFS= read -r -t "$patience" line <&4 && continue
    # The next query need not wait for it too. A watcher that recovers writes its address again.
    [ $? -gt 128 ] && rm -f "$store/watch.address" 2>/dev/null
    return 1
  done
  status=${line%% *}
  line=${line#* }
  error_size=${line% *}
  result_size=${line#* }
  if [ "${BASH_VERSINFO[0]}" -lt 5 ]; then
    # The text holds no NUL, so this reads to the end.
    IFS= read -r -d '' -t $((1 + result_size / 200000)) results <&4
  elif [ $((error_size + result_size)) -lt 16000 ]; then
    # So little came in one packet with the line before it, and a timed read costs two system calls a character.
    IFS= read -r -N $((error_size + result_size)) results <&4
  else
    IFS= read -r -N $((error_size + result_size)) -t $((1 + result_size / 5000000)) results <&4
  fi
  [ "${#results}" -eq $((error_size + result_size)) ] || return 1
  if [ "$error_size" -gt 0 ]; then
    errors=${results:0:error_size}
    results=${results:error_size}
  fi
}
