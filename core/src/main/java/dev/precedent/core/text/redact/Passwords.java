package dev.precedent.core.text.redact;

import java.util.List;

/** Finds passwords in command lines, in error messages, and after labels in languages other than English.
 *
 * <p>A program's name matches in any case, as on Windows and macOS. Its flags do not.
 */
final class Passwords {
    private static final String VALUE =
            "(?:\"([^\"\\n]{3,256}+)\"|'([^'\\n]{3,256}+)'|([^\\s\"'`;|&<>-][^\\s\"'`;]{2,255}+))";

    /** Excludes the words that follow a flag in help text and prose. */
    private static final String NO_VALUE =
            "(?![A-Z_]{3,}+\\b|[\\[<{(]|(?i:string|str|text|value|arg|password|passphrase|flag|option|argument|parameter"
                    + "|and|are|can|for|from|instead|must|not|only|prompts?|the|then|via|was|when|will|with|without)\\b)";

    /** The rest of one command, up to a flag. */
    private static final String ARGUMENTS = "(?:[^\\n|;&]|(?<=\\\\)\\n){0,300}?\\s";

    private static final String LABELS =
            "passwort kennwort passe contraseña contrasena senha wachtwoord lösenord adgangskode passord salasana"
                    + " hasło haslo heslo jelszó şifre parola пароль κωδικός 密码 密碼 口令 パスワード 비밀번호 비번 암호 khẩu sandi"
                    + " المرور סיסמה पासवर्ड รหัสผ่าน";

    private static final String LABEL =
            "(?<![a-z])(?:" + LABELS.replace(" passe ", " mot\\sde\\spasse ").replace(' ', '|') + ")";

    /** Printable ASCII without quotes, so that a sentence in another script is not taken for a value. */
    private static final String ASCII = "[!#-&(-+\\--:<-_a-~]";

    static final List<Rule> RULES = List.of(
            flag(
                    "mongo cqlsh cypher-shell twine login mycli",
                    "mongo\\w{0,8}+|cqlsh|cypher-shell|twine upload|mycli|(?:az|oc|cf|skopeo|oras|buildah|nerdctl|registry) login",
                    "-p"),
            flag(
                    "sqlcmd bcp sqsh tsql ipmitool mosquitto zip",
                    "sqlcmd|bcp|sqsh|tsql|ipmitool|mosquitto_[ps]ub|unzip|zip",
                    "-P"),
            flag("redis- valkey- keydb-", "(?:redis|valkey|keydb)-(?:cli|benchmark)", "-a"),
            flag("ldap add-generic add-internet", "ldap[a-z]{3,8}+|security add-(?:generic|internet)-password", "-w"),
            flag("openssl", "openssl (?:enc|aes|des)", "-k"),
            new PatternRule("password", "7z rar", 2, "\\b(?i:7z[ar]?|unrar|rar)\\b" + ARGUMENTS + "-p" + VALUE),
            new PatternRule("password", "-pass", "-pass\\w{0,4}+ [\"']?pass:([^\\s\"']{3,256}+)"),
            new PatternRule(
                    "password",
                    "smb rpcclient",
                    "\\b(?i:smb[a-z]{3,8}+|rpcclient)\\b" + ARGUMENTS
                            + "(?:-U ?|--user=)[\"']?[^\\s%]{1,64}+%([^\\s\"']{3,256}+)"),
            new PatternRule(
                    "password",
                    "htpasswd",
                    "\\b(?i:htpasswd) (?:-\\w++ ){0,3}?-\\w{0,4}b\\w{0,4}+ (?:-\\w++ ){0,3}+(?:\\S++ ){1,2}" + VALUE),
            new PatternRule(
                    "password",
                    "-pass -pwd -requirepass storepass keypass",
                    52,
                    "(?<![\\w`-])(?:--?(?:[a-z]{1,16}+-){0,3}(?:password|passwd|passphrase)|--(?:[a-z]{1,16}+-){0,2}(?:pass|pwd)(?<!--first-pass|--two-pass)"
                            + "|--requirepass|-(?:src|dest)?(?:store|key)pass) " + NO_VALUE + VALUE),
            new PatternRule(
                    "password",
                    "password passphrase",
                    "(?i)(?<![\\w\"'-])(?:password|passphrase)(?: is| was| to)? [\"'“‘«„]([^\\s\"'”’»“]{4,256}+)[\"'”’»“]"),
            new PatternRule(
                    "secret",
                    "token key secret",
                    7,
                    "(?i)\\b(?:token|api key|access key|secret)(?: is| was| provided:)? [\"'“‘«](?=[\\w.~+/=-]{0,64}\\d)([\\w.~+/=-]{12,256}+)[\"'”’»]"),
            new PatternRule(
                    "password",
                    LABELS,
                    7,
                    "(?iu)" + LABEL + "[\"'*]{0,2}+(?:[ \\u00A0]?[:：=][ *]{0,3}+(?:[\"'`「](" + ASCII
                            + "{3,256}+)[\"'`」]|(" + ASCII + "{4,256}+)(?=\\r?\\n|\\z))"
                            + "|(?:[ \\u00A0]?[:：=]| (?:ist|lautet|est|es|é|è|is|är|er|on|to|je|là|adalah|—|-)|是|为|為|は|는|은)[:：]?[ *]{0,3}+[\"'`「]?"
                            + "((?=" + ASCII + "{0,64}\\d)" + ASCII + "{4,256}+))"));

    private Passwords() {}

    private static Rule flag(String keywords, String programs, String flag) {
        return new PatternRule(
                "password",
                keywords,
                9,
                "(?<![\\w.-])(?i:(?:" + programs + ")(?:\\.exe)?)(?![\\w:.-])" + ARGUMENTS + flag + "[ =]?(?!\\d++:\\d)"
                        + NO_VALUE + VALUE);
    }
}
