package dev.sluice.runtime.target.bucket;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.BucketKind.BucketTarget;
import dev.sluice.domain.target.BucketKind.S3Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.net.AddressPolicy;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.UndoLog;
import io.minio.MinioClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

/** Writes to external S3 stores, with one client for each connector. */
public final class BucketDriver implements TargetDriver<S3Connector, BucketTarget> {
    private final WrittenObjects written;
    private final ObjectLayouts layouts;
    private final OkHttpClient http = new OkHttpClient.Builder()
            .followRedirects(false)
            .connectTimeout(Duration.ofSeconds(10))
            .readTimeout(Duration.ofMinutes(1))
            .writeTimeout(Duration.ofMinutes(1))
            .build();
    private final ConcurrentMap<S3Connector, MinioClient> clients = new ConcurrentHashMap<>();

    public BucketDriver(MongoDatabase database) {
        this.written = new WrittenObjects(database);
        this.layouts = new ObjectLayouts(database);
    }

    @Override
    public List<String> hosts(String name, S3Connector connector) {
        return List.of(connector.endpoint().getHost());
    }

    @Override
    public TargetWriter open(LivePipeline pipeline, String name, S3Connector connector, BucketTarget target) {
        return AddressPolicy.violation(name, connector.endpoint())
                .map(TargetWriter::failing)
                .orElseGet(() -> new InterruptibleWriter(
                        new BucketWriter(folder(connector, name, target.prefix()), target, pipeline, written, layouts),
                        () -> abortRequests(connector, target.prefix())));
    }

    @Override
    public UndoLog undoLog(LivePipeline pipeline, String name, S3Connector connector, BucketTarget target) {
        return new BucketUndoLog(
                new BucketWriter(folder(connector, name, target.prefix()), target, pipeline, written, layouts),
                () -> AddressPolicy.violation(name, connector.endpoint()));
    }

    @Override
    public List<Finding> check(ProjectRef project, String name, S3Connector connector, List<BucketTarget> targets) {
        List<String> prefixes = targets.isEmpty()
                ? List.of("")
                : targets.stream().map(BucketTarget::prefix).distinct().toList();
        return AddressPolicy.violation(name, connector.endpoint())
                .map(problem -> List.of(Finding.fault(problem)))
                .orElseGet(() -> prefixes.stream()
                        .map(prefix -> folder(connector, name, prefix).check())
                        .distinct()
                        .toList());
    }

    @Override
    public void close() {
        http.dispatcher().cancelAll();
        http.dispatcher().executorService().shutdown();
        http.connectionPool().evictAll();
    }

    /** Those for the folder's objects, and those for the bucket itself, which come first. */
    private void abortRequests(S3Connector connector, String prefix) {
        for (Call call : http.dispatcher().runningCalls()) {
            HttpUrl url = call.request().url();
            String path = String.join("/", url.pathSegments());
            // Amazon's addresses have the bucket in the host's name.
            boolean named = url.host().startsWith(connector.bucket() + ".");
            boolean inBucket = named
                    || (url.host().equals(connector.endpoint().getHost())
                            && url.pathSegments().getFirst().equals(connector.bucket()));
            String key = named ? path : path.replaceFirst("^[^/]*/?", "");
            if (inBucket && (key.isEmpty() || key.startsWith(prefix))) {
                call.cancel();
            }
        }
    }

    private BucketFolder folder(S3Connector connector, String name, String prefix) {
        return new BucketFolder(
                name,
                clients.computeIfAbsent(connector, this::connect),
                connector.endpoint().toString(),
                connector.bucket(),
                prefix);
    }

    private MinioClient connect(S3Connector connector) {
        MinioClient.Builder client = MinioClient.builder()
                .endpoint(connector.endpoint().toString())
                .credentials(
                        connector.keys().user(), connector.keys().password().value())
                .httpClient(http);
        return (connector.region() == null ? client : client.region(connector.region())).build();
    }
}
