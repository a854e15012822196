package dev.precedent.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;

class TeamConnectionTest extends TeamOfTwo {
    private static final Map<String, String> BASIC =
            Map.of("PRECEDENT_TEAM_USER", "alice", "PRECEDENT_TEAM_PASSWORD", "opensesame");
    private static final String BASIC_HEADER = "Basic YWxpY2U6b3BlbnNlc2FtZQ==";

    @Test
    void aClusterIsTrustedOnlyWithItsAuthorityAndUnderItsName() throws Exception {
        alice.claude(SHOP, user("first"));
        alice.environment = BASIC;
        try (ClusterProxy secure = ClusterProxy.withTls(node, selfSigned("ip:127.0.0.1"))) {
            alice.configure(secure.address(), "team.share = shop");
            assertThat(alice.run("team", "publish").err()).contains("TLS failed", "team.ca");
            assertThat(secure.requests).isEmpty();

            alice.configure(secure.address(), "team.share = shop", "team.ca = " + folder.resolve("ca.pem"));
            alice.publish();
            assertThat(secure.requests)
                    .extracting(ClusterProxy.Request::authorization)
                    .containsOnly(BASIC_HEADER);
        }
        assertThat(published()).containsExactly("first");
        try (ClusterProxy other = ClusterProxy.withTls(node, selfSigned("dns:other.example"))) {
            alice.configure(other.address(), "team.share = shop", "team.ca = " + folder.resolve("ca.pem"));
            assertThat(alice.run("team", "publish").err()).contains("TLS failed");
            assertThat(other.requests).isEmpty();
        }
    }

    @Test
    void aTokenIsSentAndNoRedirectIsFollowed() throws IOException {
        bob.environment = Map.of("PRECEDENT_TEAM_TOKEN", "abc.def");
        try (ClusterProxy elsewhere = new ClusterProxy(node)) {
            proxy.handler = request ->
                    new ClusterProxy.Reply(307, "", Map.of("Location", elsewhere.address() + request.path()));
            assertThat(bob.run("search", "--team", "word").out()).contains("INCOMPLETE", "HTTP 307");
            assertThat(elsewhere.requests).isEmpty();
        }
        assertThat(proxy.requests)
                .extracting(ClusterProxy.Request::authorization)
                .containsExactly("Bearer abc.def");
    }

    @Test
    void credentialsAreNotPrintedEvenIfTheClusterRepeatsThem() {
        Map.of(400, "HTTP 400", 401, "PRECEDENT_TEAM_USER", 403, "may not").forEach((status, cause) -> {
            proxy.handler = request -> new ClusterProxy.Reply(
                    status,
                    WrittenHistory.json(
                            "{'status':" + status + ",'error':{'type':'x','reason':%s}}",
                            "opensesame " + request.authorization()));
            alice.environment = Stream.concat(BASIC.entrySet().stream(), Stream.of(Map.entry("PRECEDENT_DEBUG", "1")))
                    .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
            for (Terminal.Result result : List.of(
                    alice.run("team", "publish"),
                    alice.run("team", "status", "--json"),
                    alice.run("search", "--team", "word"))) {
                assertThat(result.toString()).contains(cause).doesNotContain("opensesame", BASIC_HEADER.substring(6));
            }
        });
    }

    /** Also writes the certificate to {@code ca.pem}. */
    private SSLContext selfSigned(String name) throws Exception {
        Path file = Files.createTempDirectory(folder, "keys").resolve("keys.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "node",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=node",
                        "-ext",
                        "san=" + name,
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        "secret")
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
        Files.writeString(
                folder.resolve("ca.pem"),
                "-----BEGIN CERTIFICATE-----\r\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(keys.getCertificate("node").getEncoded())
                        + "\r\n-----END CERTIFICATE-----\r\n");
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(keys, "secret".toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        return context;
    }
}
