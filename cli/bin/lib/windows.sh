# shellcheck shell=bash disable=SC2154 # bin and command come from the launcher.
# Hands over from Git Bash to precedent.cmd. In a variable the arguments stay text, whatever cmd.exe would make of them.

run_batch_launcher() {
  local word line='' before=none plain='^[^[:space:]"]+$'
  local path_commands='sync backup restore blame audit'
  local flags='--home --store --config --project --edited --repo --cwd --out --file --system-prompt-file'
  for word; do
    [ "$word" = -- ] && flags=
    # Git Bash translates paths in arguments, but not within a variable.
    if [[ $word = /* ]] && [[ " $flags " = *" $before "* || " $path_commands " = *" $command "* ]]; then
      word=$(cygpath -w "$word")
    elif [[ $word = --*=/* && " $flags " = *" ${word%%=*} "* ]]; then
      word=${word%%=*}=$(cygpath -w "${word#*=}")
    fi
    before=$word
    # By the rules of Microsoft's C runtime. The dot keeps a final newline.
    [[ $word =~ $plain ]] || word=$(printf '%s.' "$word" | sed -E 's/(\\*)"/\1\1\\"/g; $s/(\\*)\.$/\1\1"/; 1s/^/"/')
    line="$line${line:+ }$word"
  done
  case $command in hook | mcp) export PRECEDENT_WORK=agent ;; esac
  MSYS2_ENV_CONV_EXCL=PRECEDENT_ARGUMENTS PRECEDENT_ARGUMENTS=$line exec "$bin/precedent.cmd"
}
