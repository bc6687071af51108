package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.store.StoreAccess;
import dev.sluice.runtime.target.Destination;
import dev.sluice.runtime.target.TargetContract;
import dev.sluice.runtime.testkit.TcpProxy;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.Result;
import io.minio.messages.Item;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

@TargetContract.Covers(ConnectorType.LOCAL_OBJECTS)
class BuiltInBucketTargetTest extends TargetContract {
    private final StoreAccess access = runtime.credentials().s3();

    @TempDir
    Path downloads;

    private TcpProxy proxy;
    private ObjectStore store;

    @BeforeEach
    void start() throws IOException {
        proxy = new TcpProxy(URI.create(access.endpoint()).getPort());
        store = new ObjectStore(Json.MAPPER.convertValue(
                ((ObjectNode) Json.tree(access)).put("endpoint", "http://127.0.0.1:" + proxy.port()),
                StoreAccess.class));
    }

    @AfterEach
    void stop() throws IOException {
        store.close();
        proxy.close();
    }

    @Override
    protected ObjectStore ownObjects() {
        return store;
    }

    @Override
    protected String connector() {
        return "{}";
    }

    @Override
    protected void down(boolean down) throws IOException {
        proxy.down(down);
    }

    @Override
    protected String target() {
        return "{\"partitionBy\": \"$.land\"}";
    }

    @Override
    protected List<Destination> destinations() {
        return Stream.of("jsonl", "csv", "parquet")
                .map(format -> new ObjectReader(runtime, project + "/", downloads).destination(format, ""))
                .toList();
    }

    @Override
    protected List<JsonNode> held() throws Exception {
        List<JsonNode> records = new ArrayList<>();
        for (Result<Item> item : runtime.minio()
                .listObjects(ListObjectsArgs.builder()
                        .bucket(access.dataBucket())
                        .prefix(project + "/")
                        .recursive(true)
                        .build())) {
            try (InputStream in = runtime.minio()
                    .getObject(GetObjectArgs.builder()
                            .bucket(access.dataBucket())
                            .object(item.get().objectName())
                            .build())) {
                new String(in.readAllBytes(), StandardCharsets.UTF_8)
                        .lines()
                        .forEach(line -> records.add(Json.read(line, JsonNode.class)));
            }
        }
        return records;
    }

    @Override
    protected String unacceptable() {
        return "{\"land\": [\"no folder\"]}";
    }
}
