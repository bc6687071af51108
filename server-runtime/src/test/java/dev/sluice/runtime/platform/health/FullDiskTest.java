package dev.sluice.runtime.platform.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.api.UploadApi;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** No disk has room for this reserve. {@link DiskSpaceTest} shows space coming back. */
@Tag("slow")
class FullDiskTest {
    @Test
    void aFullDiskRefusesEventsAndUploadsAndIsNamedWhereverPeopleLook() {
        try (TestRuntime runtime = TestRuntime.builder()
                .setting("disk.reserveMb", Integer.MAX_VALUE)
                .setting("delivery.outageSeconds", 1)
                .start()) {
            FileProject files = new FileProject(runtime).define(FileProject.TYPED);
            try (var sender = new EventClient(
                            runtime, runtime.createKey(files.pipeline().project()));
                    var stranger = new EventClient(runtime, "wrong")) {
                EventClient.Reply refused = sender.send(files.code(), "{\"n\": 1}");

                assertThat(refused.refusal()).isEqualTo("503 SERVICE_ERROR");
                assertThat(refused.retryAfter()).isPresent();
                assertThat(refused.body().path("error").asText()).startsWith("Sluice's disk is full");
                assertThat(stranger.send(files.code(), "{}").refusal()).isEqualTo("401 UNAUTHORIZED");
            }
            var upload = new UploadApi.NewUpload(
                    UUID.randomUUID().toString(), files.pipeline().project(), "a.csv", 1, null, null);
            assertThatThrownBy(() -> runtime.api().call(UploadApi.START, upload))
                    .hasMessageStartingWith("Sluice's disk is full");
            assertThat(files.receipts()).isEmpty();
            assertThat(runtime.cli("status").out()).contains("Sluice's disk is full");
            assertThat(runtime.cli("doctor").out()).containsPattern("disk +FAULT +Sluice's disk is full");

            try (var sink = new HttpSink()) {
                sink.answer(503);
                assertThat(files.deliverTo(sink)
                                .define(FileProject.TYPED)
                                .load(FileProject.csv(1, 1))
                                .reason())
                        .startsWith("Sluice's disk is full")
                        .contains("A target is unavailable");
            }
        }
    }
}
