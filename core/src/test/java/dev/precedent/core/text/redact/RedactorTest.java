package dev.precedent.core.text.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.text.Span;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
    /** Kept apart from its prefixes, so that secret scanners do not flag this file. */
    private static final String BODY = "Zq3xT8mKp2Vw9RbN5cYh7LdF4gJs6AeU1oXi";

    private final Redactor redactor = new Redactor(RedactionMode.CAUTIOUS);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sk-ant-api03-",
                "sk-proj-",
                "sk-",
                "sk_live_",
                "ghp_",
                "github_pat_",
                "glpat-",
                "xoxb-",
                "AIza",
                "npm_",
                "hf_"
            })
    void providersKeysAreMaskedEvenInMinimalMode(String prefix) {
        String redacted = new Redactor(RedactionMode.MINIMAL).redact("use " + prefix + BODY + " here");
        assertThat(redacted).startsWith("use [redacted:").endsWith("] here").doesNotContain(BODY.substring(20));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            postgres://app:tr0ub4dor@db/shop          | postgres://app:[redacted:password]@db/shop
            redis://:p@ss@cache:6379                  | redis://:[redacted:password]@cache:6379
            DB_PASSWORD=correcthorse make run         | DB_PASSWORD=[redacted:password] make run
            password: correcthorse                    | password: [redacted:password]
            {"apiKey": "abcdef123456"}                | {"apiKey": "[redacted:secret]"}
            client_secret = 'abcdefghij'              | client_secret = '[redacted:secret]'
            ?access_token=abc123def456                | ?access_token=[redacted:secret]
            Authorization: Bearer abcdefgh.ijkl       | Authorization: Bearer [redacted:credential]
            curl -u admin:hunter22 localhost          | curl -u admin:[redacted:password] localhost
            eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln  | [redacted:jwt]
            """)
    void onlyTheSecretIsMasked(String text, String expected) {
        assertThat(redactor.redact(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password: |\n  ?",
                "password:\n  ?",
                "passwords:\n  - ?",
                "- value: ?\n  name: DB_PASSWORD",
                "4→  - name: DB_PASSWORD\n5→    value: ?",
                "**Password:** `?`",
                "**API key:** `?`",
                "`password` = `?`",
                "| password | ? |",
                "{\"password\":{\"value\":\"?\"}}",
                "[\"--password\",\"?\"]",
                "define('DB_PASSWORD', '?');",
                "echo ? | sudo -S ls",
                "echo \"?\" | docker login --password-stdin",
                "mysql -u root \\\n  -p? shop",
                "ssh-keygen -N '?'",
                "sqlplus scott/?@db",
                "requirepass ?",
                "bob:?@tcp(db:3306)/shop",
                "login failed with password ?",
                "the password for the staging db is ?",
                "<p name=\"password\" value=\"?\"/>",
                "mongosh -u app -p ? shop",
                "redis-cli -h cache -a ? ping",
                "sqlcmd -S db -U sa -P ?",
                "ldapsearch -x -w ? -b dc=shop",
                "unzip -P ? a.zip",
                "7z x -p? a.7z",
                "7Z.EXE x -p? A.ZIP",
                "UnRAR x -p? a.rar",
                "SQLCMD.EXE -S db -U sa -P ?",
                "MYSQL -u root -p? shop",
                "NET USER bob ?",
                "SQLPLUS scott/?@db",
                "SMBCLIENT //host/share -U me%?",
                "CURL -u admin:? localhost",
                "az login -u me -p ?",
                "keytool -list -storepass ?",
                "openssl rsa -passin pass:?",
                "smbclient //host/share -U me%?",
                "htpasswd -b users me ?",
                "gpg --batch --passphrase ? -d a",
                "wget --http-password ? url",
                "tool --db-pass '?'",
                "influx -password ?",
                "FATAL: password \"?\" was refused",
                "Passwort: ?",
                "mot de passe : ?",
                "la contraseña es ?",
                "Пароль: ?",
                "密码：?",
                "数据库密码是?",
                "パスワードは ? です",
                "비밀번호: ?",
                "mật khẩu: ?"
            })
    void passwordsInFlagsErrorsAndOtherLanguagesAreMasked(String text) {
        assertThat(redactor.redact(text.replace("?", "sw0rdfish"))).isEqualTo(text.replace("?", "[redacted:password]"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mkdir -p mongo/data",
                "UNZIP -p a.zip notes.txt",
                "MySQL is built with -pthread",
                "docker run mongo:7 -p 27017:27017",
                "  --password string   the password",
                "pass --password instead",
                "use the `--password` flag",
                "Unexpected token 'export'",
                "Passwort: bitte erneut eingeben",
                "密码：请输入密码",
                "zip -r out.zip -P $PASS"
            })
    void proseAboutPasswordsIsNotMasked(String text) {
        assertThat(redactor.redact(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "commit 637cce21c1c99bd870efacc53e89e7612298cc24",
                "sha256:4a952e781f24beface5ef52b1e366aff4798a7ceef0e580291169dfd66b81547",
                "rollout-2026-12-25T06-55-25-01a2abc4-734c-73c2-a62d-6268c5d55029_01a2abc4-b876-7912-a1d7-b0f68dab2b2e",
                "src/main/java/com/Example/AbstractSingletonProxyFactoryBeanDefinitionReader",
                "token = readToken(request)",
                "password: string;",
                "const apiKey = process.env.API_KEY",
                "max_tokens: 100000",
                "PASSWORD=${DB_PASSWORD}",
                "risk-assessment-for-the-quarterly-report",
                "http://localhost:8080/users/@me"
            })
    void hashesPathsAndCodeAreNotMasked(String text) {
        assertThat(redactor.redact(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<password>@</password>",
                "- name: DB_PASSWORD\n  value: @",
                "{\"name\":\"DB_PASSWORD\",\"value\":\"@\"}",
                "password: str = \"@\"",
                "password=\"a\\\"b@\"",
                "{\\\"password\\\": \\\"@\\\"}",
                "[\"--password\", \"@\"]",
                "ENV DB_PASSWORD @",
                "CREATE USER bob WITH PASSWORD '@';",
                "IDENTIFIED BY '@'",
                "Set-Cookie: sessionid=@",
                "sshpass -p @ ssh host",
                "docker login -u bob -p @",
                "machine h login bob password @",
                "\033[01;31mDB_PASSWORD\033[m=@",
                "\\u001b[32mghp_@0123456789\\u001b[0m",
                "ghp_01234\u200b56789@"
            })
    void aSecretIsMaskedInEachUsualForm(String form) {
        String text = form.replace("@", "Zq8hunter2Kp");
        assertThat(redactor.redact(text)).contains("[redacted:").doesNotContain("hunter");
        assertThat(redactor.redact(text, new Span(text.indexOf("hunter"), text.length()), List.of())
                        .text())
                .doesNotContain("hunter");
    }

    @Test
    void eachModeMasksMoreThanTheLast() {
        String text = "ana@example.org /home/ana/shop " + BODY + BODY;
        assertThat(new Redactor(RedactionMode.MINIMAL).redact(text)).isEqualTo(text);
        assertThat(redactor.redact(text)).isEqualTo("ana@example.org /home/ana/shop [redacted:encoded]");
        assertThat(new Redactor(RedactionMode.STRICT).redact(text))
                .isEqualTo("[redacted:email] [redacted:home]/shop [redacted:encoded]");
    }

    @Test
    void noCutShowsPartOfASecret() {
        String key =
                "-----BEGIN RSA " + "PRIVATE KEY-----\n" + (BODY + "\n").repeat(5) + "-----END RSA PRIVATE KEY-----";
        String text = "before ghp_" + BODY + " between\n" + key + "\nafter";
        for (int start = 0; start < text.length(); start += 3) {
            String redacted = new Redactor(RedactionMode.MINIMAL)
                    .redact(text, new Span(start, start + 15), List.of())
                    .text();
            assertThat(redacted.replaceAll("\\[redacted:[a-z-]+]", "")).doesNotContainPattern("[A-Z0-9]");
        }
    }

    @Test
    void aKeyWithoutItsEndIsMaskedToo() {
        assertThat(redactor.redact("-----BEGIN " + "PRIVATE KEY-----\n  2\t" + BODY + "\n[cut]"))
                .isEqualTo("[redacted:private-key]\n[cut]");
    }

    @Test
    void aMatchInsideASecretMarksTheMask() {
        Redactor.Redacted redacted =
                redactor.redact("a ghp_" + BODY + " b", new Span(0, 100), List.of(new Span(6, 10)));
        assertThat(redacted.marks()).containsExactly(new Span(2, 2 + "[redacted:github-token]".length()));
    }

    @Test
    void controlCharactersAreEscapedEvenWhenNothingIsMasked() {
        String hostile =
                "a\033]0;title\007b" + Character.toString(0x202E) + "c" + Character.toString(0xE0041) + "\n\t👩‍💻";
        assertThat(new Redactor(RedactionMode.NONE).redact(hostile))
                .isEqualTo("a<U+001B>]0;title<U+0007>b<U+202E>c<U+E0041>\n\t👩‍💻");
    }
}
