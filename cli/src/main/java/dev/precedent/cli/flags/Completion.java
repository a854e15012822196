package dev.precedent.cli.flags;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.ShellQuoting;
import java.util.Map;

/** Scripts that complete commands and flags. They start no process, so a key press costs nothing. */
public final class Completion {
    private Completion() {}

    /** Takes each command's flags, by its name. After a flag that takes a value, and for operands, file names are offered. */
    public static String bash(Map<String, Flags> commands) {
        StringBuilder cases = new StringBuilder();
        commands.forEach((name, flags) ->
                cases.append("      %s) choices='%s'; break ;;\n".formatted(name, String.join(" ", flags.names()))));
        return """
                _precedent() {
                  local word choices='' typed=${COMP_WORDS[COMP_CWORD]}
                  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
                    case $word in
                %s    esac
                  done
                  case ${COMP_WORDS[COMP_CWORD-1]} in --home | --store | --config) return ;; esac
                  if [ -z "$choices" ]; then
                    choices='%s --help --version'
                  elif [ "${typed:0:1}" != - ]; then
                    return
                  fi
                  COMPREPLY=($(compgen -W "$choices" -- "$typed"))
                }
                complete -o default -F _precedent precedent
                """.formatted(cases, String.join(" ", commands.keySet()));
    }

    public static String zsh(Map<String, Flags> commands) {
        StringBuilder cases = new StringBuilder();
        commands.forEach(
                (name, flags) -> cases.append("      %s) choices=(%s); break ;;\n".formatted(name, described(flags))));
        return """
                #compdef precedent
                _precedent() {
                  local word
                  local -a choices
                  for word in ${words[2,CURRENT-1]}; do
                    case $word in
                %s    esac
                  done
                  if (( ${#choices} )) && [[ $PREFIX == -* ]]; then
                    _describe flag choices
                  elif (( ${#choices} )) || [[ ${words[CURRENT-1]} == --(home|store|config) ]]; then
                    _files
                  else
                    compadd %s
                  fi
                }
                if [[ ${funcstack[1]} == _precedent ]]; then _precedent "$@"; else compdef _precedent precedent; fi
                """.formatted(cases, String.join(" ", commands.keySet()));
    }

    private static String described(Flags flags) {
        return flags.all.stream()
                .flatMap(flag -> flag.names.stream().map(name -> ShellQuoting.quoted(name + ":" + flag.description)))
                .collect(joining(" "));
    }
}
