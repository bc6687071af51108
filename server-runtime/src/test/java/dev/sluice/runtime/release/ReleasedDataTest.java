package dev.sluice.runtime.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.AnswerApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class ReleasedDataTest {
    @ParameterizedTest
    @MethodSource("dev.sluice.runtime.release.ReleaseFixture#all")
    void whatAKilledReleaseStoredOpensAndItsWorkIsFinishedOnce(ReleaseFixture fixture, @TempDir Path scratch)
            throws Exception {
        var external = Json.read(fixture.read("outside.json"), WorkInFlight.ExternalState.class);
        try (TestRuntime runtime = TestRuntime.builder().build();
                var sink = new HttpSink()) {
            var data = new StoredData(fixture, runtime);
            data.loadHome();
            // A killed runtime leaves its services running, so the test can fill them undisturbed.
            runtime.start();
            runtime.kill();
            data.load(
                    runtime.mongo(),
                    secret -> secret.replace(external.httpTarget().url(), sink.url()));
            runtime.start();

            var done = new CatalogApi.OfPipeline(PipelineRef.parse("acme/markets/done"));
            assertThat(runtime.api().call(AnswerApi.HISTORY, done).lastFile().columns())
                    .containsExactly("name", "price");
            var work = new WorkInFlight(runtime, sink, scratch);
            work.finish(external);
            work.repeatReplaceAndUndo(external);
            assertThat(HomeFormat.check(runtime.home())).isEqualTo(HomeFormat.CURRENT);
            assertThat(runtime.mongo()
                            .getDatabase("sluice")
                            .getCollection("format")
                            .distinct("version", Integer.class))
                    .containsExactly(HomeFormat.CURRENT);
        }
    }
}
