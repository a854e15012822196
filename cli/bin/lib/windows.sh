# shellcheck shell=bash disable=SC2154 # bin comes from the launcher.
# Hands over from Git Bash to precedent.cmd. In a variable the arguments stay text, whatever cmd.exe would make of them.

run_batch_launcher() {
  local word line='' before='' plain='^[^[:space:]"]+$'
  for word; do
    # Git Bash translates paths in arguments, but not within a variable.
    case $before in --home | --store | --config | --repo | --cwd | --out | sync | backup | restore)
      case $word in /*) word=$(cygpath -w "$word") ;; esac ;;
    esac
    before=$word
    # By the rules of Microsoft's C runtime. The dot keeps a final newline.
    [[ $word =~ $plain ]] || word=$(printf '%s.' "$word" | sed -E 's/(\\*)"/\1\1\\"/g; $s/(\\*)\.$/\1\1"/; 1s/^/"/')
    line="$line${line:+ }$word"
  done
  MSYS2_ENV_CONV_EXCL=PRECEDENT_ARGUMENTS PRECEDENT_ARGUMENTS=$line exec "$bin/precedent.cmd"
}
