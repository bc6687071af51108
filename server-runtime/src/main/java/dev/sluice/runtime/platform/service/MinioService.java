package dev.sluice.runtime.platform.service;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * MinIO on one folder, with a notification target that calls the runtime. It is unmaintained, and has flaws by which an
 * access key alone can be enough to write. So the access key is a secret too, and no setting moves it off loopback.
 */
public record MinioService(int port, String accessKey, String secretKey, String webhookUrl, String webhookToken)
        implements ManagedService {

    public static final String REGION = "us-east-1";
    public static final String WEBHOOK_ARN = "arn:minio:sqs::SLUICE:webhook";

    public String endpoint() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    @Override
    public Program program() {
        return Program.MINIO;
    }

    @Override
    public List<String> arguments(Path data) {
        return List.of(
                "server",
                "--quiet",
                "--address=" + Ports.LOOPBACK + ":" + port,
                "--certs-dir=" + data.resolve("certs"),
                data.resolve("buckets").toString());
    }

    /**
     * The notification target is set at each start and never stored, so it follows the runtime to another port. It has no
     * queue directory: MinIO empties one only every three seconds, one event at a time, so a burst of files would delay
     * all others. The sweep at the start finds the files that arrived while the runtime was down. Events are not synchronous either, as a put
     * would then wait for a frozen runtime.
     */
    @Override
    public Map<String, String> environment(Path data) {
        return Map.ofEntries(
                Map.entry("MINIO_ROOT_USER", accessKey),
                Map.entry("MINIO_ROOT_PASSWORD", secretKey),
                Map.entry("MINIO_UPDATE", "off"),
                Map.entry("MINIO_BROWSER", "off"),
                // MinIO has this many senders of notifications. One for each core falls far behind a burst of puts.
                Map.entry(
                        "GOMAXPROCS",
                        String.valueOf(Math.max(16, Runtime.getRuntime().availableProcessors()))),
                Map.entry("MINIO_NOTIFY_WEBHOOK_ENABLE_SLUICE", "on"),
                Map.entry("MINIO_NOTIFY_WEBHOOK_ENDPOINT_SLUICE", webhookUrl),
                Map.entry("MINIO_NOTIFY_WEBHOOK_AUTH_TOKEN_SLUICE", webhookToken));
    }

    @Override
    public boolean ready() {
        try {
            var health = (HttpURLConnection)
                    URI.create(endpoint() + "/minio/health/cluster").toURL().openConnection(Proxy.NO_PROXY);
            health.setConnectTimeout(1000);
            health.setReadTimeout(5000);
            try {
                return health.getResponseCode() == HttpURLConnection.HTTP_OK;
            } finally {
                health.disconnect();
            }
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return endpoint();
    }
}
