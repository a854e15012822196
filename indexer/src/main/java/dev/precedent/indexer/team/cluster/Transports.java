package dev.precedent.indexer.team.cluster;

import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.config.TeamCredentials;
import dev.precedent.indexer.config.TeamSettings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.Timeout;
import org.opensearch.client.json.jackson.JacksonJsonpMapper;
import org.opensearch.client.transport.OpenSearchTransport;
import org.opensearch.client.transport.httpclient5.ApacheHttpClient5TransportBuilder;

/** Sets up the HTTP client. It follows no redirect and uses no proxy, so that only the configured addresses are reached. */
final class Transports {
    private static final Pattern LOOPBACK =
            Pattern.compile("localhost|127(?:\\.(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)){3}|\\[::1]");

    /** After this, the next node is tried. */
    private static final Timeout CONNECT = Timeout.ofSeconds(3);

    private Transports() {}

    /** Throws if the credentials could be read on their way. */
    static void requireSafe(TeamSettings settings, TeamCredentials credentials) {
        if (credentials.header().isEmpty()) {
            return;
        }
        for (URI node : settings.nodes()) {
            if (node.getScheme().equals("http")
                    && !LOOPBACK.matcher(node.getHost()).matches()) {
                throw new PrecedentException(
                        PrecedentException.Kind.CONFIGURATION,
                        "Credentials are not sent over plain HTTP to %s. Use https in team.url."
                                .formatted(node.getHost()));
            }
        }
    }

    /** A node that is silent for {@code silence} is passed over, if there is another. */
    static OpenSearchTransport open(
            TeamSettings settings, TeamCredentials credentials, Duration silence, Consumer<HttpResponse> observer) {
        PoolingAsyncClientConnectionManagerBuilder connections = PoolingAsyncClientConnectionManagerBuilder.create()
                .setDefaultConnectionConfig(
                        ConnectionConfig.custom().setConnectTimeout(CONNECT).build());
        if (settings.authorities() != null) {
            connections.setTlsStrategy(new DefaultClientTlsStrategy(trusting(settings.authorities())));
        }
        ApacheHttpClient5TransportBuilder builder = ApacheHttpClient5TransportBuilder.builder(
                        settings.nodes().stream().map(HttpHost::create).toArray(HttpHost[]::new))
                .setMapper(new JacksonJsonpMapper(TeamDocument.MAPPER))
                .setChunkedEnabled(false)
                .setDefaultHeaders(credentials.header().stream()
                        .map(value -> new BasicHeader("Authorization", value, true))
                        .toArray(Header[]::new))
                .setRequestConfigCallback(request -> request.setResponseTimeout(
                        settings.nodes().size() > 1 ? Timeout.of(silence) : Timeout.DISABLED))
                .setHttpClientConfigCallback(client -> client.setConnectionManager(connections.build())
                        .setIOReactorConfig(
                                IOReactorConfig.custom().setIoThreadCount(1).build())
                        .disableRedirectHandling()
                        .disableAutomaticRetries()
                        .addResponseInterceptorLast((response, entity, context) -> observer.accept(response)));
        String prefix = settings.nodes().getFirst().getPath();
        return (prefix.isEmpty() ? builder : builder.setPathPrefix(prefix)).build();
    }

    private static SSLContext trusting(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry(Integer.toString(trusted.size()), certificate);
            }
            return SSLContexts.custom().loadTrustMaterial(trusted, null).build();
        } catch (IOException | GeneralSecurityException e) {
            throw new PrecedentException(
                    PrecedentException.Kind.CONFIGURATION,
                    "team.ca must be a readable file of certificates in PEM or DER, and %s is not.".formatted(file),
                    e);
        }
    }
}
