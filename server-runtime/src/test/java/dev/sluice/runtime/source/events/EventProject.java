package dev.sluice.runtime.source.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.Result;
import io.minio.messages.Item;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;

/** A fresh project whose pipeline {@code prices} types {@code close} and stores records in the collection {@code prices}. */
public final class EventProject implements AutoCloseable {
    public static final Duration SOON = Duration.ofMinutes(2);

    final ProjectRef ref = TestRuntime.newProject();
    final PipelineRef pipeline = ref.pipeline("prices");
    public final EventClient sender;
    public final String key;
    private final TestRuntime runtime;

    public EventProject(TestRuntime runtime) {
        this.runtime = runtime;
        runtime.apply(ref, """
                pipelines:
                  - pipelineCode: prices
                    schema: {fields: [{name: close, type: decimal, min: 0}]}
                    startNodeId: store
                    nodes: {store: {type: end, target_id: prices}}
                    targets: {prices: {connector: local-mongodb, collection: prices, includeMetadata: true}}
                """);
        key = runtime.createKey(ref);
        sender = new EventClient(runtime, key);
    }

    /** Adds the pipeline {@code alerts}, which sends each record to the collection and to the sink. */
    public void addAlerts(HttpSink sink) {
        runtime.apply(ref, """
                connectors: {webhook: {type: http, url: "%s"}}
                pipelines:
                  - pipelineCode: alerts
                    startNodeId: both
                    nodes:
                      both: {type: condition-branching, filters: {all: {next: [store, notify]}}}
                      store: {type: end, target_id: prices}
                      notify: {type: end, target_id: webhook}
                    targets: {prices: {connector: local-mongodb, collection: prices}, webhook: {connector: webhook}}
                """.formatted(sink.url()));
    }

    public MongoCollection<Document> stored() {
        return runtime.data(ref).getCollection("prices");
    }

    public void awaitStored(long count) {
        await().atMost(SOON)
                .untilAsserted(() -> assertThat(stored().countDocuments()).isEqualTo(count));
    }

    public void setState(Boolean active, Boolean paused) {
        runtime.api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(pipeline, active, paused));
    }

    /** The keys of the project's objects in the failure bucket. */
    List<String> logKeys() throws Exception {
        String organisationId = runtime.api().call(CatalogApi.CATALOG).organisations().stream()
                .filter(organisation -> organisation.code().equals(ref.organisation()))
                .findFirst()
                .orElseThrow()
                .organisationId();
        List<String> keys = new ArrayList<>();
        for (Result<Item> item : runtime.minio()
                .listObjects(ListObjectsArgs.builder()
                        .bucket(bucket())
                        .prefix(organisationId + "/")
                        .recursive(true)
                        .build())) {
            keys.add(item.get().objectName());
        }
        return keys;
    }

    JsonNode log(String objectKey) throws Exception {
        try (InputStream in = runtime.minio()
                .getObject(GetObjectArgs.builder()
                        .bucket(bucket())
                        .object(objectKey)
                        .build())) {
            return Json.parse(in.readAllBytes());
        }
    }

    @Override
    public void close() {
        sender.close();
    }

    private String bucket() {
        return runtime.credentials().s3().failureBucket();
    }
}
