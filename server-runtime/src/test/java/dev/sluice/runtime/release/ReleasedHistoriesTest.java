package dev.sluice.runtime.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.failure.replay.ReplayWorkflow;
import dev.sluice.runtime.platform.temporal.Temporal;
import io.temporal.activity.ActivityMethod;
import io.temporal.api.common.v1.Payload;
import io.temporal.api.common.v1.Payloads;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.common.WorkflowExecutionHistory;
import io.temporal.testing.TestEnvironmentOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.worker.Worker;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReleasedHistoriesTest {
    private final Map<String, Method> methods = new HashMap<>();
    private final TestWorkflowEnvironment temporal =
            TestWorkflowEnvironment.newInstance(TestEnvironmentOptions.newBuilder()
                    .setWorkflowClientOptions(WorkflowClientOptions.newBuilder()
                            .setDataConverter(Temporal.payloads())
                            .build())
                    .build());
    private final Worker today = temporal.newWorker("today");

    record Recorded(ReleaseFixture fixture, String name) {
        WorkflowExecutionHistory history() {
            return WorkflowExecutionHistory.fromJson(fixture.read(name));
        }
    }

    /** A change that would break every replay in flight. */
    public static final class SleepsFirst implements ReplayWorkflow {
        @Override
        public void run(Round round) {
            Workflow.sleep(1);
            new ReplayWorkflow.Definition().run(round);
        }
    }

    ReleasedHistoriesTest() {
        for (JavaClass type : new ClassFileImporter()
                .importUrl(Temporal.class.getProtectionDomain().getCodeSource().getLocation())) {
            if (type.getRawInterfaces().stream().anyMatch(its -> its.isAnnotatedWith(WorkflowInterface.class))) {
                today.registerWorkflowImplementationTypes(type.reflect());
            }
            type.getMethods().forEach(method -> {
                method.tryGetAnnotationOfType(WorkflowMethod.class)
                        .ifPresent(named -> methods.put(named.name(), method.reflect()));
                method.tryGetAnnotationOfType(ActivityMethod.class)
                        .ifPresent(named -> methods.put(named.name(), method.reflect()));
            });
        }
    }

    @AfterAll
    void close() {
        temporal.close();
    }

    static Stream<Recorded> histories() throws IOException {
        return ReleaseFixture.all().stream()
                .flatMap(fixture -> fixture.list("histories").stream().map(name -> new Recorded(fixture, name)));
    }

    @ParameterizedTest
    @MethodSource("histories")
    void todaysWorkflowsGiveTheCommandsThatTheReleaseGave(Recorded recorded) throws Exception {
        today.replayWorkflowExecution(recorded.history());
    }

    /** A replay compares only the names of activities, but an activity in flight receives the old payload. */
    @ParameterizedTest
    @MethodSource("histories")
    void everyArgumentAndResultIsReadWithNothingDropped(Recorded recorded) {
        Map<Long, Method> scheduled = new HashMap<>();
        for (HistoryEvent event : recorded.history().getEvents()) {
            if (event.hasWorkflowExecutionStartedEventAttributes()) {
                var started = event.getWorkflowExecutionStartedEventAttributes();
                scheduled.put(0L, method(started.getWorkflowType().getName()));
                assertRead(started.getInput(), scheduled.get(0L).getGenericParameterTypes());
            } else if (event.hasActivityTaskScheduledEventAttributes()) {
                var activity = event.getActivityTaskScheduledEventAttributes();
                scheduled.put(
                        event.getEventId(), method(activity.getActivityType().getName()));
                assertRead(
                        activity.getInput(), scheduled.get(event.getEventId()).getGenericParameterTypes());
            } else if (event.hasActivityTaskCompletedEventAttributes()) {
                var completed = event.getActivityTaskCompletedEventAttributes();
                assertRead(
                        completed.getResult(),
                        scheduled.get(completed.getScheduledEventId()).getGenericReturnType());
            }
        }
    }

    @Test
    void aWorkflowThatChangedItsCommandsIsCaught() throws IOException {
        Worker changed = temporal.newWorker("changed");
        changed.registerWorkflowImplementationTypes(SleepsFirst.class);
        Recorded inFlight = histories()
                .filter(recorded -> recorded.name().endsWith("ReplayWorkflow-running.json"))
                .findFirst()
                .orElseThrow();

        assertThatThrownBy(() -> changed.replayWorkflowExecution(inFlight.history()))
                .hasStackTraceContaining("NonDeterministicException");
    }

    private Method method(String name) {
        assertThat(methods).containsKey(name);
        return methods.get(name);
    }

    private static void assertRead(Payloads payloads, Type... types) {
        List<Payload> all = payloads.getPayloadsList();
        assertThat(all).hasSizeLessThanOrEqualTo(types.length);
        for (int i = 0; i < all.size(); i++) {
            Object read = Temporal.payloads()
                    .fromPayload(all.get(i), Json.MAPPER.constructType(types[i]).getRawClass(), types[i]);
            JsonNode then = Json.read(all.get(i).getData().toStringUtf8(), JsonNode.class);
            JsonNode now = Json.read(Json.text(read), JsonNode.class);
            if (then.isObject()) {
                assertThat(now.properties()).containsAll(then.properties());
            } else {
                assertThat(now).isEqualTo(then);
            }
        }
    }
}
