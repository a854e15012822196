# shellcheck shell=bash disable=SC2154 # app, here, input and terminals come from the launcher.
# Sends a command to the store's server. docs/server.md has the protocol.

# Prints the server's answer and exits with its status. Returns, having printed nothing, if there is no answer.
ask_server() {
  local store build server_build port client_token server_token variables relay line status errors results timeout=0.6 LC_ALL=C
  find_store "$@"
  [ -f "$store/server.address" ] && [ -O "$store/server.address" ] || return 0
  { read -r build <"$app/build" && read -r server_build port client_token server_token variables <"$store/server.address"; } 2>/dev/null || return 0
  [ "$server_build" = "$build" ] || return 0
  [ "${BASH_VERSINFO[0]}" -lt 4 ] && timeout=1

  # A connection can hang, and only a read can be timed. So another process makes it, and this one reads from that.
  { exec 4< <(send "$@" 2>/dev/null); } 2>/dev/null || return 0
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

# The store that the arguments mean. A wrong guess costs only time: a server declines what is meant for another.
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

# Sends the command once the server has shown its token, and passes on the body of the response.
send() {
  local name field proved='' length environment=() fields
  # Bash writes a request in pieces, each of which would wait 40 ms on a connection that has carried a response.
  # So there are two. The second is made before the first is answered, and therefore to the same process.
  exec 3<>"/dev/tcp/127.0.0.1/$port" 5<>"/dev/tcp/127.0.0.1/$port" || exit
  printf 'GET /hello HTTP/1.0\r\nAuthorization: Bearer %s\r\n\r\n' "$client_token" >&3
  for name in $variables; do
    [ -z "${!name+set}" ] || environment+=("$name=${!name}")
  done
  fields=("$here" "$terminals" "${#environment[@]}" "${environment[@]}" "$#" "$@")
  length=${#input}
  for field in "${fields[@]}"; do
    length=$((length + ${#field} + 1))
  done
  while [ -z "$proved" ] && IFS= read -r -n 256 line <&3; do
    [ -n "$server_token" ] && [ "${line#*: }" = "$server_token"$'\r' ] && proved=yes
  done
  [ -n "$proved" ] || exit
  printf 'POST /command HTTP/1.0\r\nAuthorization: Bearer %s\r\nContent-Length: %s\r\n\r\n' "$client_token" "$length" >&5
  printf '%s\0' "${fields[@]}" >&5
  printf %s "$input" >&5
  while IFS= read -r line <&5 && [ "$line" != $'\r' ]; do :; done
  exec cat <&5
}

# Sets status, errors and results, or fails. A busy server sends an empty line several times a second.
receive() {
  local error_size result_size started
  line=
  while [ -z "$line" ]; do
    started=$SECONDS
    IFS= read -r -t "$timeout" line <&4 && continue
    # The next query need not wait for it too. A server that recovers writes its address again.
    timed_out $? && rm -f "$store/server.address" 2>/dev/null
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

# Takes the status of a failed read. Bash 3 gives 1 both for a time-out and for the end of the input, which ends the relay.
timed_out() {
  [ "$1" -gt 128 ] || { [ "${BASH_VERSINFO[0]}" -lt 4 ] && [ "$SECONDS" -gt "$started" ] && kill -0 "$relay" 2>/dev/null; }
}
