package dev.sluice.runtime.target.bucket;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.ResultApi.TargetResults;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.target.net.AddressPolicy;
import dev.sluice.runtime.target.spi.TargetWriter;
import io.minio.MinioClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import okhttp3.OkHttpClient;

/** Opens targets in the built-in bucket or in any S3 store. */
public final class BucketDriver implements AutoCloseable {
    private final ObjectStore own;
    private final WrittenObjects written;
    private final OkHttpClient http = new OkHttpClient.Builder()
            .followRedirects(false)
            .connectTimeout(Duration.ofSeconds(10))
            .readTimeout(Duration.ofMinutes(1))
            .writeTimeout(Duration.ofMinutes(1))
            .build();
    private final ConcurrentMap<Connector.S3, MinioClient> clients = new ConcurrentHashMap<>();

    public BucketDriver(ObjectStore own, MongoDatabase database) {
        this.own = own;
        this.written = new WrittenObjects(database);
    }

    public TargetWriter builtIn(LivePipeline pipeline, Target.Bucket target) {
        return new BucketWriter(
                folder(pipeline.ref().project(), target.connector(), target.prefix()), target, pipeline, written);
    }

    public TargetWriter external(LivePipeline pipeline, Connector.S3 connector, Target.Bucket target) {
        return AddressPolicy.violation(target.connector(), connector.endpoint())
                .map(TargetWriter::failing)
                .orElseGet(() -> new BucketWriter(
                        folder(connector, target.connector(), target.prefix()), target, pipeline, written));
    }

    public TargetResults latest(LivePipeline pipeline, String id, Target.Bucket target, int limit) {
        return new BucketWriter(
                        folder(pipeline.ref().project(), target.connector(), target.prefix()),
                        target,
                        pipeline,
                        written)
                .latest(id, limit);
    }

    public List<Finding> checkBuiltIn(ProjectRef project, String name) {
        return List.of(folder(project, name, "").check());
    }

    public List<Finding> check(String name, Connector.S3 connector, List<Target.Bucket> targets) {
        List<String> prefixes = targets.isEmpty()
                ? List.of("")
                : targets.stream().map(Target.Bucket::prefix).distinct().toList();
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

    private BucketFolder folder(ProjectRef project, String name, String prefix) {
        return new BucketFolder(name, own.client(), "", own.dataBucket(), project + "/" + prefix);
    }

    private BucketFolder folder(Connector.S3 connector, String name, String prefix) {
        return new BucketFolder(
                name,
                clients.computeIfAbsent(connector, this::connect),
                connector.endpoint().toString(),
                connector.bucket(),
                prefix);
    }

    private MinioClient connect(Connector.S3 connector) {
        MinioClient.Builder client = MinioClient.builder()
                .endpoint(connector.endpoint().toString())
                .credentials(
                        connector.keys().user(), connector.keys().password().value())
                .httpClient(http);
        return (connector.region() == null ? client : client.region(connector.region())).build();
    }
}
