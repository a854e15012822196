package dev.precedent.core.text.redact;

import java.util.List;

/** Finds passwords by position: below or beside their name, as a program's operand, or piped into one. */
final class PositionalPasswords {
    /** Requires a digit, since prose and code have ordinary words in the same positions. */
    private static final String VALUE =
            "((?=[^\\s\"'`]{0,64}\\d)(?=[^\\s\"'`]{0,64}[A-Za-z])[^\\s\"'`$<{(\\[][^\\s\"'`|,;()]{5,255}+)";

    private static final String QUOTED = "[\"']([^\\s\"']{4,256}+)[\"']";

    /** Skips to the next line's text, past any line number that a tool added. */
    private static final String NEXT_LINE = "[ \\r]*+\\n *+(?:\\d{1,6}+[→\\t|:-] *+)?+";

    private static final String NAME = "(?i:password|passwd|passphrase|secret|token)";
    private static final String NAMES = "password passwd passphrase secret token";
    private static final String LINE_END = "(?=[\"']?[ ,\\r]*+(?:\\n|\\z))";

    static final List<Rule> RULES = List.of(
            rule(NAMES, 0, NAME + "s?[\"']?:(?: [|>][+-]?)?" + NEXT_LINE + "(?:- )?[\"']?" + VALUE + LINE_END),
            rule(NAMES, 0, NAME + ": [!&]\\S{1,32}+ [\"']?([^\\s\"']{3,256}+)"),
            rule(NAMES, 0, NAME + "[\"']?" + NEXT_LINE + "value: [\"']?([^\\s\"']{4,256}+)"),
            rule("value:", 0, "value: [\"']?([^\\s\"']{4,256}+)[\"']?" + NEXT_LINE + "name: \\w{0,64}" + NAME),
            rule(
                    NAMES,
                    0,
                    NAME + "\"(?: ?: ?\\{|, ?(?:\"\\w{1,16}+\": ?\"[^\"]{0,32}+\", ?){0,3}?)\"\\w{0,16}[Vv]alue\": ?"
                            + QUOTED),
            rule(NAMES, 0, NAME + "[\"'] value=" + QUOTED),
            rule("password passwd", 0, "(?i:password|passwd)[\"'], ?[\"']" + VALUE + "[\"']"),
            rule("password", 0, "(?i:password)(?::\\*\\*|\\*\\*:| \\|) [`*]{0,2}+" + VALUE),
            rule(
                    NAMES + " key",
                    4,
                    "(?:" + NAME
                            + "|(?i:api[ _-]?key))(?::\\*\\*|(?:\\*\\*|`) ?[:=]) `((?=[^\\s`]{0,64}\\d)[^\\s`]{8,256}+)`"),
            rule("password", 5, "(?i:with password|password (?:for|of) (?:\\S++ ){1,5}?is) [\"'`]?" + VALUE),
            rule(
                    "echo printf",
                    0,
                    "(?i:echo|printf) (?:-n |'%s' )?[\"']?([^\\s\"']{4,256}+)[\"']? ?\\| ?(?:sudo -S|chpasswd|[^\\n|]{0,200}?--pass(?:word|phrase)-(?:stdin|fd))"),
            rule("mysqladmin", 0, "(?i:mysqladmin) [^\\n]{0,200}?\\bpassword [\"']?([^\\s\"']{3,256}+)"),
            // In mixed case these are the products' names in prose.
            rule(
                    "mysql mariadb",
                    0,
                    "(?:mysql|mariadb|MYSQL|MARIADB)(?:[^\\n]|(?<=\\\\)\\n){0,200}?[ \"']-p[\"']?([^\\s\"']{3,256}+)"),
            rule("ssh-keygen", 0, "(?i:ssh-keygen) [^\\n]{0,200}?-[NP] " + QUOTED),
            rule("secret", 3, "(?i:gh) secret set \\S++ (?:-b|--body) [\"']?([^\\s\"']{4,256}+)"),
            rule("configure", 0, "configure set \\S{0,64}(?:secret|token)\\w*+ [\"']?([^\\s\"']{4,256}+)"),
            rule("sqlplus", 0, "(?i:sqlplus) (?:-\\w++ )?\\w{1,64}+/([^\\s@]{3,256}+)"),
            rule("securestring", 10, "(?i:ConvertTo-SecureString) (?:-String )?" + QUOTED),
            rule(
                    "requirepass masterauth redis-cli",
                    0,
                    "(?:requirepass|masterauth|(?i:redis-cli) [^\\n]{0,100}?(?i:auth)) [\"']?" + VALUE),
            rule("add_user change_password", 0, "(?:add_user|change_password) \\S++ [\"']?" + VALUE),
            rule("user", 4, "(?i:net user) \\S++ [\"']?" + VALUE),
            rule("@tcp(", 80, "(?<=\\w):([^\\s:@\"']{3,64}+)@tcp\\("));

    private PositionalPasswords() {}

    private static Rule rule(String keywords, int lead, String expression) {
        return new PatternRule("password", keywords, lead, expression);
    }
}
