package dev.precedent.core.text.redact;

import java.util.ArrayList;
import java.util.List;

/** Defines each mode's built-in rules. Repetitions are bounded or possessive, to limit backtracking. */
final class Rules {
    /** Matches outside a word, or after an escape such as {@code \n}. */
    private static final String START = "(?:(?<![A-Za-z0-9])|(?<=\\\\[nrt]))";

    private static final List<Rule> CERTAIN = List.of(
            token(
                    "api-key",
                    "sk-",
                    "sk-(?:(?:ant|proj|svcacct|admin|or|live|test)-[\\w-]{12,}+|(?=[\\w-]{0,80}\\d)[A-Za-z0-9_]{20}[\\w-]*+|[A-Za-z]{32,}+)"),
            token(
                    "api-key",
                    "sk_live rk_live pk_live sk_test rk_test pk_test whsec_",
                    "(?:[srp]k_(?:live|test)|whsec)_[A-Za-z0-9]{12,}+"),
            token("github-token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", "(?:gh[pousr]|github_pat)_\\w{20,}+"),
            token("gitlab-token", "glpat- glrt- gldt- glptt-", "gl(?:pat|rt|dt|ptt)-[\\w.-]{16,}+"),
            token("aws-key", "akia asia", "A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])"),
            token("google-key", "aiza ya29. gocspx-", "(?:AIza|ya29\\.|GOCSPX-)[\\w-]{20,}+"),
            token("slack-token", "xox xapp-", "(?:xox[abeoprs]|xapp)-[A-Za-z0-9-]{10,}+"),
            token(
                    "api-key",
                    "npm_ hf_ gsk_ r8_ xai- pplx- dop_v1_ shpat_ shpss_ lin_api_ ntn_ sbp_ dapi",
                    "(?:npm_|hf_|gsk_|r8_|xai-|pplx-|dop_v1_|shp(?:at|ss)_|lin_api_|ntn_|sbp_|dapi(?=[0-9a-f]{32}))[A-Za-z0-9]{30,}+"),
            token(
                    "api-key",
                    "pypi- hvs. dckr_pat_ sntrys_ tskey- glsa_ age-secret-key- atatt",
                    "(?:pypi-AgE|hvs\\.|dckr_pat_|sntrys_|tskey-|glsa_|AGE-SECRET-KEY-|ATATT)[\\w=+/-]{20,}+"),
            token("api-key", "sg.", "SG\\.[\\w-]{16,}+\\.[\\w-]{16,}+"),
            new PatternRule("bot-token", ":aa", 10, START + "\\d{8,10}:AA[\\w-]{30,}+"),
            token("jwt", "eyj", "eyJ[\\w-]{8,}+\\.[\\w-]{2,}+\\.[\\w-]*+"),
            new PatternRule(
                    "webhook",
                    "hooks.slack.com /api/webhooks/",
                    "(?:hooks\\.slack\\.com/services|/api/webhooks)/([\\w/-]{20,}+)"),
            new PatternRule("password", "://", "://[^\\s:/@\"']{0,128}+:([^\\s/\"']{1,256})@[\\w\\[]"),
            new PatternRule(
                    "aws-key",
                    "secret_access_key secretaccesskey",
                    "(?i)secret_?access_?key\\W{1,6}+([A-Za-z0-9/+]{40}+)"));

    private static final List<Rule> PROBABLE = List.of(
            new Assignments(),
            new PatternRule(
                    "credential",
                    "authorization",
                    "(?i)authorization\\W{1,6}+(?:bearer|basic|token) ++([\\w.~+/=-]{8,}+)"),
            new PatternRule("credential", "bearer", "(?i)\\bbearer ++((?=[\\w.~+/=-]{0,64}\\d)[\\w.~+/=-]{16,}+)"),
            new PatternRule(
                    "password",
                    "--user curl",
                    "(?:--user[ =]|(?i:curl)[^\\n]{0,200}? -u ?)[\"']?[\\w.@-]{1,64}+:([^\\s\"']{3,}+)"),
            new PatternRule(
                    "password",
                    "--pass --token --secret --api-key",
                    "--(?:password|passwd|token|secret|api-key)(?:[\"'],)? ++(?:[\"']([^\"'\\n]{4,256}+)[\"']|((?=\\S{0,64}\\d)[^\\s\"'-]\\S{3,}+))"),
            new PatternRule(
                    "password", "password", "(?i)\\bpassword (?:is|was|to) [\"'`]?((?=\\S{0,64}\\d)[^\\s\"'`,]{6,}+)"),
            new PatternRule(
                    "password",
                    "<pass <secret <token <api",
                    "(?i)<(?:password|passphrase|secret|token|api-?key)>([^<\\s]{3,256}+)</"),
            new PatternRule(
                    "secret",
                    "password passwd secret token _key",
                    "(?i)(?:password|passwd|secret|token|_key)[\\\\\"',]{0,4}+(?:\\s|\\\\n){0,32}+[\\\\\"']{0,2}+value[\\\\\"']{0,2}+: ?[\\\\\"']{0,2}+([^\\s\\\\\"']{4,}+)"),
            new PatternRule(
                    "password",
                    "password secret token api_key apikey",
                    "(?i)(?:password|secret|token|api_?key): [\\w\\[\\]]{2,24}+ = [\"']([^\"'\\n]{3,256}+)"),
            new PatternRule(
                    "password",
                    "password identified",
                    5,
                    "(?:(?i:\\bidentified by|\\bwith password)|\\bPASSWORD) '([^'\\n]{3,256}+)'"),
            new PatternRule("secret", "env", "\\bENV \\w{0,64}(?:PASSWORD|SECRET|TOKEN|_KEY) ++\"?([^\\s\"=]{4,}+)"),
            new PatternRule("cookie", "cookie:", "(?i)\\bcookie: ?[\\w.-]{1,64}+=([^\\n\"'\\\\]{8,}+)"),
            new PatternRule(
                    "password",
                    "sshpass login",
                    7,
                    "(?i:sshpass|(?:docker|podman) login[^\\n]{0,200}?) -p ?[\"']?([^\\s\"']{3,}+)|\\blogin \\S{1,64}+ password (\\S{3,}+)"),
            new EncodedValues());

    private static final List<Rule> PERSONAL = List.of(
            new PatternRule(
                    "email",
                    "@",
                    64,
                    "(?<![\\w.+-])(?!git@)[\\w.+-]{1,64}+@(?:[A-Za-z0-9-]{1,63}+\\.){1,8}[A-Za-z]{2,24}+"),
            new PatternRule(
                    "home",
                    "home users",
                    4,
                    "(?i:\\b[a-z]:[\\\\/]{1,2}Users[\\\\/]{1,2})[^\\s\\\\/\"':*?<>|]++|(?:(?<![\\w.])|(?<=/[a-z]))/(?:home|Users)/[\\p{L}\\p{N}_.@-]++"),
            // Agents name a project's folder after its path, with dashes for slashes.
            new PatternRule("home", "-home- -users-", "(?<![A-Za-z0-9])-(?:home|Users)-([A-Za-z0-9_.]++)"));

    private Rules() {}

    static List<Rule> of(RedactionMode mode) {
        List<Rule> rules = new ArrayList<>();
        if (mode.compareTo(RedactionMode.MINIMAL) >= 0) {
            rules.addAll(CERTAIN);
        }
        if (mode.compareTo(RedactionMode.CAUTIOUS) >= 0) {
            rules.addAll(PROBABLE);
            rules.addAll(Passwords.RULES);
            rules.addAll(PositionalPasswords.RULES);
        }
        if (mode == RedactionMode.STRICT) {
            rules.addAll(PERSONAL);
        }
        return rules;
    }

    private static Rule token(String kind, String keywords, String expression) {
        return new PatternRule(kind, keywords, START + expression);
    }
}
