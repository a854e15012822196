# shellcheck shell=bash disable=SC2154,SC2034 # The variables are shared with the launcher.
# Runs a hook so that it cannot harm its agent: one line or nothing, status 0, and an end within the deadline.

# Returns only for a person at a terminal, or a request for help.
run_hook() {
  local answer worker silence=''
  case " $* " in *' --help '* | *' -h '*) return 0 ;; *' gemini '* | *' copilot '*) silence='{}' ;; esac
  [ -t 0 ] && return 0
  trap '' PIPE
  exec 6<&0
  exec 7< <(answer_hook "$@" <&6 6<&- 2>/dev/null)
  worker=$!
  # After its answer the worker may go on to start a server.
  IFS= read -r -t 4 answer <&7 || { answer='' && kill "$worker" 2>/dev/null; }
  case $answer in '{'*) ;; *) answer=$silence ;; esac
  [ -z "$answer" ] || printf '%s\n' "$answer" 2>/dev/null
  exit 0
}

# Never builds, and never records a class cache.
answer_hook() {
  exec 2>/dev/null
  input=$(cat)
  # shellcheck source=cli/bin/lib/client.sh
  . "$bin/lib/client.sh"
  ask_server "$@"
  [ -f "$app/precedent.jar" ] || exit
  # shellcheck source=cli/bin/lib/java.sh
  . "$bin/lib/java.sh"
  work=hook
  exec < <(printf %s "$input")
  start_jvm "$@"
}
