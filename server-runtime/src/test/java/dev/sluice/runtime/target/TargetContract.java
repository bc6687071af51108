package dev.sluice.runtime.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoClient;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.target.GeneratedRecords.Column;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What every kind of target must do. Each kind's test extends it, and adds what is particular to that kind. */
public abstract class TargetContract {
    private static final long SEED = Long.getLong("roundTrip.seed", 1);

    // Creating a client reads the system's certificates, which is too slow to do for each test.
    private static final ObjectStore OBJECTS =
            new ObjectStore(SharedRuntime.get().credentials().s3());

    /** Names the connector type that a subclass tests. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Covers {
        ConnectorType value();
    }

    private final ConnectorType type = getClass().getAnnotation(Covers.class).value();
    private final String name = type.isBuiltIn() ? type.code() : "far";
    private Targets targets;

    protected final TestRuntime runtime = SharedRuntime.get();
    protected final ProjectRef project = TestRuntime.newProject();
    protected final PipelineIds ids =
            new PipelineIds("o", "p", UUID.randomUUID().toString());

    /** The connector's definition, as JSON. It is not used for a built-in connector. */
    protected abstract String connector();

    /** The target's settings but for {@code connector}, as JSON. */
    protected abstract String target();

    /** What the target holds now. */
    protected abstract List<JsonNode> held() throws Exception;

    /** A record that the target will not take, with the fields {@code n} and {@code text} or fewer. */
    protected abstract String unacceptable() throws Exception;

    /** The ways in which the kind keeps values, each with its reader. */
    protected abstract List<Destination> destinations();

    protected abstract void down(boolean down) throws Exception;

    /** The client through which the built-in database is reached. */
    protected MongoClient ownMongo() {
        return runtime.mongo();
    }

    /** The client through which the built-in object store is reached. */
    protected ObjectStore ownObjects() {
        return OBJECTS;
    }

    @AfterEach
    public void closeClients() {
        targets().close();
    }

    @TestFactory
    public List<DynamicTest> everyValueIsReadBackOrItsRecordFailsWhereverTheBatchesEnd() {
        List<DynamicTest> tests = new ArrayList<>();
        for (Destination destination : destinations()) {
            tests.add(roundTrip(destination, SEED + tests.size(), true, null));
            tests.add(roundTrip(destination, SEED + tests.size(), false, null));
            if (destination.keys() != Destination.Keys.NONE) {
                for (Column key : GeneratedRecords.keys()) {
                    tests.add(roundTrip(destination, SEED + tests.size(), key.type() != null, key));
                }
            }
        }
        return tests;
    }

    @TestFactory
    public List<DynamicTest> loadsAreTakenBackIfTheKindDeclaresSo() {
        return type.can(Capability.UNDO)
                ? destinations().stream()
                        .flatMap(destination -> UndoContract.cases(destination, this::undoable))
                        .toList()
                : List.of();
    }

    @Test
    public void deliversAnyScriptAndEveryDigit() throws Exception {
        String text = "東京 مرحبا Ünï 😀 'a' \\\"b\\\" \\\\N \\t, \\n; $x";

        assertThat(deliver(
                        delivery(1, "{\"n\": 12345678901234567890.123456789, \"text\": \"" + text + "\"}"),
                        delivery(2, "{\"n\": -9007199254740993, \"text\": \"b\"}")))
                .isEmpty();

        assertThat(numbers()).containsExactly("-9007199254740993", "12345678901234567890.123456789");
        assertThat(held())
                .extracting(record -> record.path("text").asText())
                .contains(Json.parse('"' + text + '"').asText());
    }

    @Test
    public void aRepeatIsIgnoredExactlyIfTheKindDeclaresSo() throws Exception {
        assertThat(deliver(numbered(1))).isEmpty();
        assertThat(deliver(numbered(1), numbered(2))).isEmpty();

        assertThat(numbers())
                .isEqualTo(type.can(Capability.IGNORES_REPEATS) ? List.of("1", "2") : List.of("1", "1", "2"));
    }

    @Test
    public void theRecordsAreReadBackExactlyIfTheKindDeclaresSo() throws Exception {
        deliver(numbered(1));

        assertThat(targets()
                        .latest(pipeline(ids, bundle(connector(), target(), "[]")), "t", 10)
                        .records())
                .extracting(record -> record.path("n").asText())
                .isEqualTo(type.can(Capability.READ) ? List.of("1") : List.of());
    }

    @Test
    public void theDeclaredHostIsTheOneThatTheConnectorNames() throws Exception {
        assertThat(targets().hosts(name, connectorOf(bundle(connector(), target(), "[]"))))
                .isEqualTo(type.isBuiltIn() ? List.of() : List.of("127.0.0.1"));
    }

    @Test
    public void recordsAreRefusedOnceTheirConnectorIsDeleted() throws Exception {
        LivePipeline pipeline = pipeline(ids, bundle(connector(), target(), "[]"));

        assertThat(targets()
                        .opener((_, _) -> Optional.empty())
                        .open(pipeline, "t")
                        .deliver(List.of(numbered(1))))
                .singleElement()
                .satisfies(failure -> assertThat(failure.problem().message()).contains("replaced or deleted"));
    }

    @Test
    public void oneBadRecordFailsAlone() throws Exception {
        List<DeliveryFailure> failures = deliver(numbered(1), delivery(2, unacceptable()), numbered(3));

        assertThat(failures).singleElement().satisfies(failure -> {
            assertThat(failure.delivery().id()).isEqualTo(numbered(2).id());
            assertThat(failure.problem().type()).isEqualTo(Problem.Type.TARGET_REFUSED);
        });
        assertThat(numbers()).containsExactly("1", "3");
    }

    @Test
    public void anOutageIsNoFaultOfTheRecordsAndTheyGoThroughAfterIt() throws Exception {
        down(true);
        assertThat(deliver(numbered(1), numbered(2)))
                .extracting(failure -> failure.problem().type())
                .containsExactly(Problem.Type.TARGET_UNAVAILABLE, Problem.Type.TARGET_UNAVAILABLE);

        down(false);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> deliver(numbered(1), numbered(2)).isEmpty());

        assertThat(numbers()).containsExactly("1", "2");
    }

    @Test
    public void aTestOfTheConnectionFindsNoFaultAndDeliversNothing() throws Exception {
        assertThat(check(connector(), target()))
                .isNotEmpty()
                .extracting(Finding::level)
                .doesNotContain(Finding.Level.FAULT);

        assertThat(held()).isEmpty();
    }

    protected List<DeliveryFailure> deliver(Delivery... deliveries) throws Exception {
        return open(connector(), target(), "[]").deliver(List.of(deliveries));
    }

    protected TargetWriter open(String connector, String target, String schemaFields) throws Exception {
        return open(ids, bundle(connector, target, schemaFields));
    }

    /** The target, for loads that are taken back. */
    protected UndoableTarget undoable(String target) throws Exception {
        return undoable(connector(), target);
    }

    protected UndoableTarget undoable(String connector, String target) throws Exception {
        Bundle bundle = bundle(connector, target, "[]");
        LivePipeline pipeline = pipeline(ids, bundle);
        return new UndoableTarget(
                ids,
                open(ids, bundle),
                targets().undoLog(pipeline, pipeline.pipeline().target("t"), connectorOf(bundle)));
    }

    private TargetWriter open(PipelineIds pipelineIds, Bundle bundle) {
        LivePipeline pipeline = pipeline(pipelineIds, bundle);
        return targets().open(pipeline, pipeline.pipeline().target("t"), connectorOf(bundle));
    }

    protected List<Finding> check(String connector, String target) throws Exception {
        Bundle bundle = bundle(connector, target, "[]");
        return targets()
                .check(
                        project,
                        name,
                        connectorOf(bundle),
                        List.of(bundle.pipelines().getFirst().target("t")));
    }

    protected String fault(String connector, String target) throws Exception {
        return check(connector, target).stream()
                .filter(finding -> finding.level() == Finding.Level.FAULT)
                .findFirst()
                .orElseThrow()
                .message();
    }

    protected List<String> numbers() throws Exception {
        return held().stream()
                .map(record -> new BigDecimal(record.path("n").asText()))
                .sorted()
                .map(number -> number.stripTrailingZeros().toPlainString())
                .toList();
    }

    protected Delivery numbered(int number) {
        return delivery(number, "{\"n\": " + number + ", \"text\": \"a\"}");
    }

    /** A higher number arrived later. */
    protected Delivery delivery(int number, String record) {
        return new Delivery(
                new DeliveryId(MessageId.of("m" + number), "t", 1),
                Metadata.ofEvent(ids, "m" + number, Instant.ofEpochSecond(number)),
                Json.read(record, ObjectNode.class));
    }

    private DynamicTest roundTrip(Destination destination, long seed, boolean typed, Column key) {
        RoundTrip.Opener opener =
                (pipelineIds, target, fields) -> open(pipelineIds, bundle(connector(), target, fields));
        return DynamicTest.dynamicTest(
                "%s, %s, %s, seed %d"
                        .formatted(
                                destination.name(),
                                typed ? "typed" : "untyped",
                                key == null ? "no key" : "key " + key.ordinary().getFirst(),
                                seed),
                new RoundTrip(destination, opener, seed, typed, key)::check);
    }

    /** Created at first use, because a subclass's clients exist only after its own setup. */
    private Targets targets() {
        if (targets == null) {
            targets = new Targets(ownMongo(), runtime.mongo().getDatabase("target-tests"), ownObjects());
        }
        return targets;
    }

    private LivePipeline pipeline(PipelineIds pipelineIds, Bundle bundle) {
        return new LivePipeline(
                pipelineIds, project.pipeline("p"), 1, bundle.pipelines().getFirst(), "default");
    }

    private Connector connectorOf(Bundle bundle) {
        Connector connector = type.isBuiltIn()
                ? ConnectorType.BUILT_IN.get(name)
                : bundle.connectors().get(name).connector();
        assertThat(connector.type()).isEqualTo(type);
        return connector;
    }

    private Bundle bundle(String connector, String target, String schemaFields) throws Exception {
        return Bundle.parse(
                Json.parse("""
                        {"organisation": "o", "project": "p", "connectors": {%s},
                         "pipelines": [{"pipelineCode": "p", "schema": {"fields": %s}, "startNodeId": "end",
                                        "nodes": {"end": {"type": "end", "target_id": "t"}}, "targets": {"t": %s}}]}
                        """.formatted(
                                type.isBuiltIn() ? "" : "\"far\": " + connector,
                                schemaFields,
                                ((ObjectNode) Json.parse(target)).put("connector", name))),
                Map.of());
    }
}
