package dev.precedent.core.text;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the start of a prompt or reply into a line for a list. Redact the text first, since this drops context. */
public final class Headlines {
    /** Tags, template markers, rules and fences that wrap a request. */
    private static final Pattern WRAPPER = Pattern.compile(
            "(?m)\\A(?:\\s*<[a-zA-Z][\\w-]*(?: [^<>\\n]{0,200})?>)++|</[a-zA-Z][\\w-]*>|^<[a-zA-Z][\\w-]*>$|\\[\\[ ## \\w+ ## ]]|\\[(?:Image|Pasted text) #\\d+[^]\\n]{0,40}]|^(?:```\\w*|-{3,}|={3,})$");

    private static final Pattern EMPTY_HEADING = Pattern.compile(
            "(?im)\\A\\s*(?:#{1,6} *(?:task|goal|request|user request|prompt|context|objective|instructions|summary):?|implement the following plan:) *$");
    private static final Pattern TOP_HEADING = Pattern.compile("\\s*# +(.{20,})");
    private static final Pattern MARKDOWN =
            Pattern.compile("(?m)^ *#{1,6} +|(?<![\\w*/])\\*\\*(?=[\\p{L}\\p{N}`])|(?<=[^\\s*/])\\*\\*(?![\\w*/])");
    private static final Pattern MARKDOWN_LINK = Pattern.compile("\\[([^]\\n]{1,200})]\\([^)\\s]{1,500}\\)");
    private static final Pattern LINK =
            Pattern.compile("https?://(?:[^/\\s@]*@)?(?:www\\.)?([\\w.:-]*\\w)((?:[/?#][!#-&*-;=?-~]*[\\w/=\\]])?)/?");
    private static final Pattern NUMBERED = Pattern.compile(
            "/([\\w.-]+)(?:/-)?/(issues|pull|pulls|pull-requests|merge_requests|discussions|actions/runs|commit)/([0-9a-f]+)\\b");
    private static final Pattern TICKET = Pattern.compile("/(?:browse|issue)/([A-Z][A-Z0-9]+-\\d+)");
    private static final Pattern SLASH_COMMAND =
            Pattern.compile("/[\\w:-]+|/(?:model|effort|mode|theme|resume|permissions) \\S+");

    private static final int MAX_EMPTY_PROMPT = 300;

    private Headlines() {}

    /** The text on one line, without wrappers and Markdown, and with short names for links. */
    public static String of(String text) {
        String plain =
                EMPTY_HEADING.matcher(WRAPPER.matcher(text).replaceAll(" ")).replaceFirst("");
        Matcher heading = TOP_HEADING.matcher(plain);
        plain = heading.lookingAt() ? heading.group(1) : plain;
        plain = MARKDOWN_LINK.matcher(MARKDOWN.matcher(plain).replaceAll("")).replaceAll("$1");
        plain = LINK.matcher(plain)
                .replaceAll(link -> Matcher.quoteReplacement(shortLink(link.group(1), link.group(2))));
        return (plain.isBlank() ? text : plain).strip().replaceAll("\\s+", " ");
    }

    /** Whether a prompt would make a poor title: a greeting, a bare approval, or a slash command with no task. */
    public static boolean saysNothing(String prompt) {
        return prompt.length() <= MAX_EMPTY_PROMPT
                && (Acknowledgements.isBare(prompt)
                        || SLASH_COMMAND.matcher(prompt).matches()
                        || WRAPPER.matcher(prompt).replaceAll("").isBlank());
    }

    private static String shortLink(String host, String path) {
        Matcher numbered = NUMBERED.matcher(path);
        if (numbered.find()) {
            String id = numbered.group(3);
            return numbered.group(1)
                    + switch (numbered.group(2)) {
                        case "commit" -> "@" + id.substring(0, Math.min(7, id.length()));
                        case "actions/runs" -> " run " + id;
                        case "merge_requests" -> "!" + id;
                        default -> "#" + id;
                    };
        }
        Matcher ticket = TICKET.matcher(path);
        if (ticket.find()) {
            return ticket.group(1);
        }
        List<String> names = Stream.of(path.split("[?#]", -1)[0].split("/", -1))
                .filter(name -> !name.isEmpty())
                .toList();
        if (host.equals("github.com") && names.size() >= 2) {
            return names.size() == 2 ? String.join("/", names) : names.get(1) + "/…/" + names.getLast();
        }
        return host + (names.isEmpty() ? "" : (names.size() > 1 ? "/…/" : "/") + names.getLast());
    }
}
