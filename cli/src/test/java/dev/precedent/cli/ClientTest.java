package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Queries through the real launcher, with and without a server. */
@Timeout(240)
class ClientTest {
    private static final List<List<String>> QUERIES = List.of(
            List.of("search", "release checklist"),
            List.of("--json", "search", "why did we\ndrop the backoff?", "", "--limit=3"),
            List.of("search", "unicorn"),
            List.of("search", "--project", "shpo", "--json"),
            List.of("search", "--project", ".", "--require-complete", "--", "--force"),
            List.of("read", "Simplify", "--tools", "--redact", "strict"),
            List.of("trail", "backoff"),
            List.of("grep", "-il", "gate\\w+"),
            List.of("sessions", "--bogus"));

    private Checkout checkout;
    private Path address;
    private Process server;

    @BeforeEach
    void makeCheckout(@TempDir Path folder) throws IOException {
        checkout = Checkout.in(folder);
        address = checkout.folder().resolve(".local/share/precedent/homes" + Terminal.DEMO + "/@store/server.address");
    }

    @AfterEach
    void stopServer() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    @Test
    void warmAndColdGiveTheSameOutputAndStatus() throws Exception {
        startServer();
        assertThat(Files.getPosixFilePermissions(address)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        List<Terminal.Result> warm = new ArrayList<>();
        for (List<String> query : QUERIES) {
            warm.add(run(query));
        }
        assertThat(checkout.count("starts")).as("JVMs, the server's among them").isEqualTo(1);
        assertThat(warm).extracting(Terminal.Result::status).contains(0, 1, 2);

        server.toHandle().destroy();
        assertThat(server.waitFor()).isZero();
        assertThat(address).doesNotExist();
        for (int i = 0; i < QUERIES.size(); i++) {
            assertThat(run(QUERIES.get(i))).as("%s", QUERIES.get(i)).isEqualTo(warm.get(i));
        }
        assertThat(checkout.count("starts")).isEqualTo(1 + QUERIES.size());
    }

    @Test
    void aServerAnswersOnlyItsOwnersQueriesAboutItsOwnHistory() throws Exception {
        startServer();
        String[] fields = Files.readString(address).strip().split(" ", -1);
        try (Socket stranger = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(fields[1]))) {
            stranger.getOutputStream()
                    .write("GET /hello HTTP/1.0\r\nAuthorization: Bearer guess\r\n\r\n".getBytes(UTF_8));
            assertThat(new String(stranger.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 401")
                    .doesNotContain(fields[3]);
        }
        assertFresh(List.of("wait", "Simplify", "--timeout", "0.01"), 1);
        assertThat(address).as("the address of a server that declines").exists();
        checkout.script("other.conf", "");
        assertFresh(List.of("search", "backoff", "--config", "../other.conf"), 0);
        String store = address.getParent().toString();
        assertFresh(List.of("search", "backoff", "--home", checkout.folder().toString(), "--store", store), 0);
        ProcessBuilder elsewhere = command(List.of("search", "backoff"));
        elsewhere.environment().put("TZ", "Asia/Tokyo");
        assertThat(Checkout.run(elsewhere).out()).contains(" 18:30");
    }

    @Test
    void anOlderHungDeadOrFalseServerMeansAFreshProcess() throws Exception {
        startServer();
        String line = Files.readString(address);
        String[] fields = line.strip().split(" ", -1);
        Files.writeString(address, "older" + line);
        assertFresh(QUERIES.getFirst(), 0);

        Files.writeString(address, line);
        assertThat(new ProcessBuilder("bash", "-c", "kill -STOP " + server.pid())
                        .start()
                        .waitFor())
                .isZero();
        assertFresh(QUERIES.getFirst(), 0);
        assertThat(address).as("the address of a server that hangs").doesNotExist();

        server.destroyForcibly().waitFor();
        Files.writeString(address, line);
        assertFresh(QUERIES.getFirst(), 0);

        try (ServerSocket impostor = new ServerSocket(0, 2, InetAddress.getLoopbackAddress())) {
            Files.writeString(address, line.replace(" " + fields[1] + " ", " " + impostor.getLocalPort() + " "));
            CompletableFuture<String> heard = CompletableFuture.supplyAsync(() -> pretend(impostor));
            assertFresh(QUERIES.getFirst(), 0);
            assertThat(heard.get()).isEqualTo("GET /hello HTTP/1.0\r\nAuthorization: Bearer " + fields[2] + "\r\n\r\n");
        }
    }

    private static String pretend(ServerSocket impostor) {
        try (Socket caller = impostor.accept();
                Socket second = impostor.accept()) {
            caller.getOutputStream().write("HTTP/1.1 204\r\nPrecedent-server-token: guess\r\n\r\n".getBytes(UTF_8));
            caller.shutdownOutput();
            return new String(caller.getInputStream().readAllBytes(), UTF_8)
                    + new String(second.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void assertFresh(List<String> arguments, int status) throws Exception {
        int before = checkout.count("starts");
        assertThat(run(arguments).status()).isEqualTo(status);
        assertThat(checkout.count("starts")).isEqualTo(before + 1);
    }

    private void startServer() throws IOException {
        server = command(List.of("watch")).start();
        BufferedReader log = server.errorReader(UTF_8);
        assertThat(log.lines().filter(line -> line.contains("from 7 files")).findFirst())
                .isPresent();
    }

    private Terminal.Result run(List<String> arguments) throws Exception {
        return Checkout.run(command(arguments));
    }

    private ProcessBuilder command(List<String> arguments) {
        return checkout.command(Stream.concat(Stream.of("--home", Terminal.DEMO + "/../demo/"), arguments.stream())
                .toList());
    }
}
